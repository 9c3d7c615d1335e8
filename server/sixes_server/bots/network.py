"""What each playable card is worth, in chips, by a small network that sees one seat's view.

Sets of cards are 64-bit masks, 16 bits a suit. The four suits share every layer, and meet in one
sum. training/ makes the weights.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import RANKS, SUITS, Card
from sixes_protocol.columns import Columns

SEATS = 5
# The planes: three for the table, then these for each seat, counting from one's own.
HAND, DOWN, FITS, SHARED = 0, 1, 2, 3
PLAYED, RULED_OUT, LET_GO, LET_GO_TWICE, LET_GO_THRICE, PLAYED_LAST, EACH = range(7)
PLANES = SHARED + SEATS * EACH
INPUTS = PLANES * 10 + SEATS * 8 + 1

_PLACE = {r + s: (SUITS.index(s), RANKS[40].index(r)) for s in SUITS for r in RANKS[40]}
_BIT = {card: 1 << 16 * suit + rank for card, (suit, rank) in _PLACE.items()}

Floats = NDArray[np.float32]


def observe(view: BotView) -> tuple[list[int], list[int]]:
    """The planes, and how many cards each seat holds."""
    planes = [0] * PLANES
    columns = Columns(view.rules)
    for move in view.moves:
        first = SHARED + (move.seat - view.seat) % SEATS * EACH
        fits = sum(_BIT[card] for card in columns.fits)
        if move.card is None:
            planes[first + RULED_OUT] |= fits
            continue
        bit = _BIT[move.card]
        let_go = fits & ~bit
        planes[first + PLAYED] |= bit
        planes[first + PLAYED_LAST] = bit
        planes[first + LET_GO_THRICE] |= planes[first + LET_GO_TWICE] & let_go
        planes[first + LET_GO_TWICE] |= planes[first + LET_GO] & let_go
        planes[first + LET_GO] |= let_go
        columns.place(move.card)
    for plane, cards in ((HAND, view.hand), (DOWN, columns.down), (FITS, columns.fits)):
        planes[plane] = sum(_BIT[card] for card in cards)
    return planes, [view.cards[(view.seat + step) % SEATS] for step in range(SEATS)]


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
    planes, held = observe(view)
    position = np.array([planes], np.uint64), np.array([held], np.int8)
    flow = inputs(*position, np.array([view.pot], np.int8))[0].astype(np.float32)
    known = weights()

    def layer(name: str, before: Floats) -> Floats:
        return before @ known[f"{name}.weight"].T + known[f"{name}.bias"]

    flow = np.maximum(layer("first", flow), 0)
    flow = flow + np.maximum(layer("second", flow), 0)
    flow = flow + np.maximum(layer("third", flow) + layer("across", flow.mean(axis=0)), 0)
    flow = flow + np.maximum(layer("fourth", flow), 0)
    values = layer("worth", flow)
    found = {card: float(values[_PLACE[card]]) for card in view.playable}
    best = max(found.values())
    return {card: value - best for card, value in found.items()}
