"""A puzzle: the table as the player saw it and, once they have chosen, the answer."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core.scenes import Puzzle, Scene
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_table import draw_table
from sixes_client.terminal.full_screen.layout import is_small, layout
from sixes_client.text.language import _
from sixes_protocol.cards import Card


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
