"""The flags that several commands share. One that is not given is absent from the options."""

import argparse
import os
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sixes_client.text.language import LANGUAGES
from sixes_protocol.flags import add_flag, add_rule_flags, rules_from_flags
from sixes_protocol.options import OPTIONS, TableOptions
from sixes_protocol.requests import Create
from sixes_protocol.rules import Rules
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key

Options = dict[str, Any]
# It takes a command's name, its function and any aliases. The function's docstring is the help.
AddCommand = Callable[..., argparse.ArgumentParser]


def common() -> argparse.ArgumentParser:
    """Return the flags that every command takes, before its name or after."""
    flags = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    flags.add_argument("--name", type=_name, help="default: your saved name, else your login name")
    flags.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    flags.add_argument("--ascii", action="store_true", help="use no Unicode")
    flags.add_argument("--lang", type=str.lower, choices=LANGUAGES)
    flags.add_argument(
        "--no-discover",
        action="store_true",
        help="do not use the network to find or announce games",
    )
    return flags


def discovering(options: Options) -> bool:
    return "no_discover" not in options and os.environ.get("SIXES_NO_DISCOVER", "0") in ("", "0")


def add_password(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ask-password", action="store_true", help="type the server's password")
    parser.add_argument(
        "--password",
        metavar="TEXT",
        help="the same, but this machine's other users can see it; scripts can set SIXES_PASSWORD",
    )


def add_table(parser: argparse.ArgumentParser, *, for_people: bool) -> None:
    """Add a flag for each of a table's options and house rules."""
    for name, option in OPTIONS.items():
        if for_people or not option.extra("needs_people"):
            add_flag(parser, TableOptions, name)
    add_rule_flags(parser)


def table(options: Options, usual: Create) -> Create:
    given = {name: options[name] for name in OPTIONS if name in options}
    if options.keys() & {"preset", *Rules.__struct_fields__}:  # They name the whole game.
        given["rules"] = rules_from_flags(options)
    return replace(usual, **given)


def _name(text: str) -> str:
    if not name_key(text) or cells(clean(text)) > NAME_CELLS:
        raise argparse.ArgumentTypeError(f"takes 1 to {NAME_CELLS} letters")
    return clean(text)
