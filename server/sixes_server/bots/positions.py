"""What one seat can see of a round, as the numbers that the network of `expert` reads.

A set of cards is a 64-bit mask, with 16 bits for each suit. A card's place in its suit is counted
from the starting rank, so that the same weights serve every deck and every starting rank.
A plane is one such set, such as "the cards that this rival has played".
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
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
