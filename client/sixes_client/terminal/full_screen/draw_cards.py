"""Drawing cards: one card, the four columns, a hand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sixes_client.core.scenes import Board, Column
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.layout import Layout
from sixes_client.text.notation import mark
from sixes_protocol.cards import SUITS, Card, suit_of


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    *,
    large: int = 0,
    heavy: bool = False,
    idle: bool = False,
    keyed: bool = False,
) -> None:
    """5 by 3, or `large` by 5. A `keyed` card shows the letter that types its suit."""
    notation, suit = canvas.notation, suit_of(card)
    ink = f"{suit} strong" if heavy else suit
    edge = "faint" if idle else ink
    corners, across, down = ("┏┓┗┛", "━", "┃") if heavy else ("╭╮╰╯", "─", "│")
    if large:
        inner, label = large - 2, notation.label(card)
        faces = [label.ljust(inner), notation.symbol(suit).center(inner), label.rjust(inner)]
    else:
        inner, faces = 3, [_face(canvas, card)]
    foot = (notation.letter(suit) if keyed else across).center(inner, across)
    canvas.write(x, y, corners[0] + across * inner + corners[1], edge)
    for row, face in enumerate(faces, y + 1):
        canvas.write(x, row, down + face + down, edge)
        if idle:
            canvas.write(x + 1, row, face, ink)
    canvas.write(x, y + len(faces) + 1, corners[2] + foot + corners[3], edge)


def _face(canvas: Canvas, card: Card) -> str:
    return canvas.notation.rank(card).ljust(2) + canvas.notation.symbol(suit_of(card))


def draw_columns(canvas: Canvas, place: Layout, board: Board) -> None:
    """The cards that are down, with the latest marked; faintly, what each column needs next."""
    draw = {"small": _strip, "usual": _row, "tall": _upright}[place.size]
    for number, column in enumerate(board.columns):
        canvas.stamp(draw, (place.felt, number, column))


def _row(canvas: Canvas, placed: tuple[Box, int, Column]) -> None:
    felt, number, column = placed
    cards, latest = column.cards, column.latest
    pitch, y = 5 if len(cards) == 10 else 4, felt.y + 3 * number
    for place, card in sorted(enumerate(cards), key=lambda each: each[1] == latest):
        x = felt.x + pitch * place
        if card in column.down:
            draw_card(canvas, x, y, card, heavy=card == latest)
        else:
            canvas.write(
                x + 1, y + 1, _face(canvas, card) if card in column.fits else " ·", "faint"
            )


def _upright(canvas: Canvas, placed: tuple[Box, int, Column]) -> None:
    felt, number, column = placed
    cards, latest = column.cards, column.latest
    x, drop = felt.x + 1 + 12 * number, 1
    for place, card in enumerate(reversed(cards)):
        y = felt.y + 2 * place
        if card in column.down:
            draw_card(canvas, x, y, card, large=9, heavy=card == latest)
            drop = 3  # The lowest card shows whole, and pushes the empty places down.
        elif card in column.fits:
            canvas.write(x + 3, y + drop, _face(canvas, card), "faint")
        else:
            canvas.write(x + 4, y + drop, "·", "faint")


def _strip(canvas: Canvas, placed: tuple[Box, int, Column]) -> None:
    felt, number, column = placed
    cards, latest = column.cards, column.latest
    suit, y = column.suit, felt.y + number
    pitch = min(4, (felt.width - 3) // len(cards))
    x = canvas.write(felt.x, y, canvas.notation.symbol(suit) + " ", f"{suit} strong")
    for card in cards:
        rank = canvas.notation.rank(card)
        width = max(pitch, len(rank) + 1)
        if card == latest:
            x = canvas.write(
                x, y, f"{rank}*".rjust(width - (width > 3)).ljust(width), f"{suit} chosen"
            )
        elif card in column.down:
            x = canvas.write(x, y, rank.center(width), f"{suit} chosen")
        else:
            x = canvas.write(x, y, (rank if card in column.fits else "·").center(width), "faint")


class _Fan(NamedTuple):
    y: int
    large: int
    cards: tuple[tuple[int, Card], ...]  # each with its column
    playable: tuple[Card, ...]
    chosen: Card | None


def draw_hand(
    canvas: Canvas,
    place: Layout,
    hand: list[Card],
    playable: list[Card],
    chosen: Card | None,
    play: Callable[[Card], None],
) -> None:
    """Playable cards stand up; the chosen one has a heavy edge."""
    box = Box(place.own.x, place.own.y + 1, place.own.width, place.own.height - 1)
    if place.size == "small":
        _hand_in_line(canvas, box, hand, playable, chosen, play)
        return
    large = 7 if place.size == "tall" else 0
    width = large or 5
    pitch = min(width + 1, (box.width - width) // max(1, len(hand) - 1))
    cards = tuple((box.x + number * pitch, card) for number, card in enumerate(hand))
    canvas.stamp(_fan, _Fan(box.y, large, cards, tuple(playable), chosen))
    for x, card in cards:
        canvas.on_click(Box(x, box.y, width, box.height), partial(play, card))


def _fan(canvas: Canvas, fan: _Fan) -> None:
    for x, card in fan.cards:
        idle, heavy = card not in fan.playable, card == fan.chosen
        draw_card(
            canvas, x, fan.y + idle, card, large=fan.large, heavy=heavy, idle=idle, keyed=True
        )


def _hand_in_line(
    canvas: Canvas,
    box: Box,
    hand: list[Card],
    playable: list[Card],
    chosen: Card | None,
    play: Callable[[Card], None],
) -> None:
    x, y = box.x, box.y
    for card in hand:
        label = canvas.notation.label(card)
        if x + len(label) + 2 > box.right:
            x, y = box.x, y + 1
        text = f"[{label}]" if card in playable else f" {label} "
        role = "chosen" if card == chosen else "strong" if card in playable else "text"
        canvas.on_click(Box(x, y, len(text), 1), partial(play, card))
        x = canvas.write(x, y, text, f"{suit_of(card)} {role}")


def write_cards(canvas: Canvas, x: int, y: int, hand: list[Card], room: int) -> None:
    """A hand on one line; a long one names each suit once."""
    spread = " ".join(map(mark, hand))
    if canvas.measure(spread) <= room:
        canvas.write(x, y, spread)
        return
    for suit in SUITS:
        if ranks := "".join(canvas.notation.rank(card) for card in hand if suit_of(card) == suit):
            x = canvas.write(x, y, canvas.notation.symbol(suit) + ranks, suit) + 1
