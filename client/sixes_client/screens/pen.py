"""Text as styled cells, in one look and theme."""

from functools import cache, lru_cache

from prompt_toolkit.layout.screen import Char

from sixes_client.play.look import A_MARK, MARKED, Look
from sixes_client.screens.theme import THEMES
from sixes_protocol.cards import suit_of
from sixes_protocol.text import cells, clip, printable

_cell = lru_cache(maxsize=8192)(Char)


class Pen:
    """Each frame repeats most of the last one's text, so answers are kept."""

    def __init__(self, look: Look, theme: str) -> None:
        self.look, self._styles = look, THEMES[theme]
        self.cells = lru_cache(maxsize=4096)(self._cells)
        self.wrap = lru_cache(maxsize=2048)(self._wrap)

    def _cells(self, text: str, role: str) -> tuple[Char, ...]:
        """A wide character takes two cells, and an accent shares its letter's."""
        style = " ".join(self._styles[each] for each in role.split())
        found: list[Char] = []
        for part in A_MARK.split(self.look.spell(text)):
            ink = style
            if card := MARKED.get(part):
                part = self.look.label(card)
                if "reverse" not in style:
                    ink = f"{self._styles[suit_of(card)]} {'bold' * ('bold' in style)}"
            for character in printable(part):
                width = cells(character)
                if width:
                    found += [_cell(character, ink), _cell("", ink)][:width]
                elif found:
                    last = -1 if found[-1].char else -2
                    found[last] = _cell(found[last].char + character, ink)
        return tuple(found)

    def _wrap(self, text: str, width: int) -> tuple[str, ...]:
        lines: list[str] = []
        line = None
        for word in self.look.spell(text).split(" "):
            if line is not None and self.look.width(f"{line} {word}") <= width:
                line += f" {word}"
                continue
            lines += [] if line is None else [line]
            while self.look.width(word) > width:
                lines.append(clip(word, width) or word[0])
                word = word[len(lines[-1]) :]
            line = word
        return (*lines, line or "")


pen_for = cache(Pen)  # Everyone with the same settings shares one.
