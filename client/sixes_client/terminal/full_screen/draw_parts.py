"""Parts that several screens share: the bar of keys, the log, a message, a text box."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from sixes_client.core.scenes import Line, Scene
from sixes_client.terminal import wording
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.keyboard import TextBox
from sixes_client.text import phrases
from sixes_client.text.language import _

_KEYS = {"Enter": "enter", "Esc": "escape", "Tab": "tab", "←→": "right", "↑↓": "down"}
_ROLES = {"move": "faint", "chat": "chat", "notification": "faint"}
Row = Callable[[int], object]  # A row draws itself on the line that it is given.


def draw_keys(canvas: Canvas, keys: list[tuple[str, str]]) -> None:
    """Draw the keys on the window's last row. Where they do not all fit, the first are left out."""
    canvas.fill(box := canvas.whole.row(-1), "panel")
    box, gap = (box.inset(1), 3) if box.width > 60 else (box, 2)
    while sum(canvas.measure(f"{key} {does}") + gap for key, does in keys) - gap > box.width:
        keys = keys[1:]
    x = box.x
    for key, does in keys:
        end = canvas.write(canvas.write(x, box.y, key, "strong") + 1, box.y, does, "faint")
        canvas.targets[Box(x, box.y, end - x, 1)] = _KEYS.get(key, key)
        x = end + gap


def draw_log(canvas: Canvas, box: Box, lines: Iterable[Line]) -> None:
    """Draw the log. `lines` come newest first, and the newest ends up at the bottom."""
    y = box.bottom
    for line in lines:
        if line.kind == "result":  # It has a screen of its own.
            continue
        wrapped = canvas.wrap(line.text, box.width)
        if len(wrapped) > y - box.y and (y < box.bottom or line.kind != "chat"):
            break
        role = "text" if y == box.bottom and line.kind == "move" else _ROLES[line.kind]
        y -= min(len(wrapped), box.height)
        canvas.paragraph(Box(box.x, y, box.width, box.height), line.text, role, theirs=True)


def draw_message(canvas: Canvas, box: Box, text: str, role: str) -> Box:
    """Draw over the bottom of the box, and return what is left of it."""
    rows = min(box.height, len(canvas.wrap(text, box.width))) if text else 0
    space = Box(box.x, box.bottom - rows, box.width, rows)
    canvas.fill(space, canvas.rows[box.y][box.x].surface)
    canvas.paragraph(space, text, role)
    return box.shorter(rows)


def holdup_text(canvas: Canvas, scene: Scene) -> str:
    if scene.holdup is None or scene.holdup.retry_at is None:
        return wording.holdup(scene)
    canvas.stale_in(1)
    return f"{scene.holdup.text} {phrases.reconnecting(ceil(scene.holdup.retry_at - canvas.now))}"


def draw_turn_call(canvas: Canvas, row: Box, scene: Scene) -> None:
    """Light up a whole row for a turn that something covers, with the key that uncovers it."""
    call = f"▶ {_('Your turn')}"
    if scene.turn_ends_at is not None:
        left = max(0.0, scene.turn_ends_at - canvas.now)
        call += f" · {phrases.seconds(ceil(left))}"
        canvas.stale_in(left % 1 + 0.01 if left else 1)
    canvas.fill(row, "call")
    canvas.write(row.x + (row.width > 60), row.y, call, "strong")
    canvas.write_right(row.right - (row.width > 60), row.y, f"Tab: {_('your hand')}", "strong")
    canvas.targets[row] = "tab"


def draw_text_box(canvas: Canvas, box: Box, prompt: str, line: TextBox) -> None:
    x = canvas.write(box.x, box.y, f"{prompt} ", "accent")
    shown = "*" * len(line.text) if line.secret else line.text
    room = box.right - x - 1
    first = max(0, line.cursor_position - room)
    while canvas.measure(shown[first : line.cursor_position]) > room:
        first += 1
    canvas.write(x, box.y, shown[first:], room=room + 1, theirs=True)
    canvas.cursor = x + canvas.measure(shown[first : line.cursor_position]), box.y


def draw_notification(canvas: Canvas, box: Box, scene: Scene) -> Box:
    """Draw any notification over the bottom of the box, and return what is left of it."""
    if scene.notification is None:
        return box
    key = f"x {_('close')}"
    width = box.width - 2
    rows = min(canvas.height // 3, len(canvas.wrap(f"{scene.notification.text} {key}", width)))
    space = Box(box.x, max(box.y, box.bottom - rows), box.width, rows)
    canvas.fill(space, "marked")
    canvas.paragraph(space.inset(1), scene.notification.text, "strong", theirs=True)
    canvas.write_right(space.right - 1, space.bottom - 1, key, "faint")
    canvas.targets[space] = "x"
    return box.shorter(rows)


def message(canvas: Canvas, scene: Scene) -> tuple[str, str]:
    """Return what to say, and its role. An answer soon goes, so it may hide the status."""
    if scene.holdup and scene.holdup.alarm:
        return scene.holdup.text, "danger"
    return scene.status_message or holdup_text(canvas, scene), "warning"


@dataclass
class Scroll:
    """How far the player has scrolled through rows that do not all fit."""

    top: int = 0
    hidden: int = 0  # So many rows are below the last that is shown.

    def draw(self, canvas: Canvas, box: Box, rows: Sequence[Row]) -> int:
        """Draw what fits, and return the row after it."""
        height = box.height - (len(rows) > box.height)
        self.top = max(0, min(self.top, len(rows) - height))
        self.hidden = max(0, len(rows) - self.top - height)
        for y, row in enumerate(rows[self.top : self.top + height], box.y):
            row(y)
        if self.hidden:
            canvas.write(box.x, box.bottom - 1, "↓ " + _("more"), "accent")
        return min(box.bottom, box.y + len(rows))
