"""Drawing the table, during a round or standing still for a puzzle."""

from msgspec.structs import replace

from sixes_client.core.scenes import Puzzle, Scene, Table
from sixes_client.terminal import wording
from sixes_client.terminal.full_screen import draw_cards, draw_parts, draw_seats
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.layout import Layout, layout
from sixes_client.terminal.full_screen.motion import Motion
from sixes_client.text.language import _
from sixes_protocol.cards import Card

SIGNS = {"verified": ("✓", "good"), "unverified": ("?", "faint"), "failed": ("✗", "danger")}


def _layout(canvas: Canvas, table: Table) -> Layout:
    ranks = len(table.board.columns[0].cards)
    return layout(canvas.whole, ranks, len(draw_seats.others(table)), small=canvas.small)


def draw_table(canvas: Canvas, scene: Scene, table: Table, chosen: Card | None) -> None:
    others = draw_seats.others(table)
    place = _layout(canvas, table)
    motion = Motion(canvas, place, table, scene.style.motion)
    draw_heading(canvas, table)
    canvas.fill(place.felt, "felt")
    rail = place.hand.height if canvas.small else canvas.height - 1 - place.hand.y
    canvas.fill(Box(0, place.hand.y, canvas.width, rail), "rail")
    draw_cards.draw_columns(canvas, place.grid, table.board, table.fitting, motion.card_in_flight())
    for number, box in zip(others, place.panels, strict=True):
        to_move = table.turn is not None and table.turn.seat == number
        draw_seats.draw_panel(canvas, box, table.seats[number], to_move)
    if table.return_code and canvas.small and len(others) < 6:  # It goes in the last panel's place.
        way_back = _("back: {code}", code=table.return_code)
        canvas.write(place.panels[1].x, place.panels[0].y + 2, way_back, "faint")
    draw_seats.draw_pot(canvas, place.pot, table.board.pot)
    draw_seats.draw_turn_bar(canvas, canvas.whole.row(place.hand.y - 1), table)
    places = draw_cards.hand_places(place.hand, place.card, len(table.hand))
    draw_cards.draw_hand(canvas, places[: motion.cards_dealt()], table, chosen)
    canvas.paragraph(place.hand.below(place.hand.y + (not canvas.small)), table.role, "faint")
    _words(canvas, place, scene, table)
    motion.draw()


def draw_heading(canvas: Canvas, table: Table) -> None:
    small = canvas.small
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
    log = place.log
    message, role = _message(canvas, scene, table)
    teaching = wording.teaching(table)
    if canvas.small:
        role = role if message else "accent"
        log = draw_parts.draw_message(canvas, log, message or teaching, role)
    elif teaching:
        log = log.below(canvas.paragraph(log, teaching, "accent") + 1)
    if log.height > 0:
        draw_parts.draw_log(canvas, log, scene.newest_first)
    if canvas.small or not message:
        return
    row = Box(1, place.hand.bottom, max(place.hand.width, canvas.measure(message)), 1)
    if row.bottom < canvas.height and row.right < canvas.width:
        canvas.write_centred(row, message, role)
    else:
        draw_parts.draw_message(canvas, place.log, message, role)


def _message(canvas: Canvas, scene: Scene, table: Table) -> tuple[str, str]:
    if scene.holdup or scene.status_message:
        return draw_parts.message(canvas, scene)
    if table.outcome:
        return table.outcome, "accent"
    return "" if table.teaching else table.forced_pass, "warning"


def draw_puzzle(canvas: Canvas, scene: Scene, puzzle: Puzzle, chosen: Card | None) -> None:
    table = puzzle.table
    # Any holdup but one of the link is about the table behind.
    is_link = scene.holdup and (scene.holdup.retry_at or scene.holdup.waiting)
    still = replace(scene, log=puzzle.log, unsent=(), holdup=scene.holdup if is_link else None)
    draw_table(canvas, still, table, table.hinted or chosen)
    if not puzzle.answer:
        return
    # The answer lies over the other players, so that the hand and the lines stay in sight.
    margin = int(not canvas.small)
    rows = len(canvas.wrap(puzzle.answer, canvas.width - 2 * margin))
    at_the_top = (panel.height for panel in _layout(canvas, table).panels if panel.y == 1)
    box = Box(0, 1, canvas.width, max(rows, 3, *at_the_top))
    canvas.fill(box, "panel")
    canvas.paragraph(box.inset(margin), puzzle.answer, "good" if puzzle.is_right else "warning")
