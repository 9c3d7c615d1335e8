"""A page on the full screen: drawing it, and moving about in it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from prompt_toolkit.buffer import Buffer

from sixes_client.core.intents import Answer, Intent
from sixes_client.core.scenes import Chairs, Chart, Choice, Controls, Grid, Page, PageLine, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_parts import Row, Scroll, draw_text_box
from sixes_client.terminal.keyboard import TextBox
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol.cards import SUITS

_SCROLLS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_SIDEWAYS = {"left": -1, "right": 1}
_LETTERS = {"k": -1, "j": 1}
_SHORTCUTS = {  # These are the keys of buttons, by name.
    "rematch": "r", "ready": "y", "seat": "j", "options": "o", "tournament": "t", "turns": "k",
    "next": "n", "watch": "w", "review": "v", "figures": "f", "leave": "l",
    "controls": "c", "save": "s",
}  # fmt: skip
_BARS = " ▁▂▃▄▅▆▇█"
_CHART_ROWS = 4
_NAMES = 14  # A grid gives names at least this many columns, if it can.


class PageWidget:
    """What stays from one drawing of a page to the next."""

    def __init__(self, page: Page, on_edit: Callable[[Buffer], None]) -> None:
        self.entry: TextBox | None = None
        if asked := page.question:
            self.entry = TextBox(asked.longest, asked.start, secret=asked.secret, on_edit=on_edit)
        self._index = -1 if page.selected is None else page.selected
        self._label = ""
        self.scroll = Scroll()
        self._follow = True
        self._is_scrolled_away = False

    def selected(self, page: Page) -> Choice | None:
        """Return the choice under the cursor, which stays with its choice if the list changes."""
        labels = [choice.label for choice in page.choices]
        if self._label in labels and labels[min(self._index, len(labels) - 1)] != self._label:
            self._index = labels.index(self._label)
        self._index = min(self._index, len(labels) - 1) if labels else self._index
        if not labels or self._index < 0:
            return None
        self._label = labels[self._index]
        return page.choices[self._index]

    def point_at(self, page: Page, clicked: Intent) -> None:
        self._label = next((it.label for it in page.choices if it.intent == clicked), self._label)

    def press(self, page: Page, key: str) -> Intent | None:
        choice = self.selected(page)
        # A podium's buttons lie side by side, and have letters of their own.
        steps = _SCROLLS | {"tab": 1} | (_SIDEWAYS if page.podium else _LETTERS)
        if key == "escape":
            return page.back
        if self.entry and page.question:
            return Answer(page.question.name, self.entry.text) if key == "enter" else None
        if key in ("enter", "left", "right") and self._is_scrolled_away:
            self._follow = True  # The choice comes back into sight before a key acts on it.
        elif key == "enter" and choice:
            return choice.intent
        elif key == "enter" and not page.choices and page.kind == "plain":
            return page.back
        elif page.podium and key in _SCROLLS and (self.scroll.top or self.scroll.hidden):
            self.scroll.top = max(0, self.scroll.top + _SCROLLS[key])
        elif key in steps:
            self._move(page, steps[key])
        elif key in _SIDEWAYS and choice and choice.steps:
            return choice.steps[key == "right"]
        elif page.podium:
            return next((it.intent for it in page.choices if _SHORTCUTS[it.name] == key), None)
        return None

    def _move(self, page: Page, step: int) -> None:
        count = len(page.choices)
        at_edge = not count or not 0 <= self._index + step < count
        can_scroll = self.scroll.top > 0 if step < 0 else self.scroll.hidden > 0
        if can_scroll and (at_edge or abs(step) > 1):
            self.scroll.top = max(0, self.scroll.top + step)
            self._follow = False
        elif count:
            self._index = (self._index + step) % count
            self._label = ""
            self._follow = True

    def keys(self, page: Page) -> list[tuple[str, str]]:
        choice = self.selected(page)
        keys = []
        if len(page.choices) > 1 or self.scroll.hidden or self.scroll.top:
            keys.append(("↑↓", _("move")))
        if choice and choice.steps:
            keys.append(("←→", _("change")))
        if choice or page.question:
            keys.append(("Enter", _("choose") if choice else _("done")))
        return keys

    def height(self, canvas: Canvas, width: int, page: Page) -> int:
        return len(self._rows(canvas, Box(0, 0, width, 0), page, titled=False, explained=True)[0])

    def _rows(
        self, canvas: Canvas, box: Box, page: Page, *, titled: bool, explained: bool
    ) -> tuple[list[Row], range]:
        """Return them, and the numbers of those that show the selected choice or the text box.

        The selected choice always has the line about it, and the others have theirs if `explained`.
        """
        rows: list[Row] = [partial(_title, canvas, box, page)] if titled else []
        rows += rows_of(canvas, box, page.lines)
        if page.lines and (page.choices or page.question):
            rows.append(blank)
        current = self.selected(page)
        focus = range(len(rows), len(rows) + 1)
        column = max((canvas.measure(each.label) for each in page.choices if each.value), default=0)
        indented = Box(box.x + 4, box.y, box.width - 4, box.height)
        for choice in page.choices:
            first = len(rows)
            rows.append(partial(_draw_choice, canvas, box, choice, choice is current, column))
            if choice.about and (explained or choice is current):
                rows += rows_of(canvas, indented, [Text(choice.about, "faint")])
            if choice is current:
                focus = range(first, len(rows))
        if entry := self.entry:
            rows.append(lambda y: draw_text_box(canvas, Box(box.x, y, box.width, 1), "›", entry))
        if page.after:
            if page.after[0].text:
                rows.append(blank)
            rows += rows_of(canvas, box, page.after)
        return rows, focus

    def draw(self, canvas: Canvas, box: Box, page: Page, *, titled: bool) -> int:
        """Draw the page, and return the row after it."""
        rows, focus = self._rows(canvas, box, page, titled=titled, explained=True)
        if len(rows) > box.height and any(choice.about for choice in page.choices):
            rows, focus = self._rows(canvas, box, page, titled=titled, explained=False)
        if len(rows) > box.height and page.choices:  # Gaps go before a choice does.
            gaps = rows[: focus.start].count(blank)
            focus = range(focus.start - gaps, focus.stop - gaps)
            rows = [row for row in rows if row is not blank]
        height = box.height - (len(rows) > box.height)
        if self.entry or (self._follow and self.selected(page)):
            self.scroll.top = min(focus.start, max(self.scroll.top, focus.stop - height))
        end = self.scroll.draw(canvas, box, rows)
        in_sight = self.scroll.top <= focus.start < self.scroll.top + height
        self._is_scrolled_away = not (in_sight or self._follow) and bool(self.selected(page))
        return end

    def draw_buttons(self, canvas: Canvas, box: Box, page: Page) -> Box:
        """Draw the choices side by side at the bottom of the box, and return what is left of it."""
        current = self.selected(page)
        x = box.x
        rows = list[list[tuple[int, Choice]]]([[]])
        for choice in page.choices:
            width = canvas.measure(choice.label) + 5
            if x + width > box.right:
                x = box.x
                rows.append([])
            rows[-1].append((x, choice))
            x += width + 1 + (box.width > 90)
        for y, row in enumerate(rows, box.bottom - len(rows)):
            for x, choice in row:
                end = canvas.write(x, y, f" {_SHORTCUTS[choice.name]} ", "strong", on="face")
                surface = "call" if choice is current else "panel"
                end = canvas.write(end, y, f" {choice.label} ", "strong", on=surface)
                canvas.targets[Box(x, y, end - x, 1)] = choice.intent
        return box.shorter(len(rows))


def _draw_choice(canvas: Canvas, box: Box, choice: Choice, on: bool, column: int, y: int) -> None:
    theirs = choice.theirs
    canvas.targets[row := Box(box.x, y, box.width, 1)] = choice.intent
    if on:
        canvas.fill(row, "call")
    label = f"{'▶' if on else ' '} {choice.label} "
    x = canvas.write(box.x, y, label, "strong" if on else "text", box.width, theirs=theirs)
    if choice.value:
        value = f"‹ {choice.value} ›" if on and choice.steps else f"  {choice.value}"
        furthest = box.width // 2 if theirs else box.width - canvas.measure(choice.value) - 4
        x = max(x, box.x + min(column + 4, furthest))
        canvas.write(x, y, value, "faint" if theirs else "accent", box.right - x, theirs=theirs)


def rows_of(canvas: Canvas, box: Box, lines: Iterable[PageLine]) -> list[Row]:
    kinds: dict[type, Callable[[Canvas, Box, Any], list[Row]]]
    kinds = {Text: _text, Grid: _grid, Chart: _chart, Chairs: _chairs, Controls: _controls}
    return [row for line in lines for row in kinds[type(line)](canvas, box, line)]


def blank(y: int) -> None:
    pass


def _title(canvas: Canvas, box: Box, page: Page, y: int) -> None:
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
