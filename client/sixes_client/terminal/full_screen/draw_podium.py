"""A page with a podium: that on top, everyone's chips round by round, its lines and its buttons."""

from sixes_client.core.scenes import Finisher, Grid, Line, Page, Podium, Scene, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_parts import draw_log
from sixes_client.terminal.full_screen.page_rows import bars, rows_of
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.text.language import _

# The headline and the steps take this many rows.
LEAST_FELT = 6
_ROOMY_FELT = 10
# Two columns need this much room.
_WIDE_ENOUGH = 72
_TALL_ENOUGH = 16
_A_GRID = 42  # A grid with the longest names takes this many columns.
_HEADLINE = 2  # It takes this many rows.


def chart_height(podium: Podium) -> int:
    """Return the fewest rows for the chart and its heading. A tournament has no chart."""
    return len(podium.finishers) + 1 if podium.finishers[0].chips else 0


def draw_podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers = podium.finishers
    chart = chart_height(podium)
    spare = box._replace(height=box.height - chart)
    if spare.height >= LEAST_FELT and box.width >= 60:
        share = max(_ROOMY_FELT, spare.height * 3 // 5) if chart else spare.height
        y = box.y + min(spare.height, share)
        canvas.fill(Box(0, 0, canvas.width, y), "felt")
        canvas.write_centred(box.row(0), f"★ {podium.headline} ★", "accent", theirs=True)
        canvas.write_centred(box.row(1), podium.reason, "faint", theirs=True)
        top = box.y + 2 + (y - box.y > LEAST_FELT)
        _steps(canvas, Box(box.x, top, box.width, y - top - (y - box.y >= _ROOMY_FELT)), finishers)
    else:
        shared = any(each.place == 1 for each in finishers[1:])
        y = canvas.paragraph(spare, podium.headline, "accent", theirs=shared)
        if len(canvas.wrap(podium.reason, box.width)) <= spare.bottom - y:
            y = canvas.paragraph(spare.below(y), podium.reason, "faint")
    if chart:
        _chart(canvas, box.below(y + (y < spare.bottom)), finishers)


def _steps(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    width = min(34, box.width // 3)
    for position, each in zip((1, 0, 2), finishers, strict=False):
        height = max(2, (box.height - 1) * (5 - min(3, each.place)) // 4)
        x = box.centred(3 * width, 1).x + position * width
        step = Box(x + 1, box.bottom - height, width - 2, height)
        canvas.fill(step, "call" if each.place == 1 else "face")
        canvas.write_centred(step.row(height // 2 - 1), str(each.place), "strong")
        canvas.write_centred(step.row(height // 2), each.score, "accent")
        canvas.write_centred(step._replace(y=step.y - 1), each.name, "strong", theirs=True)


def _chart(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    right = box.right
    widest = min(max(canvas.measure(each.name) for each in finishers), (right - box.x) * 2 // 5)
    left = box.x + widest + 9
    rows = max(1, min(4, (box.height - 1) // len(finishers)))
    room = right - left
    rounds = len(finishers[0].chips)
    shown = min(room, rounds)
    picked = [round(place * (rounds - 1) / max(1, shown - 1)) for place in range(shown)]
    pitch = min(12, room // shown)
    y = box.y
    most = max(each.chips[number] for each in finishers for number in picked) or 1
    if canvas.measure(caption := _("chips, round by round")) <= right - box.x:
        canvas.write(min(left, right - canvas.measure(caption)), y, caption, "faint")
    for each in finishers:
        y += rows
        canvas.write(box.x, y, f"{each.place}", "accent" if each.place == 1 else "faint")
        surface = "call" if each.you else ""
        canvas.write(box.x + 2, y, each.name, "strong", widest, theirs=True, on=surface)
        canvas.write(box.x + widest + 3, y, f"● {each.chips[-1]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-each.chips[at] * (8 * rows - 2) // most) for at in picked]
        for row in range(rows):
            canvas.write(
                left, y - row, bars(eighths, row, pitch), "chips" if each.place == 1 else "good"
            )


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
