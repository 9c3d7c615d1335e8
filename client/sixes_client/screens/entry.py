"""A line of typed text. It has no editor, history or repeat count, so no key can reach the host."""

from sixes_client.screens.canvas import Box, Canvas
from sixes_protocol.text import printable


class Entry:
    def __init__(self, longest: int, text: str = "", *, secret: bool = False) -> None:
        self._longest, self._secret = longest, secret
        self.text, self._at = text, len(text)

    def insert(self, typed: str) -> None:
        room = self._longest - len(self.text)
        # The space lets an accent typed by itself through, to join the letter before it.
        typed = printable(f" {typed[: 4 * self._longest]}")[1 : room + 1]
        self.text = self.text[: self._at] + typed + self.text[self._at :]
        self._at += len(typed)

    def press(self, key: str) -> None:
        text, at = self.text, self._at
        places = {
            "left": max(0, at - 1),
            "right": min(len(text), at + 1),
            "home": 0,
            "end": len(text),
        }
        if len(key) == 1:
            self.insert(key)
        elif key in places:
            self._at = places[key]
        elif key == "backspace" and at:
            self.text, self._at = text[: at - 1] + text[at:], at - 1
        elif key == "delete":
            self.text = text[:at] + text[at + 1 :]
        elif key == "c-u":
            self.text, self._at = text[at:], 0

    def draw(self, canvas: Canvas, box: Box, prompt: str) -> None:
        x = canvas.write(box.x, box.y, f"{prompt} ", "accent")
        shown = "*" * len(self.text) if self._secret else self.text
        room = box.right - x - 1
        first = max(0, self._at - room)
        while canvas.measure(shown[first : self._at]) > room:
            first += 1
        canvas.write(x, box.y, shown[first:], room=room + 1, theirs=True)
        canvas.cursor = x + canvas.measure(shown[first : self._at]), box.y
