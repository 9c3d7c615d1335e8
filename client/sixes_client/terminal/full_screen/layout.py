"""Where the parts of the table go, for the size of the window."""

from functools import lru_cache
from typing import NamedTuple

from sixes_client.terminal.full_screen.canvas import SMALLEST, USUAL, Box

_PANEL = 18  # A player's panel beside the columns is at least this wide.
_LOG = 25  # The log is at least this wide.
# A card's height on the felt: its narrowest and its best width there, and its size in a hand.
_CARDS = {
    9: (9, 13, (13, 9)),
    7: (7, 11, (11, 7)),
    5: (5, 7, (9, 7)),
    3: (4, 5, (7, 5)),
    2: (3, 4, (5, 3)),
}


class Grid(NamedTuple):
    """The places of the four columns, which lie across the felt."""

    box: Box
    width: int  # A card is this wide.
    height: int
    across: int  # This is the step from one card to the next.
    down: int

    def place(self, column: int, rank: int) -> Box:
        x, y = self.box.x + rank * self.across, self.box.y + column * self.down
        return Box(x, y, self.width, self.height)


class Layout(NamedTuple):
    felt: Box
    grid: Grid
    panels: tuple[Box, ...]  # They are in the order of play, from the player's left.
    pot: Box
    log: Box
    hand: Box
    card: tuple[int, int]  # A card in the hand has this size.


def fits(width: int, height: int) -> bool:
    return width >= SMALLEST[0] and height >= SMALLEST[1]


def grid_in(felt: Box, ranks: int, tallest: int = 9) -> Grid:
    """Lay out the largest cards that fit, in the middle of the felt."""
    room = (felt.width - 1) // ranks
    for height, (narrowest, best, _) in _CARDS.items():
        if height <= tallest and 4 * height + 5 <= felt.height and narrowest < room:
            width = min(best, room - 1)
            width -= height > 3 and width % 2 == 0  # Pips need a middle.
            across = min(room, width + 1 + (width > 7))
            down = height + min(2, (felt.height - 4 * height - 2) // 3)
            break
    else:  # A card is only its rank.
        across = min(4, (felt.width - 1) // ranks)
        return Grid(felt.centred(across * ranks + 1, 4), across, 1, across, 1)
    box = felt.centred(across * (ranks - 1) + width, 3 * down + height)
    return Grid(box, width, height, across, down)


@lru_cache(maxsize=256)
def layout(whole: Box, ranks: int, others: int, *, small: bool) -> Layout:
    if small:
        return _small(whole, ranks, others)
    for height, (narrowest, _, card) in _CARDS.items():
        beside = 2 * _PANEL + 2 if height >= 5 else _LOG + 1
        # The heading, three rows of panels, the felt, the bar, the hand, a message and the keys.
        tall_enough = 4 * height + card[1] + 13 <= whole.height
        if tall_enough and (narrowest + 1) * ranks + beside < whole.width:
            break
    message = whole.height > USUAL[1]  # With no row of its own, it goes with the log.
    hand = Box(0, whole.height - card[1] - 2 - message, whole.width, card[1] + 1)
    seated = _round_the_felt if height >= 5 else _in_a_row
    return seated(whole, ranks, others, hand, height)


def _in_a_row(whole: Box, ranks: int, others: int, hand: Box, height: int) -> Layout:
    _, best, card = _CARDS[height]
    width = min(whole.width - _LOG, max((best + 1) * ranks + 5, whole.width * 2 // 3))
    felt = Box(0, 4, width, hand.y - 5)
    side = Box(felt.right + 1, felt.y, whole.width - width - 2, felt.height)
    return Layout(
        felt=felt,
        grid=grid_in(felt, ranks, height),
        panels=spread(Box(0, 1, whole.width, 3), others, 40),
        pot=side.row(1),
        log=side.below(side.y + 3),
        hand=hand.inset(1),
        card=card,
    )


def _round_the_felt(whole: Box, ranks: int, others: int, hand: Box, height: int) -> Layout:
    felt = Box(0, 1, whole.width, hand.y - 2)
    tall = 5 if felt.height >= 4 * height + 10 else 3
    grid = grid_in(felt.inset(_PANEL + 1).below(felt.y + tall), ranks, height)
    width = min(28, grid.box.x - 3)
    each_side = 2 if others == 6 else 1
    tops = [
        grid.box.y + grid.box.height * (2 * n + 1) // (2 * each_side) - 2 for n in range(each_side)
    ]
    left = [Box((grid.box.x - width) // 2, y, width, 5) for y in reversed(tops)]
    right = [Box(whole.width - left[0].right, y, width, 5) for y in tops]
    across = others - 2 * each_side
    top = list(spread(Box(_PANEL // 2, felt.y, felt.width - _PANEL, tall), across + 1, 30))
    pot = top.pop((across + 1) // 2)
    log = Box(whole.width * 2 // 3 + 3, hand.y, whole.width // 3 - 4, hand.height)
    return Layout(
        felt=felt,
        grid=grid,
        panels=(*left, *top, *right),
        pot=pot.centred(pot.width, 2)._replace(y=pot.y + tall // 2),
        log=log,
        hand=Box(1, hand.y, log.x - 3, hand.height),
        card=_CARDS[height][2],
    )


def spread(row: Box, count: int, widest: int) -> tuple[Box, ...]:
    share = (row.width + 1) / count
    width = min(widest, int(share) - 1)
    return tuple(
        Box(row.x + round(share * (n + 0.5) - (width + 1) / 2), row.y, width, row.height)
        for n in range(count)
    )


def _small(whole: Box, ranks: int, others: int) -> Layout:
    half = (whole.width + 1) // 2
    spare = whole.height - SMALLEST[1]
    felt = Box(0, 4, whole.width, 13 if spare >= 9 else 6 if spare >= 2 else 4)
    hand = Box(0, felt.bottom + 1, whole.width, 2)
    log = Box(0, hand.bottom, whole.width, whole.height - 1 - hand.bottom)
    return Layout(
        felt=felt,
        grid=grid_in(felt, ranks, 2),
        panels=tuple(Box(n % 2 * half, 1 + n // 2, half - 1, 1) for n in range(others)),
        pot=Box(whole.width - 12, 0, 12, 1),
        log=log,
        hand=hand,
        card=(4, 1),
    )
