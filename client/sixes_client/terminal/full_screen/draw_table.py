"""Drawing the table during a round."""

from collections.abc import Callable
from math import ceil

from sixes_client.core.scenes import Payment, Scene, Seat, Table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import draw_columns, draw_hand
from sixes_client.terminal.full_screen.draw_parts import (
    draw_divider,
    draw_message,
    draw_story,
    holdup_text,
)
from sixes_client.terminal.full_screen.layout import Layout
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.cards import Card

MOTION_SECONDS, _FRAMES = 0.5, 6
SIGNS = {"verified": ("✓", "good"), "unverified": ("?", "faint"), "failed": ("✗", "alarm")}
_HURRY = 15  # seconds left at which everyone sees another player's clock

Spot = tuple[int, int]
Spots = dict[int | None, Spot]  # where each seat's chips are, and under None the pot


def draw_table(
    canvas: Canvas,
    place: Layout,
    scene: Scene,
    table: Table,
    chosen: Card | None,
    play: Callable[[Card], None],
) -> Spots:
    spots = {None: draw_heading(canvas, place, table), **_seats(canvas, place, table)}
    draw_columns(canvas, place, table.board)
    draw_hand(canvas, place, table.hand, table.playable, chosen, play)
    if own := _own_line(canvas, place, table):
        spots[table.you] = own
    _side(canvas, place, scene, table)
    return spots


def draw_heading(canvas: Canvas, place: Layout, table: Table) -> Spot:
    box, pot, small = place.whole, table.board.pot, place.size == "small"
    code = table.code if small else _("table {code}", code=table.code)
    parts = [table.round] if table.private else [code, table.round]
    if table.return_code and not small:
        way_back = _("code to come back: {code}", code=table.return_code)
        canvas.write(box.x, box.y + 1, way_back, "faint")
    x = box.x if small else canvas.write(box.x, box.y, _("Sixes"), "accent")
    x = canvas.write(x, box.y, " · ".join(parts if small else ["", *parts]), "faint")
    heap = "●" * min(pot, 1 if small else 8)
    left = canvas.write_right(box.right, box.y, f"{heap} {pot}".strip(), "chips strong")
    canvas.write_right(left - 1, box.y, _("pot"), "chips")
    if table.deal_check and not table.outcome:
        sign, role = SIGNS[table.deal_check.verdict]
        said = f"{sign} {table.deal_check.text}"
        canvas.write(x + 2, box.y, said if x + canvas.measure(said) + 9 < left else sign, role)
    return left, box.y


def _seats(canvas: Canvas, place: Layout, table: Table) -> Spots:
    players, box = len(table.seats), place.seats
    if table.you is None:
        order = list(range(players))
    else:  # in the order of play, from the player's left
        order = [(table.you + step) % players for step in range(1, players)]
    spots: Spots = {}
    for position, number in enumerate(order):
        seat, to_move = table.seats[number], table.turn is not None and table.turn.seat == number
        if place.size == "small":
            width = (box.width + 1) // 2
            own = Box(box.x + position % 2 * width, box.y + position // 2, width - 1, 1)
            spots[number] = _small_seat(canvas, own, seat, to_move)
        else:
            width = min(26, (box.width + 1) // len(order))
            own = Box(box.x + position * width, box.y, width - 1, 3)
            spots[number] = _seat(canvas, own, seat, to_move)
    if table.return_code and place.size == "small" and len(order) < 6:  # in the last seat's place
        way_back = _("back: {code}", code=table.return_code)
        canvas.write(box.x + (box.width + 1) // 2, box.y + 2, way_back, "faint")
    return spots


def _name(canvas: Canvas, box: Box, room: int, seat: Seat, to_move: bool) -> int:
    text, role = (f"▶ {seat.name} ", "chosen") if to_move else (seat.name, "strong")
    return canvas.write(box.x, box.y, text, role, room, theirs=True)


def _chips(canvas: Canvas, x: int, y: int, chips: int, gap: str = " ") -> int:
    return canvas.write(x, y, f"●{gap}{chips}", "alarm" if chips <= 1 else "chips")


def _seat(canvas: Canvas, box: Box, seat: Seat, to_move: bool) -> Spot:
    _name(canvas, box, box.width, seat, to_move)
    backs = "▮" * min(seat.cards, max(1, min(8, box.width - 10)))
    role = "alarm" if seat.cards == 1 else "text"
    x = canvas.write(box.x, box.y + 1, f"{backs} {seat.cards}".strip(), role)
    _chips(canvas, x + 2, box.y + 1, seat.chips)
    joint = " · " if canvas.measure(" · ".join(seat.tags)) <= box.width else " "
    canvas.write(box.x, box.y + 2, joint.join(seat.tags), "faint", box.width, theirs=True)
    return x + 2, box.y + 1


def _small_seat(canvas: Canvas, box: Box, seat: Seat, to_move: bool) -> Spot:
    signs = "*" * seat.dealer + " z" * seat.absent  # The space keeps it from ending the name.
    x = _name(canvas, box, box.width - 9 - len(signs), seat, to_move)
    canvas.write(x, box.y, signs, "accent")
    canvas.write(box.right - 8, box.y, f"▮{seat.cards}", "alarm" if seat.cards == 1 else "text")
    _chips(canvas, box.right - 4, box.y, seat.chips, gap="")
    return box.right - 4, box.y


def _own_line(canvas: Canvas, place: Layout, table: Table) -> Spot | None:
    box, small = place.own, place.size == "small"
    left = canvas.write_right(box.right, box.y, *_whose_turn(canvas, table, small))
    if table.you is None:
        canvas.paragraph(Box(box.x, box.y + 1, box.width, 2), table.role, "faint")
        return None
    seat = table.seats[table.you]
    notes = "*" * seat.dealer if small else "".join(f" · {tag}" for tag in seat.tags)
    room = left - box.x - 8 - canvas.measure(notes)
    x = canvas.write(box.x, box.y, seat.name, "strong", room, theirs=True)
    x = canvas.write(x, box.y, notes, "accent" if small else "faint") + 2 - small
    _chips(canvas, x, box.y, seat.chips)
    return x, box.y


def _whose_turn(canvas: Canvas, table: Table, small: bool) -> tuple[str, str]:
    if (turn := table.turn) is None or turn.paused:
        return "", "text"
    mine, clock, urgent = turn.seat == table.you, "", False
    if turn.ends_at is not None:
        left = max(0, ceil(turn.ends_at - canvas.now))
        shown, urgent = mine or left <= _HURRY, left <= 10
        clock = f" · {phrases.seconds(left)}" if shown else ""
        if left:
            next_second = (turn.ends_at - canvas.now) % 1 + 0.01
            canvas.stale_in(next_second + (0 if shown else left - _HURRY - 1))
    if mine:
        return f" {_('Your turn')}{clock} ", "alarm" if urgent else "accent chosen"
    waiting = "" if small else _("{name}'s turn", name=table.seats[turn.seat].name)
    return (waiting + clock).removeprefix(" · "), "faint"


def _side(canvas: Canvas, place: Layout, scene: Scene, table: Table) -> None:
    side, lines = place.side, reversed(scene.story)
    if place.size == "small":
        message, role = message_for(canvas, scene, table)
        taken = draw_message(canvas, side, message or table.teaching, role if message else "accent")
        if taken < side.height:
            draw_story(canvas, Box(side.x, side.y, side.width, side.height - taken), lines)
        return
    draw_divider(canvas, side)
    top = canvas.paragraph(side, table.teaching, "accent") + bool(table.teaching)
    if top < side.bottom:
        draw_story(canvas, Box(side.x, top, side.width, side.bottom - top), lines)


def message_for(canvas: Canvas, scene: Scene, table: Table) -> tuple[str, str]:
    if scene.holdup:
        return holdup_text(canvas, scene), "alarm" if scene.holdup.alarm else "warning"
    if scene.remark:
        return scene.remark, "warning"
    if table.outcome:
        return table.outcome, "accent"
    return "" if table.teaching else table.forced_pass, "warning"


def draw_chips_in_flight(canvas: Canvas, payment: Payment, spots: Spots) -> None:
    gone = (canvas.now - payment.at) / MOTION_SECONDS
    if not 0 <= gone < 1:
        return
    start, end, chips = spots[payment.seat], spots[None], min(5, payment.chips)
    if payment.won:
        start, end = end, start
    x, y = (round(a + (b - a) * gone) for a, b in zip(start, end, strict=True))
    canvas.write(min(x, canvas.width - chips), y, "●" * chips, "chips strong")
    canvas.stale_in(MOTION_SECONDS / _FRAMES)
