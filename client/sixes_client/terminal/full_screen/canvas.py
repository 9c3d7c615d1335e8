"""A grid of cells to draw on, with the places that answer to a click."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeVar

from prompt_toolkit.layout.screen import Char

from sixes_client.terminal.full_screen.styling import Styler, fitting, styled, wrapped

Row = dict[int, Char]  # by column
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


class Canvas:
    def __init__(self, width: int, height: int, styler: Styler, now: float) -> None:
        self.width, self.height, self.notation, self.now = width, height, styler.notation, now
        self._styler = styler
        self.rows: list[Row] = [{} for _ in range(height)]
        self.targets: list[tuple[Box, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None
        self.title, self.bells = "", 0
        self.stale_at = inf  # when it will need drawing again, though nothing happens
        self.cut: list[str] = []  # our own text that did not fit, which the tests forbid

    def measure(self, text: str) -> int:
        return len(styled(self._styler, text, "text"))

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return wrapped(self._styler, text, width)

    def fit(self, text: str, width: int) -> str:
        return fitting(self._styler, text, width)

    def write(
        self,
        x: int,
        y: int,
        text: str,
        role: str = "text",
        room: int = 1000,
        *,
        theirs: bool = False,
    ) -> int:
        """Returns the column after the text. Other people's text may end in an ellipsis."""
        found = styled(self._styler, text, role)
        room = max(0, min(room, self.width - x))
        if len(found) > room or not 0 <= y < self.height or x < 0:
            self.cut += [] if theirs else [text]
            if not 0 <= y < self.height or x < 0 or not room:
                return x
            kept = next(at for at in range(room - 1, -1, -1) if found[at].char)
            found = found[:kept] + styled(self._styler, "…", role)
        row = self.rows[y]
        if found:
            _part(row, x)
            _part(row, x + len(found))
        row.update(enumerate(found, x))
        return x + len(found)

    def write_right(self, right: int, y: int, text: str, role: str = "text") -> int:
        """Returns the column where the text starts."""
        self.write(x := right - self.measure(text), y, text, role)
        return x

    def paragraph(self, box: Box, text: str, role: str = "text", *, theirs: bool = False) -> int:
        """Returns the row after it."""
        lines = self.wrap(text, box.width) if text else ()
        if len(lines) > box.height and not theirs:
            self.cut.append(text)
        for row, line in enumerate(lines[: box.height]):
            if row == box.height - 1:  # Whatever has no row of its own ends in an ellipsis.
                line = " ".join(lines[row:])
            self.write(box.x, box.y + row, line, role, box.width, theirs=theirs)
        return box.y + min(len(lines), box.height)

    def stamp(self, draw: Callable[["Canvas", _Subject], None], subject: _Subject) -> None:
        """Draws on an empty part, from memory where any screen has drawn the same lately.

        `draw` only writes, and reads nothing but the subject and the canvas's size and notation.
        """
        rows, cut = _drawn(self.width, self.height, self._styler, draw, subject)
        for y, cells in rows:
            self.rows[y].update(cells)
        self.cut += cut

    def clear(self, box: Box) -> None:
        for row in self.rows[box.y : box.bottom]:
            _part(row, box.x)
            _part(row, box.right)
            for x in range(box.x, box.right):
                row.pop(x, None)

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
    """The columns of the grapheme that this one belongs to."""
    start, end = x, x + 1
    while start in row and not row[start].char:
        start -= 1
    while end in row and not row[end].char:
        end += 1
    return range(start, end)


def _part(row: Row, x: int) -> None:
    """Removes a grapheme that lies across this edge, since part of one cannot be shown."""
    if x in row and not row[x].char:
        for column in cells_of(row, x):
            del row[column]


@lru_cache(maxsize=1024)
def _drawn(
    width: int,
    height: int,
    styler: Styler,
    draw: Callable[[Canvas, _Subject], None],
    subject: _Subject,
) -> tuple[list[tuple[int, Row]], list[str]]:
    draw(blank := Canvas(width, height, styler, 0), subject)
    return [(y, row) for y, row in enumerate(blank.rows) if row], blank.cut
