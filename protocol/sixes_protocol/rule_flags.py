"""Flags for house rules and table options, derived from their declarations."""

import argparse
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from sixes_protocol.declarations import Declaration, declarations
from sixes_protocol.rules import PRESETS, Rules


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_argument_group("house rules")
    flags.add_argument("--preset", type=str.lower, choices=PRESETS, default=argparse.SUPPRESS)
    for name in declarations(Rules):
        add_flag(flags, Rules, name)


def rules_from_flags(options: Mapping[str, Any]) -> Rules:
    """Return the preset, with each rule that was given put over it."""
    changes = {rule: options[rule] for rule in Rules.__struct_fields__ if rule in options}
    return replace(PRESETS[options.get("preset", "sixes")], **changes)


def add_flag(parser: argparse._ActionsContainer, struct: type[msgspec.Struct], name: str) -> None:
    """Add the flag for one field. If it is not given, it leaves no trace in the namespace."""
    declared = declarations(struct)[name]
    flag = name.replace("_", "-")
    meaning = declared.meta.description
    add = partial(parser.add_argument, dest=name, default=argparse.SUPPRESS)
    if declared.is_switch and declared.default:
        add(f"--no-{flag}", action="store_false", help=f"do not {meaning}")
    elif declared.is_switch:
        add(f"--{flag}", action="store_true", help=meaning)
    else:
        flags = filter(None, [f"--{flag}", declared.extra("alias")])
        usual = f" (default {declared.default})" if declared.default else ""
        add(
            *flags,
            type=partial(_parse, struct, declared),
            metavar="WORD" if isinstance(declared.default, str) else "N",
            help=f"{meaning}: {declared.allowed}{usual}",
        )


def _parse(struct: type[msgspec.Struct], declared: Declaration, text: str) -> Any:
    value: Any = text.lower()
    try:
        if declared.kind is float:
            value = float(text.replace(",", "."))
        elif not isinstance(declared.default, str):
            value = int(text)
        msgspec.convert({declared.name: value}, struct)
    except (ValueError, msgspec.ValidationError):
        raise argparse.ArgumentTypeError(f"takes {declared.allowed}") from None
    return value
