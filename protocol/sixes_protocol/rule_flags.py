"""The house rules as flags, which `sixes solo`, `sixes host` and `sixes-server arena` share."""

import argparse
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from sixes_protocol.rules import PRESETS, Rules

_MEANINGS = {
    "players": "3 to 6 (default 5)",
    "chips": "starting chips, 1 to 100 (default 10)",
    "deck": "40, 48 or 52 cards (default 40)",
    "start": "the rank that starts a column: 5, 6 or 7 (default 6)",
    "ante": "chips into the pot before each round, 0 to 5",
    "penalty": "chips to the winner for each card left, 0 to 5",
    "rounds": "end after this many rounds, 1 to 100",
}


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """A flag that is not given leaves no trace in the namespace."""
    flags = parser.add_argument_group("house rules", argument_default=argparse.SUPPRESS)
    flags.add_argument("--preset", type=str.lower, choices=PRESETS)
    for rule, meaning in _MEANINGS.items():
        flags.add_argument(f"--{rule}", type=partial(_number, rule), metavar="N", help=meaning)
    flags.add_argument(
        "--sudden-death", action="store_true", help="end the instant a last chip is paid"
    )


def rules_from_flags(options: Mapping[str, Any]) -> Rules:
    """The preset, with each rule that was given put over it."""
    changes = {rule: options[rule] for rule in Rules.__struct_fields__ if rule in options}
    return replace(PRESETS[options.get("preset", "sixes")], **changes)


def _number(rule: str, text: str) -> int:
    try:
        msgspec.convert({rule: int(text)}, Rules)
    except (ValueError, msgspec.ValidationError):
        raise argparse.ArgumentTypeError(f"takes {_MEANINGS[rule]}") from None
    return int(text)
