"""Translation. The language belongs to a context, since one SSH gateway serves many users."""

import gettext
import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

Words = Callable[[], str]
LANGUAGES = {"en": "English", "es": "Español", "eo": "Esperanto"}
CATALOGUES = Path(__file__).with_name("locale")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")


@dataclass
class _Voice:
    """The language of one player. All their tasks share it, so a change reaches every one."""

    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)


_voice = ContextVar("voice", default=_Voice())  # noqa: B039


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("sixes", CATALOGUES, [language], fallback=True)


def new_speaker() -> None:
    """Give this task, and those it starts, a language of their own."""
    _voice.set(_Voice())


def speak(language: str) -> None:
    _voice.get().catalogue = _catalogue(language)


def in_every_language(text: str) -> set[str]:
    return {_catalogue(language).gettext(text) for language in LANGUAGES}


def language_of(environment: Mapping[str, str]) -> str:
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    preferred = [*environment.get("LANGUAGE", "").split(":"), locale]
    codes = (each.partition("_")[0].partition(".")[0].lower() for each in preferred)
    return next((code for code in codes if code in LANGUAGES), "en")


def isolated(text: str) -> str:
    """Keep a name that runs from right to left from turning the words and figures around it."""
    if text.isascii() or "\N{POP DIRECTIONAL ISOLATE}" in text or not _RIGHT_TO_LEFT.search(text):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def _filled(template: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if isinstance(value, str):
            values[name] = isolated(value)
    return template.format_map(values)


def _(text: str, /, **values: object) -> str:
    """Translate a sentence, and fill its blanks. Values go in as they are, braces and all."""
    return _filled(_voice.get().catalogue.gettext(text), values)


def _n(one: str, many: str, n: int, /, **values: object) -> str:
    return _filled(_voice.get().catalogue.ngettext(one, many, n), {"n": n, **values})


def _later(text: str, /, **values: object) -> partial[str]:
    """Put off `_`, for words that are kept while the player may change language."""
    return partial(_, text, **values)
