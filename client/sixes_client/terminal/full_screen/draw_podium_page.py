"""A page with a podium: that on top, the page's lines under it, and its choices as buttons."""

from sixes_client.core.scenes import Grid, Line, Page, Podium, Scene, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_parts import draw_log
from sixes_client.terminal.full_screen.draw_podium import LEAST_FELT, chart_height, draw_podium
from sixes_client.terminal.full_screen.page_rows import rows_of
from sixes_client.terminal.full_screen.page_widget import PageWidget

# Two columns need this much room.
_WIDE_ENOUGH = 72
_TALL_ENOUGH = 16
_A_GRID = 42  # A grid with the longest names takes this many columns.
_HEADLINE = 2  # It takes this many rows.


def draw_podium_page(
    canvas: Canvas, box: Box, scene: Scene, page: Page, podium: Podium, widget: PageWidget
) -> None:
    box = box._replace(height=widget.draw_buttons(canvas, box, page) - box.y)
    if box.width >= _WIDE_ENOUGH and box.height >= _TALL_ENOUGH:
        _in_two_columns(canvas, box._replace(height=box.height - 1), scene, page, podium, widget)
    else:
        _in_one_column(canvas, box, scene, page, podium, widget)


def _in_two_columns(
    canvas: Canvas, box: Box, scene: Scene, page: Page, podium: Podium, widget: PageWidget
) -> None:
    """Draw grids on the left, where they scroll, and sentences and the chat on the right."""
    grids = [line for line in page.lines if isinstance(line, Grid)]
    left = box._replace(width=box.width // 2 if grids else 0)
    right = Box(left.right + 3 * bool(grids), box.y, box.width - left.width - 3, box.height)
    texts = [*(line for line in page.lines if isinstance(line, Text)), *page.after]
    talk = _talk(scene) if page.chat else []
    if not texts and not talk:
        left = box.centred(min(left.width, _A_GRID), box.height)
    scores = rows_of(canvas, left, grids)
    sentences = rows_of(canvas, right, texts)
    wanted = max(len(scores), len(sentences) + page.chat)
    above = LEAST_FELT + (chart_height(podium) or 2) + 1
    height = min(wanted, max(4, box.height - above))
    top = box.bottom - height
    draw_podium(canvas, box._replace(height=top - box.y - 1), podium)
    widget.draw_scrolled(canvas, left.below(top), scores)
    said = any(line.kind == "chat" for line in talk[-1:])  # That beats the last sentence.
    for y, row in enumerate(sentences := sentences[: height - said], top):
        row(y)
    if len(sentences) < height:
        draw_log(canvas, right.below(top + len(sentences)), reversed(talk))


def _in_one_column(
    canvas: Canvas, box: Box, scene: Scene, page: Page, podium: Podium, widget: PageWidget
) -> None:
    chat = [Text(line.text, "row") for line in scene.newest_first if line.kind == "chat"][:1]
    rows = rows_of(canvas, box, [*chat, *page.after, *page.lines])
    height = min(len(rows), box.height - chart_height(podium) - _HEADLINE)
    draw_podium(canvas, box._replace(height=box.height - max(0, height)), podium)
    if height > 0:
        widget.draw_scrolled(canvas, box.below(box.bottom - height), rows)


def _talk(scene: Scene) -> list[Line]:
    """Return all the chat, and the notifications since the last move."""
    ended = max((line.number for line in scene.log if line.kind == "move"), default=0)
    return [
        line
        for line in (*scene.log, *scene.unsent)
        if line.kind == "chat" or (line.kind == "notification" and line.number > ended)
        if line != scene.notification
    ]
