"""A page on the full screen: drawing it, and moving about in it."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.buffer import Buffer

from sixes_client.core.intents import Answer, Intent
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_parts import draw_text_box
from sixes_client.terminal.full_screen.page_rows import Row, blank, rows_of, title
from sixes_client.terminal.text_box import TextBox
from sixes_client.text.language import _

_SCROLLS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_SIDEWAYS = {"left": -1, "right": 1}
_LETTERS = {"k": -1, "j": 1}
_SHORTCUTS = {  # These are the keys of buttons, by name.
    "rematch": "r", "ready": "y", "seat": "j", "options": "o", "tournament": "t", "turns": "k",
    "next": "n", "watch": "w", "review": "v", "figures": "f", "leave": "l",
    "controls": "c", "save": "s",
}  # fmt: skip


class PageWidget:
    """What stays from one drawing of a page to the next."""

    def __init__(self, page: Page, on_edit: Callable[[Buffer], None]) -> None:
        self.entry: TextBox | None = None
        if asked := page.question:
            self.entry = TextBox(asked.longest, asked.start, secret=asked.secret, on_edit=on_edit)
        self._index = -1 if page.selected is None else page.selected
        self._label = ""
        self._top = 0
        self._follow = True
        self._hidden = 0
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
        elif page.podium and key in _SCROLLS and (self._top or self._hidden):
            self._top = max(0, self._top + _SCROLLS[key])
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
        can_scroll = self._top > 0 if step < 0 else self._hidden > 0
        if can_scroll and (at_edge or abs(step) > 1):
            self._top = max(0, self._top + step)
            self._follow = False
        elif count:
            self._index = (self._index + step) % count
            self._label = ""
            self._follow = True

    def keys(self, page: Page) -> list[tuple[str, str]]:
        choice = self.selected(page)
        keys = []
        if len(page.choices) > 1 or self._hidden or self._top:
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
        rows: list[Row] = [partial(title, canvas, box, page)] if titled else []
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
            self._top = min(focus.start, max(self._top, focus.stop - height))
        end = self.draw_scrolled(canvas, box, rows)
        in_sight = self._top <= focus.start < self._top + height
        self._is_scrolled_away = not (in_sight or self._follow) and bool(self.selected(page))
        return end

    def draw_scrolled(self, canvas: Canvas, box: Box, rows: list[Row]) -> int:
        """Draw what fits, from where the player has scrolled to. Return the row after it."""
        height = box.height - (len(rows) > box.height)
        self._top = max(0, min(self._top, len(rows) - height))
        self._hidden = max(0, len(rows) - self._top - height)
        for y, row in enumerate(rows[self._top : self._top + height], box.y):
            row(y)
        if self._hidden:
            canvas.write(box.x, box.bottom - 1, "↓ " + _("more"), "accent")
        return min(box.bottom, box.y + len(rows))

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
