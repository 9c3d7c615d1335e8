"""A visitor's bytes, as keys, pastes and clicks.

prompt_toolkit's parser keeps every unfinished escape sequence that it ever sees, and all of a
paste. That is no harm on one's own machine, but a visitor could fill the door's memory with it.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_PASTE = 2048

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b\[M...|\x1b\[[0-?]{0,24}[ -/]{0,4}[@-LN-~]|\x1b\[[0-?]{1,24}M|\x1bO.", re.S
)
_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[[0-?]{0,24}[ -/]{0,4}|O)?\Z", re.S)
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})M")
_ENDINGS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_ENDINGS |= {"1~": "home", "3~": "delete", "4~": "end", "5~": "pageup", "6~": "pagedown"}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace"}
_CONTROLS |= {"\x1b": "escape", "\x03": "c-c", "\x04": "c-d", "\x0c": "c-l", "\x15": "c-u"}
_CONTROLS |= {"\x01": "home", "\x05": "end"}


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    button: int
    x: int
    y: int


class Keys:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._rest = ""
        self._pasted: str | None = None

    @property
    def unsure(self) -> bool:
        """Whether the last byte may be the Esc key, or the start of something."""
        return self._rest == "\x1b" and self._pasted is None

    def give_up_waiting(self) -> Iterator[str]:
        if self.unsure:
            self._rest = ""
            yield "escape"

    def feed(self, received: bytes) -> Iterator[str | Paste | Mouse]:
        text, at = self._rest + self._decoder.decode(received), 0
        self._rest = ""
        while at < len(text):
            if self._pasted is not None:
                end = text.find(_PASTE_ENDS, at)
                safe = end if end >= 0 else max(at, len(text) - len(_PASTE_ENDS) + 1)
                self._pasted = (self._pasted + text[at:safe])[:LONGEST_PASTE]
                if end < 0:
                    self._rest = text[safe:]
                    return
                yield Paste(self._pasted)
                self._pasted, at = None, end + len(_PASTE_ENDS)
            elif found := _SEQUENCE.match(text, at):
                at = found.end()
                if found[0] == _PASTE_BEGINS:
                    self._pasted = ""
                elif meaning := _meaning(found[0]):
                    yield meaning
            elif _UNFINISHED.match(text, at):
                self._rest = text[at:]
                return
            else:
                character, at = text[at], at + 1 + text.startswith("\r\n", at)
                if character in _CONTROLS or character.isprintable():
                    yield _CONTROLS.get(character, character)


def _meaning(sequence: str) -> str | Mouse | None:
    if found := _MOUSE.fullmatch(sequence):
        return Mouse(int(found[1]), int(found[2]) - 1, int(found[3]) - 1)
    if sequence.startswith("\x1b[M"):
        button, x, y = (ord(each) - 32 for each in sequence[3:])
        return Mouse(button, x - 1, y - 1)
    return _ENDINGS.get(sequence[2:])
