"""A terminal's bytes, as keys, pastes and clicks.

The names come from prompt_toolkit's table, but not the cutting up. Its parser turns a sequence that
it does not know into Esc and some letters, which would close a text box and then play a card; and
it keeps every unfinished sequence and all of a paste, with which a visitor could fill the door.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

LONGEST_PASTE = 2048
LULL = "lull"  # not a key: all that arrived together has been handed over

_LONGEST_SEQUENCE = 40
_ESCAPE_SECONDS, _SEQUENCE_SECONDS = 0.05, 0.5
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
# An extra Esc in front is Alt.
_SEQUENCE = re.compile(
    r"""\x1b+ (?: \[M...                                   # an old mouse report
                | \[\[.                                    # the Linux console's function keys
                | \[\d+\$                                  # rxvt's shifted keys
                | \[(?![M\[]) [0-?]* [ -/]* [^ -?\x1b]     # any other control sequence
                | O [0-9;]* [^0-9;\x1b]                    # the keypad
                | [\]PX^_] [^\a\x1b]* (?:\a|\x1b\\)        # a terminal's answer, as a string
                | [^\[O\]PX^_\x1b]                         # Alt and a key
                | [\[O\]PX^_] [^\x1b]* (?=\x1b[^\\])       # one cut short by the next
             )""",
    re.VERBOSE | re.DOTALL,
)
_MOUSE = re.compile(r"\x1b\[(<?)(\d{1,3});(\d{1,5});(\d{1,5})M")
_OUR_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_NAMES = {
    sequence: _OUR_NAMES.get(key.value, key.value)
    for sequence, key in ANSI_SEQUENCES.items()
    if isinstance(key, Keys) and key != Keys.Escape
}
_NAMES |= {"\x1bOM": "enter", **{f"\x1bO{key}": str(n) for n, key in enumerate("pqrstuvwxy")}}
_NAMES |= {"\x1b\x7f": "alt-backspace", "\x1b\b": "alt-backspace", "\x1bd": "c-delete"}
_NAMES |= dict.fromkeys(("\x1bb", "\x1b[1;3D", "\x1b\x1b[D"), "c-left")
_NAMES |= dict.fromkeys(("\x1bf", "\x1b[1;3C", "\x1b\x1b[C"), "c-right")


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    button: int
    x: int
    y: int


Key = str | Paste | Mouse  # a string of one character is that character


class KeyParser:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._rest = ""
        self._pasted: str | None = None
        self._after_return = False

    @property
    def patience(self) -> float:
        """Seconds to wait for the rest of what has begun; 0 if there is nothing to give up on."""
        if not self._rest or self._pasted is not None:
            return 0
        return _SEQUENCE_SECONDS if self._rest.strip("\x1b") else _ESCAPE_SECONDS

    def give_up_waiting(self) -> list[Key]:
        """Esc alone was the Esc key. Anything longer was Alt and a key that starts a sequence."""
        if not self.patience:
            return []
        rest, self._rest = self._rest, ""
        return [] if rest.strip("\x1b") else ["escape"]

    def feed(self, received: bytes) -> Iterator[Key]:
        text, at = self._rest + self._decoder.decode(received), 0
        self._rest = ""
        while at < len(text):
            after_return, self._after_return = self._after_return, text[at] == "\r"
            if self._pasted is not None:
                end = text.find(_PASTE_ENDS, at)
                safe = end if end >= 0 else max(at, len(text) - len(_PASTE_ENDS) + 1)
                self._pasted = (self._pasted + text[at:safe])[:LONGEST_PASTE]
                if end < 0:
                    self._rest = text[safe:]
                    return
                yield Paste(self._pasted)
                self._pasted, at = None, end + len(_PASTE_ENDS)
            elif text[at] != "\x1b":
                character, at = text[at], at + 1
                if unicodedata.category(character) != "Cc":
                    yield character
                elif character in _NAMES and not (after_return and character == "\n"):
                    yield _NAMES[character]
            elif found := _SEQUENCE.match(text, at):
                at = found.end()
                if found[0].endswith(_PASTE_BEGINS):
                    self._pasted = ""
                elif key := _meaning(found[0]):
                    yield key
            else:
                self._rest = _shortened(text[at:])
                return


def _shortened(unfinished: str) -> str:
    """Its middle tells nothing of where it will end."""
    if len(unfinished) <= _LONGEST_SEQUENCE:
        return unfinished
    unfinished = "\x1b" + unfinished.lstrip("\x1b")
    return unfinished[:_LONGEST_SEQUENCE] + unfinished[_LONGEST_SEQUENCE:][-1:]


def _meaning(sequence: str) -> Key | None:
    if found := _MOUSE.fullmatch(sequence):
        button = int(found[2]) - (0 if found[1] else 32)
        return Mouse(button, int(found[3]) - 1, int(found[4]) - 1)
    if sequence.startswith("\x1b[M") and len(sequence) == 6:
        button, x, y = (ord(each) - 32 for each in sequence[3:])
        return Mouse(button, x - 1, y - 1)
    return _NAMES.get(sequence)
