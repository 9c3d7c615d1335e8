"""What each playable card is worth, in chips, by a small network that sees one seat's view.

For each card, the network guesses three outcomes of the rest of the round:

- the chips gained from passes that are still to come, less those paid for them;
- the chance of winning the round, and so the pot that is there now;
- the cards left to the others in a win, less one's own in a loss.

The second times the pot, and the third times the penalty, are chips too. So one set of weights
serves any ante and any penalty. The suits share every layer. tools/training/ makes the weights.

A set of cards is a 64-bit mask, with 16 bits for each suit. A card's place in its suit is counted
from the starting rank, so that the same weights serve every deck and every starting rank.
A plane is one such set, such as "the cards that this rival has played".

"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import RANKS, SUITS, Card, deck_of, in_order
from sixes_protocol.columns import runs
from sixes_protocol.events import Move
from sixes_protocol.rules import MOST_PLAYERS, Rules
from sixes_server.bots.played_round import PlayedRound

START = 6  # At most six ranks lie below the starting rank, and eight above it.
PLACES = 15

# Three planes describe the table, and six more follow for each rival, from the seat's left.
HAND, DOWN, FITS, TABLE_PLANES = range(4)
PLAYED, RULED_OUT, LET_GO, LET_GO_TWICE, LET_GO_THRICE, PLAYED_LAST, RIVAL_PLANES = range(7)

# Each rival's planes meet the weights of one slot. Those who play just after and just before the
# seat matter most, so they keep the first and the last slot at a table of any size.
SLOTS = MOST_PLAYERS - 1
_SLOTS_FOR_PLAYERS = {3: [0, 4], 4: [0, 2, 4], 5: [0, 1, 3, 4], 6: [0, 1, 2, 3, 4]}

_HAND_SIZES = np.array([1, 2, 3, 4, 5, 6, 7, 9, 11, 14])
SUIT_INPUTS = (TABLE_PLANES + SLOTS * RIVAL_PLANES) * PLACES
TABLE_INPUTS = MOST_PLAYERS * len(_HAND_SIZES) + len(_SLOTS_FOR_PLAYERS) + PLACES

Masks = NDArray[np.uint64]
Bits = NDArray[np.uint8]
Floats = NDArray[np.float32]


class Layout:
    """Where the cards and the seats of one kind of table are among the network's inputs."""

    def __init__(self, players: int, deck: int, start: int) -> None:
        self.players = players
        self.cards = deck_of(deck)
        self.ranks = deck // len(SUITS)
        lowest = START - RANKS[deck].index(str(start))
        self.places = slice(lowest, lowest + self.ranks)
        self.slots = _SLOTS_FOR_PLAYERS[players]
        self.number_of = {card: number for number, card in enumerate(self.cards)}
        self.bit_of = {
            card: 1 << (16 * (number // self.ranks) + lowest + number % self.ranks)
            for card, number in self.number_of.items()
        }
        # The cards that fit once a card is down. The opening card also lets the other suits start.
        self.let_in_by = {
            card: self.mask(run[0] for run in behind if run)
            for card, behind in runs(deck, start).items()
        }
        self.let_in_by[f"{start}{SUITS[0]}"] |= self.mask(f"{start}{suit}" for suit in SUITS[1:])

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(map(self.bit_of.__getitem__, cards))

    def inputs_in_use(self) -> NDArray[np.intp]:
        """Return which of a suit's inputs exist at this table. The others are always 0."""
        planes = list(range(TABLE_PLANES))
        for slot in self.slots:
            first = TABLE_PLANES + slot * RIVAL_PLANES
            planes += range(first, first + RIVAL_PLANES)
        return np.arange(SUIT_INPUTS).reshape(-1, PLACES)[planes, self.places].ravel()

    def suit_inputs(self, planes: Masks) -> Bits:
        """Turn (position, plane) masks into (position, suit, input) bits."""
        count = len(planes)
        by_suit = planes.astype("<u8").view("<u2").reshape(count, -1, 4).transpose(0, 2, 1)
        octets = np.ascontiguousarray(by_suit).view(np.uint8)
        bits = np.unpackbits(octets, bitorder="little").reshape(count, 4, -1, 16)
        return bits[..., self.places].reshape(count, 4, -1)

    def table_inputs(self, held: NDArray[np.uint8]) -> Bits:
        """Turn (position, seat) counts of cards into the (position, input) bits of all suits."""
        count = len(held)
        sizes = np.zeros((count, MOST_PLAYERS, len(_HAND_SIZES)), np.uint8)
        sizes[:, [0] + [1 + slot for slot in self.slots]] = held[:, :, None] > _HAND_SIZES
        players = np.zeros((count, len(_SLOTS_FOR_PLAYERS)), np.uint8)
        players[:, self.players - min(_SLOTS_FOR_PLAYERS)] = 1
        places = np.zeros((count, PLACES), np.uint8)
        places[:, self.places] = 1
        return np.concatenate([sizes.reshape(count, -1), players, places], axis=1)


_layout = cache(Layout)


def layout_of(rules: Rules) -> Layout:
    return _layout(rules.players, rules.deck, rules.start)


@dataclass(frozen=True, slots=True)
class Position:
    planes: list[int]
    held: list[int]  # Each seat holds this many cards, starting with the one in turn.
    pot: int

    @staticmethod
    def of(view: BotView) -> "Position":
        watcher = Watcher(view.rules)
        for move in view.moves:
            watcher.see(move)
        return watcher.position(view.seat, view.hand, view.cards, view.pot)

    def for_certain(self) -> "Position":
        """Forget who chose which card. Only a pass proves anything about a hand."""
        planes = self.planes[:TABLE_PLANES] + [0] * (len(self.planes) - TABLE_PLANES)
        ruled_out = slice(TABLE_PLANES + RULED_OUT, None, RIVAL_PLANES)
        planes[ruled_out] = self.planes[ruled_out]
        return Position(planes, self.held, self.pot)


class Watcher:
    """A record of everything that has been seen of one round, kept as planes."""

    def __init__(self, rules: Rules) -> None:
        self._layout = layout_of(rules)
        self._down = 0
        self._fits = self._layout.bit_of[rules.opening_card]
        self._seats = [[0] * RIVAL_PLANES for _ in range(rules.players)]

    def see(self, move: Move) -> None:
        planes = self._seats[move.seat]
        if move.card is None:
            planes[RULED_OUT] |= self._fits
            return
        bit = self._layout.bit_of[move.card]
        let_go = self._fits & ~bit
        planes[PLAYED] |= bit
        planes[PLAYED_LAST] = bit
        planes[LET_GO_THRICE] |= planes[LET_GO_TWICE] & let_go
        planes[LET_GO_TWICE] |= planes[LET_GO] & let_go
        planes[LET_GO] |= let_go
        self._down |= bit
        self._fits = let_go | self._layout.let_in_by[move.card]

    def playable(self, hand: Iterable[Card]) -> list[Card]:
        bit_of = self._layout.bit_of
        return [card for card in hand if bit_of[card] & self._fits]

    def position(self, seat: int, hand: Iterable[Card], held: Sequence[int], pot: int) -> Position:
        rivals = self._seats[seat + 1 :] + self._seats[:seat]
        planes = [self._layout.mask(hand), self._down, self._fits, *chain(*rivals)]
        return Position(planes, [*held[seat:], *held[:seat]], pot)


class Choice(NamedTuple):
    """A turn with two or more cards that fit."""

    number: int  # Moves are counted from 0.
    seat: int
    hand: list[Card]
    card: Card
    playable: list[Card]
    position: Position


def choices_in(rules: Rules, round: PlayedRound) -> Iterator[Choice]:
    """Yield each real choice among the wanted moves, as its own seat saw it."""
    moves = round.moves()
    wanted = set(round.wanted)
    hands = [hand.split() for hand in round.left]
    for move in moves:
        if move.card:
            hands[move.seat].append(move.card)
    watcher = Watcher(rules)
    pot = round.antes
    for number, move in enumerate(moves):
        hand = hands[move.seat]
        if move.card:
            if number in wanted and len(playable := watcher.playable(hand)) > 1:
                position = watcher.position(move.seat, hand, list(map(len, hands)), pot)
                yield Choice(number, move.seat, in_order(hand), move.card, playable, position)
            hand.remove(move.card)
        watcher.see(move)
        pot += move.paid


def worths(view: BotView, doubted: float = inf) -> dict[Card, float]:
    return weigh(view.rules, [(Position.of(view), view.playable)], doubted)[0]


def weigh(
    rules: Rules, choices: list[tuple[Position, list[Card]]], doubted: float
) -> list[dict[Card, float]]:
    """Return each playable card's worth against the best, which comes first and is therefore 0.

    Where a card loses as much as `doubted`, no loss is more than it is on what was certain.
    Many choices at once are far cheaper than one at a time.
    """
    number_of = layout_of(rules).number_of
    found = []
    doubts = []
    seen = _values(rules, [position for position, _cards in choices])
    for (position, cards), values in zip(choices, seen, strict=True):
        ranked = sorted(cards, key=lambda card: -values[number_of[card]])
        best = values[number_of[ranked[0]]]
        found.append({card: values[number_of[card]] - best for card in ranked})
        if found[-1][ranked[-1]] <= -doubted:
            doubts.append((position.for_certain(), found[-1]))
    certain = _values(rules, [position for position, _worths in doubts])
    for (_position, worths), values in zip(doubts, certain, strict=True):
        best = values[number_of[next(iter(worths))]]
        for card, worth in worths.items():
            worths[card] = max(worth, values[number_of[card]] - best)
    return found


def _values(rules: Rules, positions: Sequence[Position]) -> list[list[float]]:
    """Return the chips that each card of the deck would bring, for each position."""
    if not positions:
        return []
    layout = layout_of(rules)
    suits = layout.suit_inputs(np.array([each.planes for each in positions], np.uint64))
    table = layout.table_inputs(np.array([each.held for each in positions], np.uint8))
    pots = np.array([each.pot for each in positions], np.float32)
    values: list[list[float]] = in_chips(outcomes(layout, suits, table), pots, rules).tolist()
    return values


def in_chips(outcomes: Floats, pots: Floats, rules: Rules) -> Floats:
    """Turn (position, card, outcome) into (position, card) chips."""
    from_passes, win, from_cards_left = outcomes.transpose(2, 0, 1)
    chips: Floats = from_passes + pots[:, None] * win + rules.penalty * from_cards_left
    return chips


def outcomes(layout: Layout, suits: Bits, table: Bits) -> Floats:
    """Run the network, and return (position, card, outcome)."""
    count = len(suits)
    first = suits.reshape(4 * count, -1).astype(np.float32) @ _first_layer(layout)
    flow = first.reshape(count, 4, -1) + _layer("table", table.astype(np.float32))[:, None]
    flow = np.maximum(flow, 0)
    flow += np.maximum(_layer("second", flow), 0)
    for name in ("third", "fourth"):
        across = _layer(f"{name}_across", flow.sum(axis=1, keepdims=True) / 4)
        flow += np.maximum(_layer(name, flow) + across, 0)
    by_place = _layer("outcomes", flow).reshape(count, 4, PLACES, 3)
    return by_place[:, :, layout.places].reshape(count, -1, 3)


def _layer(name: str, before: Floats) -> Floats:
    # One flat matrix is several times faster than a stack of small ones.
    after = before.reshape(-1, before.shape[-1]) @ weights()[f"{name}.weight"]
    after += weights()[f"{name}.bias"]
    return after.reshape(*before.shape[:-1], -1)


@cache
def _first_layer(layout: Layout) -> Floats:
    return weights()["first.weight"][layout.inputs_in_use()]


@cache
def weights() -> dict[str, Floats]:
    """Load the weights, with each matrix turned so that inputs multiply it from the left."""
    with files(__package__).joinpath("expert.npz").open("rb") as file:
        saved = np.load(file, allow_pickle=False)
        return {name: np.ascontiguousarray(saved[name].T, np.float32) for name in saved.files}
