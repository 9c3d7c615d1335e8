"""Drawing the table, during a round or standing still for a puzzle."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core.scenes import Puzzle, Scene, Table
from sixes_client.terminal import wording
from sixes_client.terminal.full_screen import draw_cards, draw_parts, draw_seats
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.layout import Layout, is_small, layout
from sixes_client.terminal.full_screen.motion import Motion
from sixes_client.text.language import _
from sixes_protocol.cards import Card

SIGNS = {"verified": ("✓", "good"), "unverified": ("?", "faint"), "failed": ("✗", "danger")}


def draw_table(
    canvas: Canvas, scene: Scene, table: Table, chosen: Card | None, play: Callable[[Card], None]
) -> None:
    others = draw_seats.others(table)
    place = layout(canvas.whole, len(table.board.columns[0].cards), len(others))
    motion = Motion(canvas, place, table, on=scene.style.motion)
    draw_heading(canvas, table)
    canvas.fill(place.felt, "felt")
    below = place.hand.height + (0 if place.small else place.message.height)
    canvas.fill(canvas.whole._replace(y=place.hand.y, height=below), "rail")
    draw_cards.draw_columns(canvas, place.grid, table.board, table.fitting, motion.card_in_flight())
    for number, box in zip(others, place.panels, strict=True):
        to_move = table.turn is not None and table.turn.seat == number
        draw_seats.draw_panel(canvas, box, table.seats[number], to_move)
    if table.return_code and place.small and len(others) < 6:  # It goes in the last panel's place.
        way_back = _("back: {code}", code=table.return_code)
        canvas.write(place.panels[1].x, place.panels[0].y + 2, way_back, "faint")
    draw_seats.draw_pot(canvas, place.pot, table.board.pot, small=place.small)
    draw_seats.draw_turn_bar(canvas, place.bar, table, small=place.small)
    to_move = bool(table.playable or table.forced_pass)
    hand = draw_cards.Hand(table.hand, table.fitting, to_move, chosen, table.next_card)
    places = draw_cards.hand_places(place.hand, place.card, len(table.hand))
    draw_cards.draw_hand(canvas, places[: motion.cards_dealt()], hand, play)
    canvas.paragraph(place.hand.below(place.hand.y + (not place.small)), table.role, "faint")
    _words(canvas, place, scene, table)
    motion.draw()


def draw_heading(canvas: Canvas, table: Table) -> None:
    small = is_small(canvas.whole)
    code = table.code if small else _("table {code}", code=table.code)
    parts = [table.round] if table.private else [code, table.round]
    x = 0 if small else canvas.write(1, 0, _("Sixes"), "accent")
    x = canvas.write(x, 0, " · ".join(parts if small else ["", *parts]), "faint")
    right = canvas.width - 1
    if table.return_code and not small:
        right = canvas.write_right(right, 0, _("back: {code}", code=table.return_code), "faint") - 2
    if table.deal_check and not table.outcome:
        sign, role = SIGNS[table.deal_check.verdict]
        said = f"{sign} {table.deal_check.text}"
        if small or x + canvas.measure(said) >= right:
            canvas.write(x + 1, 0, sign, role)
        else:
            canvas.write_right(right, 0, said, role)


def _words(canvas: Canvas, place: Layout, scene: Scene, table: Table) -> None:
    """Draw the lesson, the log, and a message that takes what room it needs."""
    log, (message, role) = place.log, _message(canvas, scene, table)
    teaching = wording.teaching(table)
    if place.small:
        taken = draw_parts.draw_message(
            canvas, log, message or teaching, role if message else "accent"
        )
        log = log._replace(height=log.height - taken)
    elif teaching:
        log = log.below(canvas.paragraph(log, teaching, "accent") + 1)
    if log.height > 0:
        draw_parts.draw_log(canvas, log, scene.newest_first)
    if place.small or not message:
        return
    if place.message.height and canvas.measure(message) <= place.message.width:
        canvas.write_centred(
            place.message._replace(width=max(place.hand.width, canvas.measure(message))),
            message,
            role,
        )
    else:
        draw_parts.draw_message(canvas, place.log, message, role)


def _message(canvas: Canvas, scene: Scene, table: Table) -> tuple[str, str]:
    if scene.holdup or scene.status_message:
        return draw_parts.message(canvas, scene)
    if table.outcome:
        return table.outcome, "accent"
    return "" if table.teaching else table.forced_pass, "warning"


def draw_puzzle(
    canvas: Canvas,
    scene: Scene,
    puzzle: Puzzle,
    chosen: Card | None,
    choose: Callable[[Card], None],
) -> None:
    table = puzzle.table
    still = replace(scene, log=puzzle.log, unsent=(), style=replace(scene.style, motion=False))
    if not (
        scene.holdup and (scene.holdup.retry_at or scene.holdup.waiting)
    ):  # Any other is about the table behind.
        still = replace(still, holdup=None)
    draw_table(canvas, still, table, table.hinted or chosen, choose)
    if not puzzle.answer:
        return
    # The answer lies over the other players, so that the hand and the lines stay in sight.
    place = layout(canvas.whole, len(table.board.columns[0].cards), len(table.seats) - 1)
    margin = int(not is_small(canvas.whole))
    rows = len(canvas.wrap(puzzle.answer, canvas.width - 2 * margin))
    at_the_top = (panel.height for panel in place.panels if panel.y == 1)
    box = Box(0, 1, canvas.width, max(rows, 3, *at_the_top))
    canvas.fill(box, "panel")
    canvas.paragraph(box.inset(margin), puzzle.answer, "good" if puzzle.is_right else "warning")


def puzzle_legend(puzzle: Puzzle) -> list[tuple[str, str]]:
    keys = [("Enter", choice.label.lower()) for choice in puzzle.choices]
    keys = keys or [("←→", _("choose")), ("Enter", _("play"))]
    aside = [("Tab", puzzle.aside.label.lower())] if puzzle.aside else []
    return [*keys, *aside, ("Esc", _("back"))]
