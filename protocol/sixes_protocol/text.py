"""Other people's text, made safe for a terminal or a log, and measured in cells."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

NAME_CELLS = 20
CHAT_CHARACTERS = 300

# Controls, format marks (bidirectional overrides, joiners), lone surrogates, private use.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
# Letters that draw nothing, and modifiers on whose width terminals disagree.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001f3fb-\U0001f3ff\U000e0000-\U000e0fff]"
)
_MARKS_A_LETTER = 3
# What belongs to the character before it, in an emoji or in a script such as Persian: a keycap,
# the letters of a flag, a skin tone or a wish for colour, and the two joiners.
_BELONGING = re.compile(
    "(\ufe0f\u20e3|[\U000e0061-\U000e007a]{5}\U000e007f"
    "|[\ufe0f\U0001f3fb-\U0001f3ff]\u200d?|[\u200c\u200d])"
)


@lru_cache(maxsize=4096)
def _cells_of(character: str) -> int:
    from wcwidth import wcwidth  # It is slow to import, and ASCII does not need it.

    return max(0, wcwidth(character))


def printable(text: str) -> str:
    """Return the text on one line, without anything that a terminal would obey or not show."""
    if text.isascii() and text.isprintable():
        return text
    kept = []
    marks = _MARKS_A_LETTER  # A leading accent would land on whatever is drawn before it.
    for character in unicodedata.normalize("NFC", _UNSEEN.sub("", text)):
        if character.isspace():
            character = " "
        elif unicodedata.category(character) in _UNPRINTABLE:
            continue
        marks = 0 if _cells_of(character) else marks + 1
        if marks <= _MARKS_A_LETTER:
            kept.append(character)
    return "".join(kept)


def clean(text: str) -> str:
    """Return the text on one line, as a browser can show it. A terminal needs `printable` too."""
    if text.isascii():
        return " ".join(printable(text).split())
    *pieces, last = _BELONGING.split(text)
    kept = []
    for before, belonging in zip(pieces[::2], pieces[1::2], strict=True):
        before = printable(before)
        kept.append(before + belonging if _can_carry(before[-1:], belonging) else before)
    return " ".join("".join([*kept, printable(last)]).split())


def _can_carry(character: str, belonging: str) -> bool:
    if belonging.endswith("\u20e3"):
        return character != "" and character in "#*0123456789"
    if belonging.endswith("\U000e007f"):
        return character == "\N{WAVING BLACK FLAG}"
    return not character.isascii()


def cells(text: str) -> int:
    # `wcswidth` gives two cells to any chain of joined letters, so it cannot limit a name.
    return len(text) if text.isascii() else sum(_cells_of(each) for each in text)


def clip(text: str, width: int) -> str:
    """Return as much of the text as fits in `width` cells."""
    if text.isascii():
        return text[: max(0, width)]
    for end, character in enumerate(text):
        width -= _cells_of(character)
        if width < 0:
            return text[:end]
    return text


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key that is equal for names that a person would take for the same."""
    return unicodedata.normalize("NFKC", printable(name)).casefold().replace(" ", "")


def shared_names(names: Iterable[str]) -> set[str]:
    """Return those of the names that a person would take for another in the list."""
    alike = defaultdict(list)
    for name in names:
        alike[name_key(name)].append(name)
    return {name for group in alike.values() if len(group) > 1 for name in group}
