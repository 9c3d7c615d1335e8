"""The lines of a page as rows of the screen, each of which can be drawn at any height."""

from collections.abc import Callable, Iterable
from functools import partial

from sixes_client.core.scenes import Chairs, Chart, Controls, Grid, Page, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol.cards import SUITS

Row = Callable[[int], object]  # A row draws itself on the line that it is given.

_BARS = " ▁▂▃▄▅▆▇█"
_CHART_ROWS = 4
_NAMES = 14  # A grid gives names at least this many columns, if it can.


def rows_of(
    canvas: Canvas, box: Box, lines: Iterable[Text | Grid | Chart | Chairs | Controls]
) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if isinstance(line, Grid):
            rows += _grid(canvas, box, line)
        elif isinstance(line, Chart):
            rows += _chart(canvas, box, line)
        elif isinstance(line, Chairs):
            rows += _chairs(canvas, box, line)
        else:
            rows += _text(canvas, box, _controls(canvas) if isinstance(line, Controls) else line)
    return rows


def blank(y: int) -> None:
    pass


def title(canvas: Canvas, box: Box, page: Page, y: int) -> None:
    canvas.fill(canvas.whole.row(y), "felt")
    canvas.write(box.x, y, page.title, "accent", box.width)
    for number, suit in enumerate(SUITS if page.kind == "title" else ()):
        canvas.write(box.right - 20 + 5 * number, y, f" {mark('6' + suit)} ", on="face")


def _chairs(canvas: Canvas, box: Box, shown: Chairs) -> list[Row]:
    """Lay out a panel for each seat. They are side by side if they can be read so."""
    across = 3 if box.width >= 66 else 1
    width = (box.width + 1) // across - 1

    def row(first: int, second: bool, y: int) -> None:
        for number, chair in enumerate(shown.chairs[first : first + across], first):
            own = Box(box.x + (number - first) * (width + 1), y, width, 1)
            canvas.fill(own, "panel" if chair.free else "marked" if chair.you else "felt")
            notes = " · ".join(chair.notes)
            x = own.x + 1
            if not second:
                x = canvas.write(x, y, f"{number + 1}  ", "faint")
                role = "faint" if chair.free else "strong"
                x = canvas.write(x, y, chair.name, role, own.right - x, theirs=True)
            if second or (across == 1 and notes):
                notes = f"   {notes}" if second else f" · {notes}"
                canvas.write(x, y, notes, "faint", own.right - x, theirs=True)

    rows: list[Row] = []
    for first in range(0, len(shown.chairs), across):
        if first > 0 and across > 1:
            rows.append(blank)
        rows.append(partial(row, first, False))
        if across > 1:
            rows.append(partial(row, first, True))
    return rows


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


def _controls(canvas: Canvas) -> Text:
    return Text(
        _(
            "Choose with ← → and play with Enter, click a card, or type it: {example} is the"
            " {card}. Tab gives a hint, / chats, Esc opens the menu.",
            example=canvas.notation.typed("7D"),
            card=mark("7D"),
        )
    )


def _text(canvas: Canvas, box: Box, line: Text) -> list[Row]:
    if not line.text:
        return [blank]
    x = box.x + (2 if line.tone == "command" and box.width > 50 else 0)
    parts = (line.text,) if line.tone == "row" else canvas.wrap(line.text, box.right - x)

    def row(part: str, y: int) -> None:
        canvas.write(x, y, part, line.tone, box.right - x, theirs=line.tone == "row")

    return [partial(row, part) for part in parts]


def _figure_widths(canvas: Canvas, grid: Grid, *, gap: int) -> list[int]:
    """Return the width of every column but the first."""
    columns = list(zip(grid.headings, *grid.rows, strict=True))[1:]
    return [max(map(canvas.measure, column)) + gap for column in columns]


def _draw_figures(
    canvas: Canvas, x: int, y: int, row: list[str], widths: list[int], role: str
) -> None:
    for text, width in zip(row[1:], widths, strict=True):
        canvas.write_right(x := x + width, y, text, role)


def _grid(canvas: Canvas, box: Box, grid: Grid) -> list[Row]:
    """Lay out a grid.

    The names give way to the figures, and the title stands over them if it fits.
    """
    names = [grid.title or grid.headings[0], *(row[0] for row in grid.rows)]
    wanted = max(_NAMES, *map(canvas.measure, names))
    widths = _figure_widths(canvas, grid, gap=2)
    if wanted + sum(widths) > box.width:
        widths = _figure_widths(canvas, grid, gap=1)
    first = min(wanted, box.width - sum(widths))
    title_fits = canvas.measure(grid.title) <= first

    def headings(y: int) -> None:
        over_names = grid.title if title_fits else ""
        role = "accent" if over_names else "faint"
        canvas.write(box.x, y, over_names or grid.headings[0], role, first, theirs=True)
        _draw_figures(canvas, box.x + first, y, grid.headings, widths, "faint")

    def row(number: int, y: int) -> None:
        role = "strong" if number == grid.you else "text"
        if number == grid.you:
            canvas.fill(Box(box.x, y, first + sum(widths), 1), "marked")
        canvas.write(box.x, y, grid.rows[number][0], role, first, theirs=True)
        _draw_figures(canvas, box.x + first, y, grid.rows[number], widths, role)

    def own_title(y: int) -> None:
        canvas.write(box.x, y, grid.title, "accent", box.width)

    figures = [partial(row, number) for number in range(len(grid.rows))]
    return [headings, *figures] if title_fits else [own_title, headings, *figures]
