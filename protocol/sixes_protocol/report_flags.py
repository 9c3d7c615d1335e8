"""The flags of a report on games, which both programs have."""

import argparse
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from sixes_protocol import periods

_LAST_MOMENT = int(datetime(2500, 1, 1).timestamp())  # A message can carry no later one.


def add_output_flag(parser: argparse.ArgumentParser) -> None:
    meaning = "write it here, since PowerShell's > changes the encoding"
    parser.add_argument("--output", type=Path, default=None, metavar="FILE", help=meaning)


def add_period_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--since",
        type=partial(_read, periods.since, "tonight, month, all, or a date"),
        default=None,
        metavar="WHEN",
        help="tonight, month, all (the default) or a date",
    )
    parser.add_argument(
        "--until",
        type=partial(_read, periods.until, "a date"),
        default=None,
        metavar="DATE",
        help="the last day, whose night is included",
    )


def _read(read: Callable[[str], int | None], allowed: str, typed: str) -> int | None:
    try:
        moment = read(typed)
    except ValueError:
        raise argparse.ArgumentTypeError(f"choose {allowed} such as 2026-09-01") from None
    return moment and min(max(0, moment), _LAST_MOMENT)
