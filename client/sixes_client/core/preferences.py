"""A player's settings."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

import msgspec

from sixes_client.text.language import LANGUAGES


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    version: int = 1
    name: str = ""  # If it is empty, the login name is used.
    language: str = ""  # If it is empty, the locale's is used.
    # If it is empty, the deck is Spanish in Spanish, and otherwise French.
    deck: Literal["", "french", "spanish"] = ""
    theme: Literal["four-colour", "classic", "no-colour"] = "four-colour"
    # If it is empty, it is as the terminal says, or else dark.
    background: Literal["", "dark", "light"] = ""
    bell: bool = True
    motion: bool = True
    mouse: bool = True  # If it is false, the terminal keeps the mouse, for selecting text.
    autoplay: bool = False
    terse: bool = False  # Line mode uses fewer words.
    table: str = ""  # The form for a table as it was last sent, such as "players=4 ante=1".
    hosted: str = ""  # The same for the last table that they hosted.


def salvaged(stored: Mapping[str, object]) -> tuple[Preferences, list[str]]:
    """Return the settings that make sense, and the names of those that do not."""
    good: dict[str, object] = {}
    for given, value in stored.items():
        name = given.lower()
        one = {name: value.strip().lower() if isinstance(value, str) and name != "name" else value}
        with suppress(msgspec.ValidationError):
            good[name] = getattr(msgspec.convert(one, Preferences), name, None)
    if good.get("language") not in ("", *LANGUAGES):
        good.pop("language", None)
    known = Preferences.__struct_fields__
    wrong = [given for given in stored if given.lower() not in good or given.lower() not in known]
    return msgspec.convert({name: good[name] for name in known if name in good}, Preferences), wrong
