"""The lines of a page as rows of the screen, each of which can be drawn at any height."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from sixes_client.core.scenes import Chairs, Chart, Controls, Grid, Page, PageLine, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol.cards import SUITS

Row = Callable[[int], object]  # A row draws itself on the line that it is given.

_BARS = " ▁▂▃▄▅▆▇█"
_CHART_ROWS = 4
_NAMES = 14  # A grid gives names at least this many columns, if it can.


def rows_of(canvas: Canvas, box: Box, lines: Iterable[PageLine]) -> list[Row]:
    kinds: dict[type, Callable[[Canvas, Box, Any], list[Row]]]
    kinds = {Text: _text, Grid: _grid, Chart: _chart, Chairs: _chairs, Controls: _controls}
    return [row for line in lines for row in kinds[type(line)](canvas, box, line)]


def blank(y: int) -> None:
    pass


def title(canvas: Canvas, box: Box, page: Page, y: int) -> None:
    canvas.fill(canvas.whole.row(y), "felt")
    canvas.write(box.x, y, page.title, "accent", box.width)
    for number, suit in enumerate(SUITS if page.kind == "title" else ()):
        canvas.write(box.right - 20 + 5 * number, y, f" {mark('6' + suit)} ", on="face")


def _chairs(canvas: Canvas, box: Box, shown: Chairs) -> list[Row]:
    """Lay out a panel for each seat. They are side by side if they can be read so."""
    across = 2 if box.width >= 66 else 1
    width = (box.width + 1) // across - 1

    def row(first: int, y: int) -> None:
        for number, chair in enumerate(shown.chairs[first : first + across], first):
            own = Box(box.x + (number - first) * (width + 1), y, width, 1)
            canvas.fill(own, "panel" if chair.free else "marked" if chair.you else "felt")
            x = canvas.write(own.x + 1, y, f"{number + 1}  ", "faint")
            role = "faint" if chair.free else "strong"
            x = canvas.write(x, y, chair.name, role, own.right - x, theirs=True)
            notes = " · ".join(["", *chair.notes])
            canvas.write(x, y, notes, "faint", own.right - x, theirs=True)

    return [partial(row, first) for first in range(0, len(shown.chairs), across)]


def _chart(canvas: Canvas, box: Box, chart: Chart) -> list[Row]:
    """Draw a bar for each of the latest values that there is room for, beside a scale."""
    left = box.x + 5
    height = _CHART_ROWS if canvas.height >= 20 else 2
    values = chart.values[left - box.right :]
    pitch = min(3, (box.right - left) // len(values))
    steps = 8 * height - 1  # The least value still has one eighth of a row.
    eighths = [1 + (value - chart.least) * steps // (100 - chart.least) for value in values]
    scale = {0: f"{chart.least}%", height - 1: "100%"}

    def row(level: int, y: int) -> None:
        canvas.write_right(left - 1, y, scale.get(level, ""), "faint")
        canvas.write(left, y, bars(eighths, level, pitch), "good")

    caption = _text(canvas, box, Text(chart.title, "faint"))
    return [*caption, *(partial(row, level) for level in reversed(range(height)))]


def bars(eighths: list[int], level: int, pitch: int) -> str:
    """Return one row of a bar chart, counted from its foot."""
    tops = (_BARS[max(0, min(8, each - 8 * level))] for each in eighths)
    return "".join((top * max(1, pitch - 1)).ljust(pitch) for top in tops).rstrip()


def _controls(canvas: Canvas, box: Box, place: Controls) -> list[Row]:
    keys = _(
        "Choose with ← → and play with Enter, click a card, or type it: {example} is the"
        " {card}. Tab gives a hint, / chats, Esc opens the menu.",
        example=canvas.notation.typed("7D"),
        card=mark("7D"),
    )
    return _text(canvas, box, Text(keys))


def _text(canvas: Canvas, box: Box, line: Text) -> list[Row]:
    if not line.text:
        return [blank]
    x = box.x + (2 if line.tone == "command" and box.width > 50 else 0)
    parts = (line.text,) if line.tone == "row" else canvas.wrap(line.text, box.right - x)

    def row(part: str, y: int) -> None:
        canvas.write(x, y, part, line.tone, box.right - x, theirs=line.tone == "row")

    return [partial(row, part) for part in parts]


def _grid(canvas: Canvas, box: Box, grid: Grid) -> list[Row]:
    """Lay out a grid. The names give way to the figures, and the title heads them if it fits."""
    names = [grid.title or grid.headings[0], *(row[0] for row in grid.rows)]
    wanted = max(_NAMES, *map(canvas.measure, names))
    _names, *columns = zip(grid.headings, *grid.rows, strict=True)
    widths = [max(map(canvas.measure, column)) + 1 for column in columns]
    if wanted + sum(widths) + len(widths) <= box.width:
        widths = [width + 1 for width in widths]
    first = min(wanted, box.width - sum(widths))

    def row(texts: list[str], name_role: str, role: str, y: int) -> None:
        if role == "strong":
            canvas.fill(Box(box.x, y, first + sum(widths), 1), "marked")
        canvas.write(box.x, y, texts[0], name_role, first, theirs=True)
        right = box.x + first
        for text, width in zip(texts[1:], widths, strict=True):
            canvas.write_right(right := right + width, y, text, role)

    rows: list[Row] = [partial(row, grid.headings, "faint", "faint")]
    if canvas.measure(grid.title) > first:
        rows.insert(0, lambda y: canvas.write(box.x, y, grid.title, "accent", box.width))
    elif grid.title:
        rows = [partial(row, [grid.title, *grid.headings[1:]], "accent", "faint")]
    for number, texts in enumerate(grid.rows):
        role = "strong" if number == grid.you else "text"
        rows.append(partial(row, texts, role, role))
    return rows
