"""What a terminal can do, judged from its own environment."""

from collections.abc import Mapping
from dataclasses import dataclass

from sixes_client.language import language_of

_COLOURLESS = ("vt52", "vt100", "vt102", "vt220", "vt320")
_SIXTEEN_COLOURS = ("linux", "ansi", "eterm-color", "cons25")


@dataclass(frozen=True)
class Surroundings:
    plain: bool = False
    ascii: bool = False
    colours: int = 256
    language: str = "en"
    insisted: bool = False  # the language came from --lang, and beats the saved one

    @classmethod
    def of(
        cls, environment: Mapping[str, str], *, plain: bool, ascii: bool, language: str | None
    ) -> "Surroundings":
        term = environment.get("TERM", "").lower()
        # No locale at all is usual in containers and over SSH, and says nothing of the terminal.
        locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf")
        old = term in _COLOURLESS + _SIXTEEN_COLOURS
        colourless = environment.get("NO_COLOR") or term in _COLOURLESS or term.endswith("-mono")
        return cls(
            plain=plain or term in ("dumb", "unknown"),
            ascii=ascii or old or "utf" not in locale.lower(),
            colours=0 if colourless else 16 if old else 256,
            language=language or language_of(environment),
            insisted=language is not None,
        )
