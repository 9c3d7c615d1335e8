"""Many rounds at once, as bit masks, for training `expert`.

Seat 0 is the learner, and the others play as `steady` does. All rounds move in step, so the seats
before a round's opener sit their first turn out. Everyone can always pay.
"""

from dataclasses import dataclass, fields, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sixes_server.bots import network
from sixes_server.bots.network import DOWN, FITS, HAND, PLACES, START, Bits, Layout, Masks

Indices = NDArray[np.intp]

_U = np.uint64
_EVERY_SUIT = 0x0001_0001_0001_0001
_STARTING_CARD = 1 << START
_BELOW = _STARTING_CARD - 1
_ABOVE = (1 << PLACES) - 2 * _STARTING_CARD
_SIDES = np.array([_BELOW | _STARTING_CARD, _ABOVE], np.uint16)


@cache
def card_bits(layout: Layout) -> Masks:
    """Return each card's bit, in the order of the deck."""
    return np.array(list(layout.bit_of.values()), _U)


def cards_in(layout: Layout, masks: Masks) -> Bits:
    """Turn masks into (mask, card) bits."""
    return layout.suit_inputs(masks[:, None]).reshape(len(masks), -1)


@cache
def _blocking_scores(lowest: int, end: int) -> NDArray[np.int16]:
    """For every hand in one suit, score the only card that can fit on each side of the column.

    That card is the one nearest the start. The scores are positive, and leave a byte for ties.
    """
    hands = np.arange(1 << PLACES)

    def score_run(farthest_first: range) -> tuple[Indices, Indices]:
        """Return the score of the whole run, and that of the part behind our nearest card."""
        whole = np.zeros_like(hands)
        behind_ours = np.zeros_like(hands)
        ours_beyond = np.zeros(len(hands), bool)
        for place in farthest_first:
            ours = (hands >> place & 1).astype(bool)
            behind_ours = np.where(ours, whole, behind_ours)
            whole = whole + ~ours * np.where(ours_beyond, 2, -1)
            ours_beyond |= ours
        return whole, behind_ours

    all_below, below = score_run(range(lowest, START))
    all_above, above = score_run(range(end - 1, START, -1))
    below = np.where(hands & _STARTING_CARD, all_below + all_above, below)
    return ((np.stack([below, above], axis=1) + 20) << 8).astype(np.int16)


def by_blocking(
    layout: Layout, hands: Masks, fits: Masks, luck: Masks, heeds: NDArray[np.bool] | None = None
) -> Masks:
    """Return `steady`'s card from each hand, or 0 for a pass. Without heed, it is any that fits."""
    ties = (luck ^ luck >> _U(32)).view(np.uint8).reshape(-1, 8)
    table = _blocking_scores(layout.places.start, layout.places.stop)
    scores = table.take(hands.view(np.uint16), axis=0).reshape(-1, 8)
    if heeds is not None:
        scores[~heeds] = 1
    cards = ((hands & fits).view(np.uint16)[:, None] & _SIDES).reshape(-1, 8)
    best = ((scores + ties) * (cards != 0)).argmax(axis=1)
    card: Masks = cards[np.arange(len(best)), best].astype(_U) << (best // 2 * 16).astype(_U)
    return card


def fitting(down: Masks, still_held: Masks) -> Masks:
    lower = down >> _U(1) & _U(_BELOW * _EVERY_SUIT)
    higher = down << _U(1) & _U(_ABOVE * _EVERY_SUIT)
    fits = (lower | higher | _U(_STARTING_CARD * _EVERY_SUIT)) & still_held
    return np.where(down != 0, fits, _U(_STARTING_CARD))


def watch(seen: Masks, card: Masks, fits: Masks, passed: NDArray[np.bool]) -> None:
    """Do to one seat's planes what `positions.Watcher.see` does."""
    played = card != 0
    let_go = (fits & ~card) * played
    seen[network.RULED_OUT] |= fits * passed
    seen[network.PLAYED] |= card
    seen[network.PLAYED_LAST] = np.where(played, card, seen[network.PLAYED_LAST])
    seen[network.LET_GO_THRICE] |= seen[network.LET_GO_TWICE] & let_go
    seen[network.LET_GO_TWICE] |= seen[network.LET_GO] & let_go
    seen[network.LET_GO] |= let_go


@dataclass
class Rounds:
    """The last axis of each array is the round."""

    layout: Layout
    hands: Masks
    planes: Masks
    passes: NDArray[np.int16]  # everyone's so far
    own_passes: NDArray[np.int16]
    luck: Masks  # Copies of a round break their ties alike, which cancels much noise.

    @classmethod
    def dealt(cls, layout: Layout, count: int, rng: np.random.Generator) -> "Rounds":
        players = layout.players
        decks = rng.permuted(np.tile(card_bits(layout), (count, 1)), axis=1)
        hands = np.stack([decks[:, seat::players].sum(axis=1, dtype=_U) for seat in range(players)])
        # Where hands differ in size, the seats that get a card more depend on the dealer.
        seats = (np.arange(players)[:, None] + rng.integers(players, size=count)) % players
        hands = np.take_along_axis(hands, seats, axis=0)
        plane_count = network.TABLE_PLANES + (players - 1) * network.RIVAL_PLANES
        planes = np.zeros((plane_count, count), _U)
        planes[HAND] = hands[0]
        planes[FITS] = _STARTING_CARD
        passes, own_passes = np.zeros((2, count), np.int16)
        luck = rng.integers(2**63, size=count, dtype=_U)
        return cls(layout, hands, planes, passes, own_passes, luck)

    @classmethod
    def joined(cls, parts: list["Rounds"]) -> "Rounds":
        arrays = {
            name: np.concatenate([getattr(part, name) for part in parts], axis=-1)
            for name in _ARRAYS
        }
        return replace(parts[0], **arrays)

    def __len__(self) -> int:
        return len(self.passes)

    def only(self, which: Indices) -> "Rounds":
        return replace(self, **{name: getattr(self, name).take(which, axis=-1) for name in _ARRAYS})

    def going(self) -> NDArray[np.bool]:
        return np.asarray(self.hands.all(axis=0))

    def playable(self, seat: int) -> Masks:
        return np.asarray(self.hands[seat] & self.planes[FITS])

    def choosing(self) -> Indices:
        """Return the rounds in which the learner has two or more cards that fit."""
        return np.flatnonzero(np.bitwise_count(self.playable(0)) > 1)

    def suit_inputs(self) -> Bits:
        return self.layout.suit_inputs(np.ascontiguousarray(self.planes.T))

    def table_inputs(self) -> Bits:
        return self.layout.table_inputs(np.bitwise_count(self.hands).T)

    def steady(self, seat: int) -> Masks:
        """Return the card that `steady` plays from this seat in each round, or 0 for a pass."""
        self.luck = self.luck * _U(6364136223846793005) + _U(1442695040888963407)
        return by_blocking(self.layout, self.hands[seat], self.planes[FITS], self.luck)

    def move(self, seat: int, card: Masks) -> None:
        """Play a card in each round, where 0 is a pass. Rounds that are over stay as they are."""
        planes = self.planes
        going = self.going()
        card = card * going
        passed = going & (card == 0) & (planes[DOWN] != 0)
        self.hands[seat] ^= card
        self.passes += passed
        if seat == 0:
            self.own_passes += passed
            planes[HAND] = self.hands[0]
        else:
            seen = planes[network.TABLE_PLANES + (seat - 1) * network.RIVAL_PLANES :]
            watch(seen, card, planes[FITS], passed)
        planes[DOWN] |= card
        planes[FITS] = fitting(planes[DOWN], np.bitwise_or.reduce(self.hands))

    def go_round(self, card: Masks) -> None:
        """Play the learner's card, and then every rival's."""
        self.move(0, card)
        for seat in range(1, self.layout.players):
            self.move(seat, self.steady(seat))


_ARRAYS = [each.name for each in fields(Rounds) if each.name != "layout"]
