"""A page with a podium: that on top, everyone's chips round by round, its lines and its buttons."""

from sixes_client.core.scenes import Finisher, Grid, Line, Page, Podium, Scene
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.page_widget import PageWidget, bars, rows_of
from sixes_client.text.language import _

# The headline and the steps take this many rows.
_LEAST_FELT = 6
_ROOMY_FELT = 10
_A_GRID = 42  # A grid with the longest names takes this many columns.
_HEADLINE = 2  # It takes this many rows.


def _chart_height(podium: Podium) -> int:
    """Return the fewest rows for the chart and its heading. A tournament has no chart."""
    return len(podium.finishers) + 1 if podium.finishers[0].chips else 0


def draw_podium(canvas: Canvas, box: Box, scene: Scene, page: Page, widget: PageWidget) -> None:
    assert page.podium is not None
    box = widget.draw_buttons(canvas, box, page).shorter(not canvas.small)
    talk = _talk(scene)[: max(1, box.height // 9)] if page.chat else []
    for y, line in enumerate(reversed(talk), box.bottom - len(talk)):
        role = "chat" if line.kind == "chat" else "faint"
        canvas.write(box.x, y, line.text, role, box.width, theirs=True)
    box = box.shorter(len(talk))
    has_grid = page.lines and isinstance(page.lines[0], Grid)
    lines = box.centred(min(box.width, _A_GRID), box.height) if has_grid else box
    rows = rows_of(canvas, lines, [*page.after, *page.lines])
    least = _HEADLINE if canvas.small else _LEAST_FELT + 1
    height = min(len(rows), box.height - _chart_height(page.podium) - least)
    height = max(height, 0 if canvas.small else min(len(rows), 3))
    _podium(canvas, box.shorter(height + (not canvas.small)), page.podium)
    if height:
        widget.draw_scrolled(canvas, lines.below(box.bottom - height), rows)


def _talk(scene: Scene) -> list[Line]:
    """Return the chat, and the notifications since the last move, newest first."""
    ended = max((line.number for line in scene.log if line.kind == "move"), default=0)
    later = (it for it in scene.newest_first if it.kind == "chat" or it.number > ended)
    return [line for line in later if line.kind != "result"]


def _podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers = podium.finishers
    chart = _chart_height(podium)
    spare = box.shorter(chart)
    if spare.height >= _LEAST_FELT and box.width >= 60:
        share = max(_ROOMY_FELT, spare.height * 3 // 5) if chart else spare.height
        y = box.y + min(spare.height, share)
        canvas.fill(Box(0, 0, canvas.width, y), "felt")
        canvas.write_centred(box.row(0), f"★ {podium.headline} ★", "accent", theirs=True)
        canvas.write_centred(box.row(1), podium.reason, "faint", theirs=True)
        top = box.y + 2 + (y - box.y > _LEAST_FELT)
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
        role = "chips" if each.place == 1 else "good"
        for row in range(rows):
            canvas.write(left, y - row, bars(eighths, row, pitch), role)
