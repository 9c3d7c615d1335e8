"""The line editor, for every text box and for line mode.

It is prompt_toolkit's `Document` with a fixed set of keys. A `Buffer` would bring history, repeat
counts and an external editor, none of which a visitor may reach.
"""

from prompt_toolkit.document import Document

from sixes_protocol.text import printable


class LineEditor:
    def __init__(self, longest: int, text: str = "", *, secret: bool = False) -> None:
        self._longest, self.secret = longest, secret
        self.text, self.cursor = text, len(text)

    def insert(self, typed: str) -> None:
        room = self._longest - len(self.text)
        # The space lets an accent typed by itself through, to join the letter before it.
        typed = printable(f" {typed[: 4 * self._longest]}")[1 : room + 1]
        self.text = self.text[: self.cursor] + typed + self.text[self.cursor :]
        self.cursor += len(typed)

    def paste(self, text: str) -> None:
        """A line is often copied with its line break, which is no part of it."""
        self.insert(text.strip("\r\n"))

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.insert(key)
        elif key in _MOVES:
            self.cursor = self._reach(_MOVES[key])
        elif key in _DELETIONS:
            start, end = sorted((self.cursor, self._reach(_DELETIONS[key])))
            self.text, self.cursor = self.text[:start] + self.text[end:], start

    def _reach(self, where: str) -> int:
        line, start, end = Document(self.text, self.cursor), -self.cursor, len(self.text)
        offset = {
            "left": -1,
            "right": 1,
            "start": start,
            "end": end,
            "word before": line.find_start_of_previous_word() or start,
            "space before": line.find_start_of_previous_word(WORD=True) or start,
            "word after": line.find_next_word_ending(include_current_position=True) or end,
        }[where]
        return max(0, min(end, self.cursor + offset))


_MOVES = {
    "left": "left",
    "c-b": "left",
    "right": "right",
    "c-f": "right",
    "home": "start",
    "c-a": "start",
    "end": "end",
    "c-e": "end",
    "c-left": "word before",
    "c-right": "word after",
}
_DELETIONS = {
    "backspace": "left",
    "delete": "right",
    "c-d": "right",
    "c-u": "start",
    "c-k": "end",
    "alt-backspace": "word before",
    "c-w": "space before",
    "c-delete": "word after",
}
