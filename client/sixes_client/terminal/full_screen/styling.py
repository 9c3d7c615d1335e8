"""Text as styled cells, in one notation and theme. A frame repeats most of the last one's text."""

from functools import cache, lru_cache

from prompt_toolkit.layout.screen import Char
from wcwidth import iter_graphemes, wcswidth, wcwidth

from sixes_client.terminal.full_screen.theme import THEMES
from sixes_client.text.notation import A_MARK, MARKED, Notation
from sixes_protocol.cards import suit_of
from sixes_protocol.text import printable

_cell = lru_cache(maxsize=8192)(Char)


class Styler:
    """Everyone with the same settings shares one, so that it is a quick key to the caches."""

    def __init__(self, notation: Notation, theme: str) -> None:
        self.notation, self.styles = notation, THEMES[theme]


styler_for = cache(Styler)


@lru_cache(maxsize=4096)
def styled(styler: Styler, text: str, role: str) -> tuple[Char, ...]:
    """A grapheme stands in the first of its cells, and the others are empty."""
    style = " ".join(styler.styles[each] for each in role.split())
    found: list[Char] = []
    for part in A_MARK.split(styler.notation.spell(text)):
        ink = style
        if card := MARKED.get(part):
            part = styler.notation.label(card)
            if "reverse" not in style:
                ink = f"{styler.styles[suit_of(card)]} {'bold' * ('bold' in style)}"
        for grapheme in iter_graphemes(printable(part)):
            if width := _width(grapheme):
                found += [_cell(grapheme, ink), *[_cell("", ink)] * (width - 1)]
    return tuple(found)


def _width(grapheme: str) -> int:
    """Some terminals join a grapheme's letters and others set them side by side: room for both."""
    return max(wcswidth(grapheme), sum(wcwidth(each) > 0 for each in grapheme))


def fitting(styler: Styler, text: str, width: int) -> str:
    """As much of the text as takes `width` cells or fewer."""
    end = 0
    for grapheme in iter_graphemes(text):
        if (width := width - len(styled(styler, grapheme, "text"))) < 0:
            break
        end += len(grapheme)
    return text[:end]


@lru_cache(maxsize=2048)
def wrapped(styler: Styler, text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    line, used = None, 0
    for word in styler.notation.spell(text).split(" "):
        size = len(styled(styler, word, "text"))
        if line is not None and used + 1 + size <= width:
            line, used = f"{line} {word}", used + 1 + size
            continue
        lines += [] if line is None else [line]
        while size > width and len(part := fitting(styler, word, width) or word[:1]) < len(word):
            lines.append(part)
            word = word[len(part) :]
        line, used = word, len(styled(styler, word, "text"))
    return (*lines, line or "")
