"""A grid of cells to draw on, with the places that answer to a click."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from prompt_toolkit.layout.screen import Char

from sixes_client.play.look import A_MARK, MARKED, Look
from sixes_protocol.cards import suit_of
from sixes_protocol.text import cells, clip, printable

_cell = lru_cache(maxsize=8192)(Char)


@dataclass(frozen=True)
class Box:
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


@lru_cache(maxsize=4096)
def _cells(look: Look, text: str, style: str, suits: tuple[str, ...]) -> tuple[Char, ...]:
    """A wide character takes two cells, and an accent shares its letter's."""
    found: list[Char] = []
    for part in A_MARK.split(look.spell(text)):
        ink = style
        if card := MARKED.get(part):
            part = look.label(card)
            if "reverse" not in style:
                ink = f"{suits['DHSC'.index(suit_of(card))]} {'bold' * ('bold' in style)}"
        for character in printable(part):
            width = cells(character)
            if width:
                found += [_cell(character, ink), _cell("", ink)][:width]
            elif found:
                last = -1 if found[-1].char else -2
                found[last] = _cell(found[last].char + character, ink)
    return tuple(found)


@lru_cache(maxsize=2048)
def _wrap(look: Look, text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    line = None
    for word in look.spell(text).split(" "):
        if line is not None and look.width(f"{line} {word}") <= width:
            line += f" {word}"
            continue
        lines += [] if line is None else [line]
        while look.width(word) > width:
            lines.append(clip(word, width) or word[0])
            word = word[len(lines[-1]) :]
        line = word
    return (*lines, line or "")


class Canvas:
    def __init__(self, width: int, height: int, look: Look, theme: dict[str, str], now: float):
        self.width, self.height, self.look, self.now = width, height, look, now
        self._theme, self._styles = theme, dict(theme)
        self._suits = tuple(theme[suit] for suit in "DHSC")
        self.rows: list[dict[int, Char]] = [{} for _ in range(height)]
        self.targets: list[tuple[Box, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None
        self.stale_at = inf  # when it will need drawing again, though nothing happens
        self.cut: list[str] = []  # our own text that did not fit, which the tests forbid

    def measure(self, text: str) -> int:
        return len(_cells(self.look, text, "", self._suits))

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return _wrap(self.look, text, width)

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
        if (style := self._styles.get(role)) is None:
            style = self._styles[role] = " ".join(self._theme[each] for each in role.split())
        found = _cells(self.look, text, style, self._suits)
        room = max(0, min(room, self.width - x))
        if len(found) > room or not 0 <= y < self.height or x < 0:
            self.cut += [] if theirs else [text]
            if not 0 <= y < self.height or x < 0 or not room:
                return x
            kept = room - 1 if found[room - 1].char else room - 2
            found = found[:kept] + _cells(self.look, "…", style, self._suits)
        row = self.rows[y]
        if found:
            # Half of a wide character that is written over would shift the rest of the line.
            if x in row and not row[x].char:
                del row[x - 1]
            if (after := x + len(found)) in row and not row[after].char:
                del row[after]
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

    def clear(self, box: Box) -> None:
        for row in self.rows[box.y : box.bottom]:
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
