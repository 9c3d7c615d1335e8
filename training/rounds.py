"""Many standard rounds at once, as bit masks, for training `expert`.

Seat 0 is the learner and the others play `steady`. All rounds move in step, so seats before a
round's opener sit their first turn out.
"""

from dataclasses import dataclass, fields

import numpy as np

from sixes_server.bots import network as net

U = np.uint64
EVERY_SUIT = 0x0001_0001_0001_0001
SIX, LOW, HIGH = 0x20, 0x1F, 0x3C0
BITS = np.array([1 << 16 * suit + rank for suit in range(4) for rank in range(10)], U)


def _blocking_scores():
    """By a suit's hand and one card's bit; shifted to leave a byte for breaking ties."""
    scores = np.zeros((1024, 513), np.int16)
    for hand in range(1024):
        for rank in range(10):
            runs = [range(rank)] * (rank <= 5) + [range(9, rank, -1)] * (rank >= 5)
            score = 20
            for run in runs:
                ours_beyond = False
                for other in run:
                    if hand >> other & 1:
                        ours_beyond = True
                    else:
                        score += 2 if ours_beyond else -1
            scores[hand, 1 << rank] = score << 8
    return scores.ravel()


SCORES = _blocking_scores()
SIDES = np.array([LOW | SIX] * 4 + [HIGH] * 4, np.uint16)


def ranks(masks):
    """(round, 40) of 0 and 1."""
    bits = np.unpackbits(np.ascontiguousarray(masks).view(np.uint8), bitorder="little")
    return bits.reshape(-1, 4, 16)[:, :, :10].reshape(-1, 40)


@dataclass
class Rounds:
    """The last axis of each array is the round."""

    hands: np.ndarray
    planes: np.ndarray
    pot: np.ndarray
    gain: np.ndarray  # the learner's, in chips
    luck: np.ndarray  # copies of a round break their ties alike, which cancels much noise
    label: np.ndarray

    @classmethod
    def dealt(cls, count, rng):
        decks = rng.permuted(np.tile(BITS, (count, 1)), axis=1)
        hands = np.ascontiguousarray(decks.reshape(count, 5, 8).sum(axis=2, dtype=U).T)
        planes = np.zeros((net.PLANES, count), U)
        planes[net.HAND], planes[net.FITS] = hands[0], SIX
        pot, gain = np.zeros((2, count), np.int8)
        return cls(
            hands, planes, pot, gain, rng.integers(2**63, size=count, dtype=U), np.arange(count)
        )

    def __len__(self):
        return len(self.pot)

    def only(self, which):
        return Rounds(*(getattr(self, each.name).take(which, axis=-1) for each in fields(self)))

    @property
    def going(self):
        return self.hands.all(axis=0)

    def playable(self, seat):
        return self.hands[seat] & self.planes[net.FITS]

    def choosing(self):
        return np.flatnonzero(np.bitwise_count(self.playable(0)) > 1)

    def inputs(self):
        held = np.bitwise_count(self.hands).T.astype(np.int8)
        return net.inputs(np.ascontiguousarray(self.planes.T), held, self.pot)

    def steady(self, seat):
        self.luck = self.luck * U(6364136223846793005) + U(1442695040888963407)
        ties = (self.luck ^ self.luck >> U(32)).view(np.uint8).reshape(-1, 8)
        hand = np.tile(self.hands[seat].view(np.uint16).reshape(-1, 4), 2).astype(np.int32)
        cards = np.tile(self.playable(seat).view(np.uint16).reshape(-1, 4), 2) & SIDES
        best = (SCORES[hand * 513 + cards] + ties).argmax(axis=1)
        return cards[np.arange(len(best)), best].astype(U) << (best % 4 * 16).astype(U)

    def move(self, seat, card):
        """A card of 0 is a pass. Rounds that are over stay as they are."""
        planes, going = self.planes, self.going
        card = card * going
        played = card != 0
        passed = going & ~played & (planes[net.DOWN] != 0)
        own = planes[net.SHARED + seat * net.EACH :]
        let_go = (planes[net.FITS] & ~card) * played
        own[net.RULED_OUT] |= planes[net.FITS] * passed
        own[net.PLAYED] |= card
        own[net.PLAYED_LAST] = np.where(played, card, own[net.PLAYED_LAST])
        own[net.LET_GO_THRICE] |= own[net.LET_GO_TWICE] & let_go
        own[net.LET_GO_TWICE] |= own[net.LET_GO] & let_go
        own[net.LET_GO] |= let_go
        self.hands[seat] ^= card
        self.pot += passed
        if seat == 0:
            self.gain += self.pot * (played & (self.hands[0] == 0)) - passed
        planes[net.HAND] = self.hands[0]
        down = planes[net.DOWN] = planes[net.DOWN] | card
        beside = down >> U(1) & U(LOW * EVERY_SUIT) | down << U(1) & U(HIGH * EVERY_SUIT)
        planes[net.FITS] = np.where(down != 0, (beside | U(SIX * EVERY_SUIT)) & ~down, U(SIX))

    def go_round(self, card):
        self.move(0, card)
        for seat in range(1, 5):
            self.move(seat, self.steady(seat))


def play_out(rounds, first, policy):
    """The learner's gain in each round, after playing `first` and then by `policy`."""
    gains = np.zeros(len(rounds), np.float32)
    rounds.label, card = np.arange(len(rounds)), first
    while True:
        rounds.go_round(card)
        gains[rounds.label] = rounds.gain
        rounds = rounds.only(np.flatnonzero(rounds.going))
        if not len(rounds):
            return gains
        card = policy(rounds)


def choices(count, rng, policy):
    """Every choice in `count` rounds: inputs, playable cards, their gains, and who holds what."""
    rounds, found = Rounds.dealt(count, rng), []
    while len(rounds):
        here = rounds.only(rounds.choosing())
        if len(here):
            playable = ranks(here.playable(0))
            position, card = np.nonzero(playable)
            gains = np.zeros(playable.shape, np.float32)
            gains[position, card] = play_out(here.only(position), BITS[card], policy)
            holder = sum(ranks(here.hands[seat]) * seat for seat in range(1, 5))
            found.append((here.inputs(), playable, gains, holder))
        rounds.go_round(policy(rounds))
        rounds = rounds.only(np.flatnonzero(rounds.going))
    return [np.concatenate(part) for part in zip(*found, strict=True)]
