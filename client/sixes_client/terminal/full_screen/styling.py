"""Text as styled cells, in one notation and theme. A frame repeats most of the last one's text."""

from functools import cache, lru_cache

from prompt_toolkit.layout.screen import Char

from sixes_client.terminal.full_screen.theme import THEMES
from sixes_client.text.notation import A_MARK, MARKED, Notation
from sixes_protocol.cards import suit_of
from sixes_protocol.text import cells, clip, printable

_cell = lru_cache(maxsize=8192)(Char)


class Styler:
    """Everyone with the same settings shares one, so that it is a quick key to the caches."""

    def __init__(self, notation: Notation, theme: str) -> None:
        self.notation, self.styles = notation, THEMES[theme]


styler_for = cache(Styler)


@lru_cache(maxsize=4096)
def styled(styler: Styler, text: str, role: str) -> tuple[Char, ...]:
    """A wide character takes two cells, and an accent shares its letter's."""
    style = " ".join(styler.styles[each] for each in role.split())
    found: list[Char] = []
    for part in A_MARK.split(styler.notation.spell(text)):
        ink = style
        if card := MARKED.get(part):
            part = styler.notation.label(card)
            if "reverse" not in style:
                ink = f"{styler.styles[suit_of(card)]} {'bold' * ('bold' in style)}"
        for character in printable(part):
            width = cells(character)
            if width:
                found += [_cell(character, ink), _cell("", ink)][:width]
            elif found:
                last = -1 if found[-1].char else -2
                found[last] = _cell(found[last].char + character, ink)
    return tuple(found)


@lru_cache(maxsize=2048)
def wrapped(styler: Styler, text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    line = None
    for word in styler.notation.spell(text).split(" "):
        if line is not None and styler.notation.width(f"{line} {word}") <= width:
            line += f" {word}"
            continue
        lines += [] if line is None else [line]
        while styler.notation.width(word) > width:
            lines.append(clip(word, width) or word[0])
            word = word[len(lines[-1]) :]
        line = word
    return (*lines, line or "")
