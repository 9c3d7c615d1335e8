"""What each playable card is worth, in chips, by a small network that sees one seat's view.

Sets of cards are 64-bit masks, 16 bits a suit. The four suits share every layer, and meet in one
sum. training/ makes the weights.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import RANKS, SUITS, Card
from sixes_protocol.columns import Columns
from sixes_protocol.events import Move
from sixes_protocol.rules import Rules

SEATS = 5
# The planes: three for the table, then these for each seat, counting from one's own.
HAND, DOWN, FITS, SHARED = 0, 1, 2, 3
PLAYED, RULED_OUT, LET_GO, LET_GO_TWICE, LET_GO_THRICE, PLAYED_LAST, EACH = range(7)
PLANES = SHARED + SEATS * EACH
INPUTS = PLANES * 10 + SEATS * 8 + 1

_PLACE = {r + s: (SUITS.index(s), RANKS[40].index(r)) for s in SUITS for r in RANKS[40]}
_BIT = {card: 1 << 16 * suit + rank for card, (suit, rank) in _PLACE.items()}

Floats = NDArray[np.float32]
_Position = tuple[list[int], list[int], int]  # planes, cards held, and the pot
_T = TypeVar("_T")


class _Table:
    """What everyone has seen of a round so far."""

    def __init__(self, rules: Rules) -> None:
        self.columns = Columns(rules)
        self._down, self._fits = 0, _mask(self.columns.fits)
        self._seats = [[0] * EACH for _ in range(SEATS)]

    def see(self, move: Move) -> None:
        planes = self._seats[move.seat]
        if move.card is None:
            planes[RULED_OUT] |= self._fits
            return
        bit = _BIT[move.card]
        let_go = self._fits & ~bit
        planes[PLAYED] |= bit
        planes[PLAYED_LAST] = bit
        planes[LET_GO_THRICE] |= planes[LET_GO_TWICE] & let_go
        planes[LET_GO_TWICE] |= planes[LET_GO] & let_go
        planes[LET_GO] |= let_go
        self.columns.place(move.card)
        self._down, self._fits = self._down | bit, _mask(self.columns.fits)

    def planes(self, seat: int, hand: Iterable[Card]) -> list[int]:
        return [_mask(hand), self._down, self._fits, *chain(*_from(seat, self._seats))]


def _mask(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _from(seat: int, by_seat: list[_T]) -> list[_T]:
    return by_seat[seat:] + by_seat[:seat]


def observe(view: BotView) -> tuple[list[int], list[int]]:
    """The planes, and how many cards each seat holds."""
    table = _Table(view.rules)
    for move in view.moves:
        table.see(move)
    return table.planes(view.seat, view.hand), _from(view.seat, list(view.cards))


def inputs(
    planes: NDArray[np.uint64], held: NDArray[np.int8], pot: NDArray[np.int8]
) -> NDArray[np.uint8]:
    """For many positions at once: (position, suit, input)."""
    count = len(planes)
    by_suit = planes.astype("<u8").view("<u2").reshape(count, PLANES, 4).transpose(0, 2, 1)
    octets = np.ascontiguousarray(by_suit).view(np.uint8).reshape(count, 4, PLANES, 2)
    low = np.unpackbits(np.ascontiguousarray(octets[..., 0]), axis=2)
    rest = np.concatenate([(held[:, :, None] > np.arange(8)).reshape(count, -1), pot[:, None]], 1)
    everywhere = np.broadcast_to(rest[:, None].astype(np.uint8), (count, 4, rest.shape[1]))
    return np.concatenate([low, octets[..., 1] & 1, octets[..., 1] >> 1, everywhere], axis=2)


@cache
def weights() -> dict[str, Floats]:
    with files(__package__).joinpath("expert.npz").open("rb") as file:
        saved = np.load(file, allow_pickle=False)
        return {name: saved[name].astype(np.float32) for name in saved.files}


def worths(view: BotView) -> dict[Card, float]:
    """Only the differences between the cards mean anything, so the best is given 0."""
    (values,) = _evaluate([(*observe(view), view.pot)])
    found = {card: float(values[_PLACE[card]]) for card in view.playable}
    best = max(found.values())
    return {card: value - best for card, value in found.items()}


def losses(
    rules: Rules, left: Sequence[Sequence[Card]], moves: Sequence[Move], wanted: Container[int]
) -> dict[int, float]:
    """What each real choice among the wanted moves lost, given the cards that were left over.

    Each is judged on its own seat's view, as by `worths`. A whole round at once is far cheaper.
    """
    hands = [list(hand) for hand in left]
    for move in moves:
        if move.card:
            hands[move.seat].append(move.card)
    table, pot, positions, choices = _Table(rules), 0, [], []
    for number, move in enumerate(moves):
        hand = hands[move.seat]
        if move.card:
            if number in wanted and len(playable := table.columns.playable(hand)) > 1:
                held = _from(move.seat, [len(each) for each in hands])
                positions.append((table.planes(move.seat, hand), held, pot))
                choices.append((number, move.card, playable))
            hand.remove(move.card)
        table.see(move)
        pot += move.paid
    found = {}
    for (number, card, playable), values in zip(choices, _evaluate(positions), strict=True):
        found[number] = float(max(values[_PLACE[each]] for each in playable) - values[_PLACE[card]])
    return found


def _evaluate(positions: Sequence[_Position]) -> Floats:
    """(position, suit, rank)"""
    if not positions:
        return np.empty(0, np.float32)
    planes, held, pots = zip(*positions, strict=True)
    seen = inputs(np.array(planes, np.uint64), np.array(held, np.int8), np.array(pots, np.int8))
    known = weights()

    def layer(name: str, before: Floats) -> Floats:
        # As one flat matrix, which is several times faster than a stack of small ones.
        after = before.reshape(-1, before.shape[-1]) @ known[f"{name}.weight"].T
        return (after + known[f"{name}.bias"]).reshape(*before.shape[:-1], -1)

    flow = np.maximum(layer("first", seen.astype(np.float32)), 0)
    flow = flow + np.maximum(layer("second", flow), 0)
    across = layer("across", flow.mean(axis=1, keepdims=True))
    flow = flow + np.maximum(layer("third", flow) + across, 0)
    flow = flow + np.maximum(layer("fourth", flow), 0)
    return layer("worth", flow)
