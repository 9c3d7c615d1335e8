"""A page on the full screen: drawing it, and moving about in it."""

from collections.abc import Callable
from functools import partial

from sixes_client.language import _
from sixes_client.pages.page import Choice, Grid, Page, Text
from sixes_client.screens.canvas import Box, Canvas
from sixes_client.screens.cards import draw_card
from sixes_client.screens.entry import Entry

Row = Callable[[int], object]  # draws itself on the given line


class PageView:
    """What stays from one drawing of a page to the next."""

    def __init__(self, page: Page) -> None:
        question = page.question
        self.entry = (
            Entry(question.longest, question.start, secret=question.secret) if question else None
        )
        # On the final screen nothing is chosen at first: Enter is still being pressed.
        self._index = -1 if page.name == "final" else page.selected
        self._label = ""
        self._top, self._follow = 0, True
        self._hidden = 0

    def selected(self, page: Page) -> Choice | None:
        """A list may change under the cursor; the cursor stays with its choice."""
        labels = [choice.label for choice in page.choices]
        if self._label in labels and labels[min(self._index, len(labels) - 1)] != self._label:
            self._index = labels.index(self._label)
        self._index = min(self._index, len(labels) - 1) if labels else self._index
        if not labels or self._index < 0:
            return None
        self._label = labels[self._index]
        return page.choices[self._index]

    def press(self, page: Page, key: str) -> None:
        choice = self.selected(page)
        steps = {"up": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
        if page.name == "final":
            steps |= {"left": -1, "right": 1}
        if key == "escape":
            page.back()
        elif self.entry and page.question:
            if key == "enter":
                page.question.answer(self.entry.text)
            self.entry.press(key)
        elif key == "enter":
            if choice:
                choice.act()
            elif not page.choices and not page.chat:
                page.back()
        elif key in steps:
            self._move(page, steps[key])
        elif key in ("left", "right") and choice and choice.step:
            choice.step(1 if key == "right" else -1)
        elif keyed := next((each for each in page.choices if each.key == key.lower()), None):
            keyed.act()

    def _move(self, page: Page, step: int) -> None:
        count = len(page.choices)
        at_edge = not count or not 0 <= self._index + step < count
        can_scroll = self._top > 0 if step < 0 else self._hidden > 0
        if can_scroll and (at_edge or abs(step) > 1):
            self._top, self._follow = max(0, self._top + step), False
        elif count:
            self._index, self._label, self._follow = (self._index + step) % count, "", True

    def keys(self, page: Page) -> list[tuple[str, str]]:
        choice, keys = self.selected(page), []
        if len(page.choices) > 1 or self._hidden or self._top:
            keys.append(("↑↓", _("move")))
        if choice and choice.step:
            keys.append(("←→", _("change")))
        if choice or page.question:
            keys.append(("Enter", _("choose") if choice else _("done")))
        return keys

    def draw(self, canvas: Canvas, box: Box, page: Page) -> int:
        """Returns the row after the page."""
        rows = _title(canvas, box, page)
        for line in page.lines:
            rows += _grid(canvas, box, line) if isinstance(line, Grid) else _text(canvas, box, line)
        rows += [_blank] * bool(page.lines and (page.choices or page.question))
        current, first_choice = self.selected(page), len(rows)
        column = max((canvas.measure(each.label) for each in page.choices if each.value), default=0)
        for number, choice in enumerate(page.choices):
            rows.append(
                partial(self._choice, canvas, box, choice, number, choice is current, column)
            )
        if entry := self.entry:
            rows.append(lambda y: entry.draw(canvas, Box(box.x, y, box.width, 1), "›"))
        if page.after:
            rows += [_blank] * bool(page.after[0].text)
            rows += [row for line in page.after for row in _text(canvas, box, line)]
        if len(rows) > box.height and page.choices:  # Gaps go before a choice does.
            first_choice -= rows[:first_choice].count(_blank)
            rows = [row for row in rows if row is not _blank]
        height = box.height - (len(rows) > box.height)
        if self.entry or (self._follow and current):
            focus = first_choice + (0 if self.entry else self._index)
            self._top = max(min(self._top, focus), focus - height + 1)
        self._top = max(0, min(self._top, len(rows) - height))
        self._hidden = max(0, len(rows) - self._top - height)
        for y, row in enumerate(rows[self._top : self._top + height], box.y):
            row(y)
        if self._hidden:
            canvas.write(box.x, box.bottom - 1, "↓ " + _("more"), "accent")
        return min(box.bottom, box.y + len(rows))

    def _choice(
        self,
        canvas: Canvas,
        box: Box,
        choice: Choice,
        number: int,
        chosen: bool,
        column: int,
        y: int,
    ) -> None:
        def click() -> None:
            self._index, self._label = number, ""
            choice.act()

        canvas.on_click(Box(box.x, y, box.width, 1), click)
        label = f"{'▶' if chosen else ' '} {choice.label} "
        x = canvas.write(
            box.x, y, label, "chosen" if chosen else "text", box.width, theirs=choice.theirs
        )
        if choice.value:
            value = f"‹ {choice.value} ›" if chosen and choice.step else f"  {choice.value}"
            aligned = box.x + column + 4
            if choice.theirs:
                aligned = min(aligned, box.x + box.width // 2)
            elif aligned + canvas.measure(choice.value) + 4 > box.right:
                aligned = box.right - canvas.measure(choice.value) - 4
            x = max(x, aligned)
            canvas.write(
                x,
                y,
                value,
                "faint" if choice.theirs else "accent",
                box.right - x,
                theirs=choice.theirs,
            )

    def draw_buttons(self, canvas: Canvas, box: Box, page: Page) -> int:
        """The choices side by side, at the bottom of the box. Returns the first row they take."""
        current, x, rows = self.selected(page), box.x, list[list[tuple[int, Choice]]]([[]])
        for choice in page.choices:
            width = canvas.measure(choice.label) + 4
            if x + width > box.right:
                x = box.x
                rows.append([])
            rows[-1].append((x, choice))
            x += width + 1 + (box.width > 60)
        for y, row in enumerate(rows, box.bottom - len(rows)):
            for x, choice in row:
                end = canvas.write(x, y, f" {choice.key} ", "accent chosen")
                end = canvas.write(
                    end, y, f" {choice.label}", "chosen" if choice is current else "strong"
                )
                canvas.on_click(Box(x, y, end - x, 1), choice.act)
        return box.bottom - len(rows)


def _blank(y: int) -> None:
    pass


def _title(canvas: Canvas, box: Box, page: Page) -> list[Row]:
    def title(y: int, x: int = box.x) -> None:
        canvas.write(x, y, page.title, "accent", box.right - x)

    def sixes(y: int) -> None:
        for place, suit in enumerate("DHSC"):
            draw_card(canvas, box.x + 5 * place, y, f"6{suit}")
        canvas.write(box.x + 22, y + 1, " ".join(page.title.upper()), "accent")

    if page.name == "home" and box.height >= 20:
        return [sixes, _blank, _blank]
    return [title] if box.height < 16 or page.name == "home" else [title, _blank]


def _text(canvas: Canvas, box: Box, line: Text) -> list[Row]:
    if not line.text:
        return [_blank]
    x = box.x + (2 if line.tone == "command" and box.width > 50 else 0)
    parts = (line.text,) if line.tone == "row" else canvas.wrap(line.text, box.right - x)

    def row(part: str, y: int) -> None:
        canvas.write(x, y, part, line.tone, box.right - x, theirs=line.tone == "row")

    return [partial(row, part) for part in parts]


def _grid(canvas: Canvas, box: Box, grid: Grid) -> list[Row]:
    """The first column gives way, and the others are figures."""
    widths = [
        max(map(canvas.measure, column)) + 1 + (box.width > 50)
        for column in zip(grid.headings, *grid.rows, strict=True)
    ]
    widths[0] = min(widths[0], box.width - sum(widths[1:]))

    def row(texts: list[str], role: str, y: int) -> None:
        canvas.write(box.x, y, texts[0], role, widths[0], theirs=True)
        for column, text in enumerate(texts[1:], start=2):
            canvas.write_right(box.x + sum(widths[:column]), y, text, role)

    return [
        partial(row, grid.headings, "faint"),
        *(partial(row, each, "text") for each in grid.rows),
    ]
