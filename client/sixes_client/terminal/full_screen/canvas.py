"""A grid of cells to draw on, with the places that answer to a click.

Drawing on our own canvas gives an exact layout at any size, and tests that need no terminal. Drawn
cards are shared, so that the gateway's one thread can serve hundreds of screens.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeVar

from sixes_client.terminal.full_screen.styling import Cell, Styler, blank, fitting, styled, wrapped

Row = list[Cell]
_Subject = TypeVar("_Subject", bound=Hashable)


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
        self._styler = styler
        self.rows: list[Row] = [[blank(styler, "page")] * width for _ in range(height)]
        self.targets: list[tuple[Box, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None
        self.title = ""
        self.takes_mouse = True
        self.bells = 0
        self.clipboard = ""
        self.copies = 0
        self.stale_at = inf  # It needs drawing again at this time, even if nothing happens.
        self.cut: list[str] = []  # This is our own text that did not fit, which the tests forbid.

    def measure(self, text: str) -> int:
        return len(styled(self._styler, text))

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return wrapped(self._styler, text, width)

    def shorten(self, text: str, width: int) -> str:
        """Cut other people's text to a width, and end it in an ellipsis if it did not fit."""
        if self.measure(text) <= width:
            return text
        return fitting(self._styler, text, width - 1).rstrip() + "…"

    def fill(self, box: Box, surface: str) -> None:
        cells = [blank(self._styler, surface)] * box.width
        for y in range(box.y, box.bottom):
            self._put(box.x, y, cells)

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
        """Write some text, and return the column after it.

        Other people's may end in an ellipsis.
        """
        room = min(room, self.width - x) if x >= 0 and 0 <= y < self.height else 0
        if room <= 0:
            self.cut += [] if theirs or not text else [text]
            return x
        surface = on or self.rows[y][x].surface
        found = styled(self._styler, text, role, surface)
        if len(found) > room:
            self.cut += [] if theirs else [text]
            kept = next(at for at in range(room - 1, -1, -1) if found[at].char)
            found = found[:kept] + styled(self._styler, "…", role, surface)
        self._put(x, y, found)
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

    def stamp(
        self, box: Box, draw: Callable[["Canvas", _Subject], None], subject: _Subject
    ) -> None:
        """Cover a box with a drawing. It comes from memory if any screen has made the same lately.

        `draw` gets a canvas of the box's size, and reads nothing but that and the subject.
        """
        drawn = _drawn(box.width, box.height, self._styler, draw, subject)
        for y, row in enumerate(drawn.rows, box.y):
            self._put(box.x, y, row)
        self.cut += drawn.cut

    def _put(self, x: int, y: int, cells: Row | tuple[Cell, ...]) -> None:
        if not (0 <= y < self.height and 0 <= x < self.width and cells):
            return
        row = self.rows[y]
        end = min(self.width, x + len(cells))
        for edge in (x, end):  # Part of a grapheme cannot be shown, so one across an edge goes.
            if edge < self.width and not row[edge].char:
                for column in cells_of(row, edge):
                    row[column] = blank(self._styler, row[column].surface)
        row[x:end] = cells[: end - x]

    def on_click(self, box: Box, act: Callable[[], object]) -> None:
        self.targets.append((box, act))

    def target_at(self, x: int, y: int) -> Callable[[], object] | None:
        hits = (
            act
            for box, act in self.targets[::-1]
            if box.x <= x < box.right and box.y <= y < box.bottom
        )
        return next(hits, None)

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


@lru_cache(maxsize=1024)
def _drawn(
    width: int,
    height: int,
    styler: Styler,
    draw: Callable[[Canvas, _Subject], None],
    subject: _Subject,
) -> Canvas:
    draw(canvas := Canvas(width, height, styler, 0), subject)
    return canvas
