"""Guarding prompt_toolkit's parser, so that it is given only whole sequences that it knows.

By itself it turns any other into Esc and some letters, which would close a text box and then play
a card. It also keeps all of a paste and every unfinished sequence, with which a user could fill
the SSH gateway's memory.
"""

import re
import time
import unicodedata
from collections.abc import Callable

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

LONGEST_PASTE = 2048
# The library takes its own Esc, with a key behind it, for Alt. No keyboard has the key used here.
ESCAPE_ALONE = Keys.ControlF24

_LONGEST_SEQUENCE = 40
_ALT_SECONDS = 0.05  # Any other key that comes so long after Esc was pressed by itself.
_SEQUENCE_SECONDS = 0.8  # After that, what looked like a sequence's start was Alt and a key.
_PASTE_BEGINS = "\x1b[200~"
_PASTE_ENDS = "\x1b[201~"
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
_ALT_AND_A_KEY = re.compile(r"\x1b[a-zA-Z\x7f\b]")
_REST_OF_A_SEQUENCE = re.compile(r"\[[ -~]|O[A-DFHM]")  # Nobody types these in one instant.
# The library fails on an old report of a button that it does not know.
_MOUSE_PRESS = re.compile(r"\x1b\[(<?[0-9]{1,3};[0-9]{1,5};[0-9]{1,5}M|M[ `a][!-~]{2})")
# These are keys that the library's table lacks, each with what it does know for that key.
_SAME_AS = {
    "\x1bOM": "\r",
    **{f"\x1bO{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")},
    "\x1b\x1b[D": "\x1bb",
    "\x1b\x1b[C": "\x1bf",
}


class GuardedParser(Vt100Parser):
    def __init__(
        self, on_key: Callable[[KeyPress], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(on_key)
        self._clock = clock
        self._unfinished = ""
        self._fed_at = 0.0
        self._gave_escape = False
        self._pasted: str | None = None
        self._after_return = False

    def feed(self, data: str) -> None:
        if self._pasted is None:
            self._after_a_gap(self._clock() - self._fed_at, data)
        self._fed_at = self._clock()
        text = self._unfinished + data
        self._unfinished = ""
        at = 0
        while at < len(text):
            is_second_half_of_enter = self._after_return and text[at] == "\n"
            self._after_return = text[at] == "\r"
            if self._pasted is not None:
                at = self._take_pasted(text, at)
            elif text[at] == "\x1b":
                at = self._take_sequence(text, at)
            else:
                if _is_a_key(text[at]) and not is_second_half_of_enter:
                    self._pass_on(text[at])
                at += 1

    def _after_a_gap(self, seconds: float, data: str) -> None:
        """Decide whether what came before belongs with what has come now."""
        introducer = self._unfinished.lstrip("\x1b")
        if self._gave_escape and _REST_OF_A_SEQUENCE.match(data):
            self._unfinished = "\x1b"  # It is too late for the Esc, but these are not letters.
        elif not introducer and seconds > _ALT_SECONDS and not data.startswith(("[", "O")):
            self.flush()
        elif introducer and seconds > _SEQUENCE_SECONDS and not re.match(r"\[.", introducer):
            self._unfinished = ""
        self._gave_escape = False

    def flush(self) -> None:
        """Take an Esc that nothing has followed for a moment as the Esc key."""
        if self._pasted is None and set(self._unfinished) == {"\x1b"}:
            self._unfinished = ""
            self._gave_escape = True
            self.feed_key_callback(KeyPress(ESCAPE_ALONE))

    def _pass_on(self, whole: str) -> None:
        super().feed(whole)
        super().flush()

    # Each of these takes what it can from a place in the text, and returns where it stopped.

    def _take_sequence(self, text: str, at: int) -> int:
        found = _SEQUENCE.match(text, at)
        if found is None:
            self._unfinished = _shortened(text[at:])
            return len(text)
        sequence = found[0]
        if sequence.endswith(_PASTE_BEGINS):
            self._pasted = ""
        elif sequence in _SAME_AS:
            self._pass_on(_SAME_AS[sequence])
        elif _ALT_AND_A_KEY.fullmatch(sequence):
            self._pass_on(sequence.lower())
        elif sequence in ANSI_SEQUENCES or _MOUSE_PRESS.fullmatch(sequence):
            self._pass_on(sequence)
        return found.end()

    def _take_pasted(self, text: str, at: int) -> int:
        end = text.find(_PASTE_ENDS, at)
        # The last few characters may be the first of the ending.
        sure_until = end if end >= 0 else max(at, len(text) - len(_PASTE_ENDS) + 1)
        pasted = f"{self._pasted}{text[at:sure_until]}"[:LONGEST_PASTE]
        if end < 0:
            self._pasted = pasted
            self._unfinished = text[sure_until:]
            return len(text)
        self._pasted = None
        self.feed_key_callback(KeyPress(Keys.BracketedPaste, pasted))
        return end + len(_PASTE_ENDS)


def _is_a_key(character: str) -> bool:
    return character in ANSI_SEQUENCES or unicodedata.category(character) not in ("Cc", "Cs")


def _shortened(unfinished: str) -> str:
    """Drop the middle of a long sequence, which tells nothing of where it will end."""
    if len(unfinished) <= _LONGEST_SEQUENCE:
        return unfinished
    unfinished = "\x1b" + unfinished.lstrip("\x1b")
    return unfinished[:_LONGEST_SEQUENCE] + unfinished[_LONGEST_SEQUENCE:][-1:]
