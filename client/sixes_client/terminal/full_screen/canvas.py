"""A grid of styled cells to draw on, with the places that answer to a click.

Drawing on our own canvas gives an exact layout at any size, and tests that need no terminal. A
frame repeats most of the last one, so styled text and drawn cards are remembered and shared. The
gateway's one thread can then serve hundreds of screens.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf
from typing import Any, Concatenate, NamedTuple, ParamSpec

from wcwidth import iter_graphemes, wcswidth

from sixes_client.core.intents import Intent
from sixes_client.core.scenes import Scene
from sixes_client.terminal.full_screen import palette
from sixes_client.text.notation import A_MARK, MARKED, Notation
from sixes_protocol.cards import suit_of
from sixes_protocol.text import printable


class Cell(NamedTuple):
    char: str  # A grapheme stands in the first of its cells, and the others are empty.
    style: str
    surface: str


_cell = lru_cache(maxsize=16384)(Cell)


@dataclass(eq=False)
class Styler:
    """The styles for one set of settings. All who have those share it, as a quick key to caches."""

    notation: Notation
    scheme: palette.Scheme


styler_for = cache(Styler)


@cache
def blank(styler: Styler, surface: str) -> Cell:
    return _cell(" ", palette.style(styler.scheme, "text", surface), surface)


@lru_cache(maxsize=8192)
def styled(
    styler: Styler, text: str, role: str = "text", surface: str = "page"
) -> tuple[Cell, ...]:
    found: list[Cell] = []
    for part in A_MARK.split(styler.notation.spell(text)):
        card = MARKED.get(part)
        style = palette.style(styler.scheme, suit_of(card) if card else role, surface)
        for grapheme in iter_graphemes(styler.notation.label(card) if card else printable(part)):
            if grapheme == " ":
                found.append(blank(styler, surface))
            elif width := wcswidth(grapheme):
                found.append(_cell(grapheme, style, surface))
                found += [_cell("", style, surface)] * (width - 1)
    return tuple(found)


def _fitting(styler: Styler, text: str, width: int) -> str:
    """Return as much of the text as takes `width` cells or fewer."""
    end = 0
    for grapheme in iter_graphemes(text):
        if (width := width - len(styled(styler, grapheme))) < 0:
            break
        end += len(grapheme)
    return text[:end]


@lru_cache(maxsize=2048)
def wrapped(styler: Styler, text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    line = None
    used = 0
    for word in styler.notation.spell(text).split(" "):
        size = len(styled(styler, word))
        if line is not None and used + 1 + size <= width:
            line = f"{line} {word}"
            used = used + 1 + size
            continue
        lines += [] if line is None else [line]
        while size > width and len(part := _fitting(styler, word, width) or word[:1]) < len(word):
            lines.append(part)
            word = word[len(part) :]
        line = word
        used = len(styled(styler, word))
    return (*lines, line or "")


Row = list[Cell]
_Subject = ParamSpec("_Subject")
SMALLEST, USUAL = (40, 16), (80, 23)  # tmux keeps one row of 24 for itself.


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Box":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)

    def below(self, y: int) -> "Box":
        return Box(self.x, y, self.width, self.bottom - y)

    def shorter(self, rows: int) -> "Box":
        return self._replace(height=self.height - rows)

    def row(self, number: int) -> "Box":
        """Return one row, counted from the top or, if negative, from the bottom."""
        return Box(self.x, self.y + number % self.height, self.width, 1)


class Canvas:
    """The cells of one frame. Text takes the surface that it is written on."""

    def __init__(self, width: int, height: int, styler: Styler, now: float) -> None:
        self.width = width
        self.height = height
        self.notation = styler.notation
        self.now = now
        self.whole = Box(0, 0, width, height)
        self.small = width < USUAL[0] or height < USUAL[1]
        self.styler = styler
        self.rows: list[Row] = [[blank(styler, "page")] * width for _ in range(height)]
        self.targets: dict[Box, Intent | str] = {}  # A click there means that, or that key.
        self.cursor: tuple[int, int] | None = None
        self.scene: Scene | None = None  # It has the title, the bell and the clipboard.
        self.stale_at = inf  # It needs drawing again at this time, even if nothing happens.
        self.cut: list[str] = []  # This is our own text that did not fit, which the tests forbid.

    def measure(self, text: str) -> int:
        return len(styled(self.styler, text))

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return wrapped(self.styler, text, width)

    def shorten(self, text: str, width: int) -> str:
        """Cut other people's text to a width, and end it in an ellipsis if it did not fit."""
        if self.measure(text) <= width:
            return text
        return _fitting(self.styler, text, width - 1).rstrip() + "…"

    def fill(self, box: Box, surface: str) -> None:
        cells = [blank(self.styler, surface)] * box.width
        for y in range(box.y, box.bottom):
            self.put(box.x, y, cells)

    def write(
        self,
        x: int,
        y: int,
        text: str,
        role: str = "text",
        room: int = 1000,
        *,
        theirs: bool = False,
        on: str = "",
    ) -> int:
        """Write text, and return the column after it. Other people's may end in an ellipsis."""
        room = min(room, self.width - x) if x >= 0 and 0 <= y < self.height else 0
        if room <= 0:
            self.cut += [] if theirs or not text else [text]
            return x
        surface = on or self.rows[y][x].surface
        found = styled(self.styler, text, role, surface)
        if len(found) > room:
            self.cut += [] if theirs else [text]
            kept = next(at for at in range(room - 1, -1, -1) if found[at].char)
            found = found[:kept] + styled(self.styler, "…", role, surface)
        self.put(x, y, found)
        return x + len(found)

    def write_right(self, right: int, y: int, text: str, role: str = "text") -> int:
        """Write text that ends at a column, and return the column where it starts."""
        self.write(x := right - self.measure(text), y, text, role)
        return x

    def write_centred(
        self, row: Box, text: str, role: str = "text", *, theirs: bool = False
    ) -> None:
        margin = max(0, row.width - self.measure(text)) // 2
        self.write(row.x + margin, row.y, text, role, row.width, theirs=theirs)

    def paragraph(self, box: Box, text: str, role: str = "text", *, theirs: bool = False) -> int:
        """Wrap text into a box, and return the row after it."""
        lines = self.wrap(text, box.width) if text else ()
        if len(lines) > box.height and not theirs:
            self.cut.append(text)
        for row, line in enumerate(lines[: box.height]):
            if row == box.height - 1:  # Whatever has no row of its own ends in an ellipsis.
                line = " ".join(lines[row:])
            self.write(box.x, box.y + row, line, role, box.width, theirs=theirs)
        return box.y + min(len(lines), box.height)

    def put(self, x: int, y: int, cells: Row | tuple[Cell, ...]) -> None:
        if not (0 <= y < self.height and 0 <= x < self.width and cells):
            return
        row = self.rows[y]
        end = min(self.width, x + len(cells))
        for edge in (x, end):  # Part of a grapheme cannot be shown, so one across an edge goes.
            if edge < self.width and not row[edge].char:
                for column in cells_of(row, edge):
                    row[column] = blank(self.styler, row[column].surface)
        row[x:end] = cells[: end - x]

    def target_at(self, x: int, y: int) -> Intent | str | None:
        hits = [box for box in self.targets if box.x <= x < box.right and box.y <= y < box.bottom]
        return self.targets[hits[-1]] if hits else None

    def stale_in(self, seconds: float) -> None:
        self.stale_at = min(self.stale_at, self.now + seconds)


def cells_of(row: Row, x: int) -> range:
    """Return the columns of the grapheme that this cell belongs to."""
    start = x
    end = x + 1
    while not row[start].char:
        start -= 1
    while end < len(row) and not row[end].char:
        end += 1
    return range(start, end)


def stamp(
    draw: Callable[Concatenate[Canvas, _Subject], None],
) -> Callable[Concatenate[Canvas, Box, _Subject], None]:
    """Make a drawing that covers a box. It comes from memory if any screen has made it lately.

    `draw` gets a canvas of the box's size, and reads nothing but its arguments.
    """

    @lru_cache(maxsize=512)
    def drawn(width: int, height: int, styler: Styler, *args: Any, **named: Any) -> Canvas:
        draw(canvas := Canvas(width, height, styler, 0), *args, **named)
        return canvas

    def cover(canvas: Canvas, box: Box, /, *args: Any, **named: Any) -> None:
        drawing = drawn(box.width, box.height, canvas.styler, *args, **named)
        for y, row in enumerate(drawing.rows, box.y):
            canvas.put(box.x, y, row)
        canvas.cut += drawing.cut

    return cover
