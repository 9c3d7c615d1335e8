"""Text as styled cells. A frame repeats most of the last one's text, so much is remembered."""

from functools import cache, lru_cache
from typing import NamedTuple

from wcwidth import iter_graphemes, wcswidth

from sixes_client.terminal.full_screen import palette
from sixes_client.text.notation import A_MARK, MARKED, Notation
from sixes_protocol.cards import suit_of
from sixes_protocol.text import printable


class Cell(NamedTuple):
    char: str  # A grapheme stands in the first of its cells, and the others are empty.
    style: str
    surface: str


_cell = lru_cache(maxsize=16384)(Cell)


class Styler:
    """The styles for one set of settings.

    Everyone with those shares one, so it is a quick key to the caches.
    """

    def __init__(self, notation: Notation, scheme: palette.Scheme) -> None:
        self.notation = notation
        self.scheme = scheme


styler_for = cache(Styler)


@cache
def blank(styler: Styler, surface: str) -> Cell:
    return _cell(" ", palette.style(styler.scheme, "text", surface), surface)


@lru_cache(maxsize=8192)
def styled(
    styler: Styler, text: str, role: str = "text", surface: str = "page"
) -> tuple[Cell, ...]:
    found: list[Cell] = []
    for part in A_MARK.split(styler.notation.spell(text)):
        card = MARKED.get(part)
        style = palette.style(styler.scheme, suit_of(card) if card else role, surface)
        for grapheme in iter_graphemes(styler.notation.label(card) if card else printable(part)):
            if grapheme == " ":
                found.append(blank(styler, surface))
            elif width := wcswidth(grapheme):
                found += [
                    _cell(grapheme, style, surface),
                    *[_cell("", style, surface)] * (width - 1),
                ]
    return tuple(found)


def fitting(styler: Styler, text: str, width: int) -> str:
    """Return as much of the text as takes `width` cells or fewer."""
    end = 0
    for grapheme in iter_graphemes(text):
        if (width := width - len(styled(styler, grapheme))) < 0:
            break
        end += len(grapheme)
    return text[:end]


@lru_cache(maxsize=2048)
def wrapped(styler: Styler, text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    line = None
    used = 0
    for word in styler.notation.spell(text).split(" "):
        size = len(styled(styler, word))
        if line is not None and used + 1 + size <= width:
            line = f"{line} {word}"
            used = used + 1 + size
            continue
        lines += [] if line is None else [line]
        while size > width and len(part := fitting(styler, word, width) or word[:1]) < len(word):
            lines.append(part)
            word = word[len(part) :]
        line = word
        used = len(styled(styler, word))
    return (*lines, line or "")
