"""The flags that both programs have: house rules, reports, and a shell's completion."""

import argparse
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from sixes_protocol import periods
from sixes_protocol.declarations import Declaration, declarations
from sixes_protocol.rules import PRESETS, Rules

_LAST_MOMENT = int(datetime(2500, 1, 1).timestamp())  # A message can carry no later one.
_SHELLS = "bash", "zsh", "tcsh", "fish", "powershell"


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
    except ValueError:
        raise argparse.ArgumentTypeError(f"takes {declared.allowed}") from None
    return value


def add_output_flag(parser: argparse.ArgumentParser) -> None:
    meaning = "write it here, since PowerShell's > changes the encoding"
    parser.add_argument("--output", type=Path, default=None, metavar="FILE", help=meaning)


def add_period_flags(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, default=None)
    first = partial(_read, periods.since, "tonight, month, all, or a date")
    add("--since", type=first, metavar="WHEN", help="tonight, month, all (the default) or a date")
    last = partial(_read, periods.until, "a date")
    add("--until", type=last, metavar="DATE", help="the last day, whose night is included")


def _read(read: Callable[[str], int | None], allowed: str, typed: str) -> int | None:
    try:
        moment = read(typed)
    except ValueError:
        raise argparse.ArgumentTypeError(f"choose {allowed} such as 2026-09-01") from None
    return moment and min(max(0, moment), _LAST_MOMENT)


def add_completion_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=_SHELLS, help="the shell that you use")
    add_output_flag(parser)


def completion_script(parser: argparse.ArgumentParser, shell: str) -> str:
    import shtab  # No other command need wait for it to load.

    parsers = [parser]
    while parsers:
        for action in parsers.pop()._actions:
            if isinstance(action, argparse._SubParsersAction):
                parsers += action.choices.values()
            elif action.metavar in ("FILE", "FILE.py", "BOT"):
                vars(action)["complete"] = shtab.FILE
            elif action.metavar in ("DIR", "NEW-DIRECTORY"):
                vars(action)["complete"] = shtab.DIRECTORY
    return shtab.complete(parser, shell)
