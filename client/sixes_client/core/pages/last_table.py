"""What the form for a table remembers of last time. It is kept among the player's settings."""

from collections.abc import Collection

import msgspec

from sixes_client.core import option_words
from sixes_protocol.options import OPTIONS
from sixes_protocol.requests import Create


def recalled(setting: str, usual: Create, names: Collection[str]) -> Create:
    """Return the usual table, with the remembered values of those rules and options."""
    fields = msgspec.to_builtins(usual)
    rules = {}
    for name, value in _pairs(setting).items():
        if name in names and name in OPTIONS:
            fields[name] = value
        elif name in names:
            rules[name] = value
    try:
        return msgspec.convert(fields | {"rules": rules}, Create, strict=False)
    except msgspec.ValidationError:  # The settings are a file that anyone can edit.
        return usual


def remembered(setting: str, table: Create, names: Collection[str]) -> str:
    """Return the setting, with this table's values of those rules and options."""
    known = option_words.wordings().keys()
    pairs = {name: value for name, value in _pairs(setting).items() if name in known - set(names)}
    for name in known & set(names):
        value = option_words.value_of(table, name)
        if value != option_words.value_of(Create(), name):
            pairs[name] = str(value).lower()
    return " ".join(f"{name}={value}" for name, value in sorted(pairs.items()))


def _pairs(setting: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in setting.split())
