"""What a terminal can do, judged from its own environment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sixes_client.core.scenes import Style
from sixes_client.text.notation import Notation

_COLOURLESS = ("vt52", "vt100", "vt102", "vt220", "vt320")
_SIXTEEN_COLOURS = ("linux", "ansi", "eterm-color", "cons25")


@dataclass(frozen=True)
class Capabilities:
    plain: bool = False
    ascii: bool = False
    colours: int = 256
    light: bool = False  # The terminal's background is light.
    term: str = field(default="", compare=False)

    @classmethod
    def of(cls, environment: Mapping[str, str], *, plain: bool, ascii: bool) -> "Capabilities":
        term = environment.get("TERM", "").lower()
        # GNU screen 4 garbles true colour, and passes on the COLORTERM of the terminal around it.
        in_screen = term.startswith("screen") or "STY" in environment
        term = term.removeprefix("screen.")  # What follows is the name of that terminal.
        locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        old = term in _COLOURLESS + _SIXTEEN_COLOURS
        colourless = environment.get("NO_COLOR") or term in _COLOURLESS or term.endswith("-mono")
        sixteen = old or term.endswith(("-16color", "-color"))
        offered = environment.get("COLORTERM") in ("truecolor", "24bit") or "direct" in term
        true_colour = offered and not in_screen
        return cls(
            plain=plain or term in ("dumb", "unknown"),
            ascii=ascii or old or _rules_out_unicode(locale),
            colours=0 if colourless else 16 if sixteen else 2**24 if true_colour else 256,
            light=environment.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15"),
            term=term,
        )

    def theme(self, style: Style) -> str:
        return style.theme if self.colours else "no-colour"

    def notation(self, style: Style) -> Notation:
        return Notation(
            style.spanish_deck, self.ascii, self.theme(style) != "four-colour" or self.colours == 16
        )


def _rules_out_unicode(locale: str) -> bool:
    """Return whether a locale names a character set that is not UTF-8.

    One that names none, such as `en_IN`, says nothing of the terminal.
    """
    name, _dot, characters = locale.lower().partition(".")
    return "utf" not in characters if characters else name in ("c", "posix") or "@euro" in name
