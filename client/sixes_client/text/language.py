"""Translation. The language belongs to a context, since one SSH door serves many visitors."""

import gettext
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español", "eo": "Esperanto"}
CATALOGUES = Path(__file__).with_name("locale")


@dataclass
class _Voice:
    """Shared by all the tasks of one player, so that a change reaches every one."""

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
    wishes = [*environment.get("LANGUAGE", "").split(":"), locale]
    codes = (wish.partition("_")[0].partition(".")[0].lower() for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


def _(text: str, /, **values: object) -> str:
    """Only our own text is a template. Values go in as they are, braces and all."""
    return _voice.get().catalogue.gettext(text).format(**values)


def _n(one: str, many: str, n: int, /, **values: object) -> str:
    return _voice.get().catalogue.ngettext(one, many, n).format(n=n, **values)
