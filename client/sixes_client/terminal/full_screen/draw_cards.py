"""Drawing cards: one card at any size, the four columns, a hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from sixes_client.core.scenes import Board, Column, Table
from sixes_client.terminal.full_screen.canvas import Box, Canvas, stamp
from sixes_client.terminal.full_screen.layout import Grid
from sixes_client.text.notation import mark
from sixes_protocol.cards import Card, rank_of, suit_of

# How many pips stand in each row, for a face of three rows and of five.
_PIPS = {
    "A": ("010", "00100"),
    "2": ("101", "10001"),
    "3": ("111", "10101"),
    "4": ("202", "20002"),
    "5": ("212", "20102"),
    "6": ("222", "20202"),
    "7": ("232", "21202"),
    "8": ("323", "21212"),
    "9": ("333", "22122"),
    "10": ("343", "22222"),
}
# Each says what a colour says too.
LATEST = "•"
YOURS = "+"
CHOSEN = "▲"
NEXT = "△"
_Held = Literal["", "apart", "covering"]


@stamp
def draw_card(
    canvas: Canvas, card: Card, surface: str = "face", sign: str = "", held: _Held = ""
) -> None:
    """Draw a card, with any sign in its corner.

    One that is held shows the letter that types its suit, and has an edge if it covers another.
    """
    covering = held == "covering"
    notation = canvas.notation
    suit = suit_of(card)
    box = canvas.whole
    symbol = notation.symbol(suit)
    canvas.fill(box, surface)
    left = 1 if covering or box.width > 7 else 0
    if box.height == 2:
        canvas.write(0, 0, notation.rank(card), suit)
        canvas.write(box.width - 2, 1, symbol, suit)
    else:
        canvas.write(left, 0, notation.label(card), suit)
    if box.height in (3, 4):
        canvas.write_centred(box.row(1), symbol, suit)
    elif box.height >= 5:
        _pips(canvas, box.inset(0, 1), card)
        canvas.write_right(box.right - (box.width > 7), box.bottom - 1, notation.label(card), suit)
    if held and not notation.ascii:
        canvas.write(left, box.bottom - 1, notation.letter(suit), "faint")
    if sign:
        canvas.write(box.right - 1, 0, sign, "strong")
    for y in range(box.height if covering else 0):
        canvas.write(0, y, "▏", "faint")


def _pips(canvas: Canvas, box: Box, card: Card) -> None:
    suit = suit_of(card)
    tall = box.height >= 5
    symbol = canvas.notation.symbol(suit)
    box = box.centred(box.width, 5 if tall else 3)
    if rank_of(card) not in _PIPS:
        figure = canvas.notation.figure(card)
        rows = ["╭───╮", f"│{symbol}  │", f"│ {figure} │", f"│  {symbol}│", "╰───╯"]
        for y, text in enumerate(rows if tall else ["╭─╮", f"│{figure}│", "╰─╯"]):
            canvas.write_centred(box.row(y), text, suit)
        return
    for y, count in enumerate(map(int, _PIPS[rank_of(card)][tall])):
        gap = 3 if count == 2 and (tall or box.width >= 9) else 2 * count <= box.width + 1
        canvas.write_centred(box.row(y), (" " * gap).join(symbol * count), suit)


# The columns


def draw_columns(
    canvas: Canvas, grid: Grid, board: Board, mine: Sequence[Card] = (), flying: Card | None = None
) -> None:
    """Draw the cards that are down, and the places that can be filled next."""
    for number, column in enumerate(board.columns):
        box = grid.place(number, 0)._replace(width=grid.box.width)
        own = tuple(card for card in mine if card in column.fits)
        if grid.height == 1:
            _strip(canvas, box, grid.width, column, own)
        else:
            _column(canvas, box, grid, column, own, flying if flying in column.down else None)


@stamp
def _column(
    canvas: Canvas, grid: Grid, column: Column, mine: Sequence[Card], flying: Card | None
) -> None:
    canvas.fill(canvas.whole, "felt")
    for rank, card in enumerate(column.cards):
        box = Box(rank * grid.across, 0, grid.width, canvas.height)
        if card == flying or card in column.fits:
            _place(canvas, box, card, card in mine)
        elif card == column.latest:
            draw_card(canvas, box, card, "marked", LATEST)
        elif card in column.down:
            draw_card(canvas, box, card)
        else:
            canvas.write_centred(box.row((box.height - 1) // 2), "·", "line")


def _place(canvas: Canvas, box: Box, card: Card, mine: bool) -> None:
    role = "accent" if mine else "faint"
    notation = canvas.notation
    canvas.fill(box, "place")
    if box.height == 2:
        canvas.write(box.x, box.y, notation.rank(card), role)
        canvas.write(box.right - 2, box.y + 1, notation.symbol(suit_of(card)), role)
        canvas.write(box.right - 1, box.y, YOURS * mine, role)
        return
    corners, level, upright = ("┏┓┗┛", "━", "┃") if mine else ("╭╮╰╯", "╌", "╎")
    edge = role if mine else "line"
    inner = box.width - 2
    canvas.write(box.x, box.y, corners[0] + level * inner + corners[1], edge)
    for y in range(box.y + 1, box.bottom - 1):
        canvas.write(box.x, y, upright + " " * inner + upright, edge)
    canvas.write(box.x, box.bottom - 1, corners[2] + level * inner + corners[3], edge)
    canvas.write_centred(box.row(box.height // 2), notation.label(card), role)


@stamp
def _strip(canvas: Canvas, width: int, column: Column, mine: Sequence[Card]) -> None:
    """Draw a whole column on one row."""
    canvas.fill(canvas.whole, "felt")
    canvas.write(0, 0, canvas.notation.symbol(column.suit), "strong")
    for place, card in enumerate(column.cards):
        x = 1 + place * width
        rank = canvas.notation.rank(card)
        sign = LATEST if card == column.latest else YOURS if card in mine else ""
        text = f"{rank}{sign}".rjust(1 + len(sign) + (width > 2)).ljust(width)
        if card in column.down:
            canvas.write(x, 0, text, column.suit, on="marked" if sign else "face")
        elif card in column.fits:
            canvas.write(x, 0, text, "accent" if sign else "faint")
        else:
            canvas.write(x + 1, 0, "·", "line")


# A hand


def hand_places(box: Box, size: tuple[int, int], count: int) -> list[Box]:
    """Return where each card lies, unless raised. A large hand overlaps, or takes two rows."""
    width, height = size
    if height == 1:
        width += count <= 2 * (box.width // (width + 1))
        fit = box.width // width
        return [Box(box.x + n % fit * width, box.y + n // fit, width, 1) for n in range(count)]
    across = min(width + 1, (box.width - width) // max(1, count - 1))
    x = box.centred(across * (count - 1) + width, 1).x
    return [Box(x + n * across, box.y + 1, width, height) for n in range(count)]


def draw_hand(canvas: Canvas, places: list[Box], table: Table, chosen: Card | None) -> None:
    covering = len(places) > 1 and places[1].x <= places[0].right
    to_move = table.playable or table.forced_pass
    for box, card in zip(places, table.hand, strict=False):
        raised = card in table.fitting
        sign = NEXT if card == table.next_card else CHOSEN if card == chosen else ""
        surface = "marked" if sign else "idle" if to_move and not raised else "face"
        if box.height == 1:
            before = {CHOSEN: "▶", NEXT: NEXT}.get(sign, YOURS if raised else " ")
            canvas.write(box.x, box.y, before, "accent")
            canvas.write(box.x + 1, box.y, mark(card), on=surface)
        else:
            held: _Held = "covering" if covering else "apart"
            draw_card(canvas, box._replace(y=box.y - raised), card, surface, held=held)
            if sign:
                marks = sign * (2 if covering else box.width - 2)
                canvas.write(box.x + 1, box.bottom - 1, marks, "accent")
        lift = box.height > 1
        canvas.targets[Box(box.x, box.y - lift, box.width, box.height + lift)] = table.play(card)


def draw_open_hand(canvas: Canvas, box: Box, hand: list[Card]) -> None:
    """Draw a hand face up, as large as fits. A long hand on one row names each suit once."""
    for width, height in (7, 5), (5, 3), (4, 2), (3, 2), (3, 1):
        across = (box.width + 1) // (width + 1)
        rows = (box.height + 1) // (height + 1)
        if box.height > 1 and len(hand) <= across * rows:
            for number, card in enumerate(hand):
                x, y = number % across * (width + 1), number // across * (height + 1)
                draw_card(canvas, Box(box.x + x, box.y + y, width, height), card)
            return
    groups = [(mark(card), suit_of(card)) for card in hand]
    if canvas.measure(" ".join(text for text, _ in groups)) > box.width:
        ranks = canvas.notation.rank
        symbol = canvas.notation.symbol
        by_suit = groupby(hand, suit_of)
        groups = [(symbol(suit) + "".join(map(ranks, cards)), suit) for suit, cards in by_suit]
    x = box.x
    for text, suit in groups:
        x = canvas.write(x, box.y, text, suit, on="face") + 1
