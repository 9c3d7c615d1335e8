"""`sixes-server admin`: look after a running server."""

import argparse
import json
import os
from datetime import datetime
from typing import Any

from sixes_protocol.text import cells, printable
from sixes_server import configuration
from sixes_server.admin import standings
from sixes_server.admin.client import ask
from sixes_server.commands.printing import print_utf8
from sixes_server.errors import CommandError
from sixes_server.store.backup import back_up

_ACTIONS = {
    "status": (None, "figures for a person or a monitor"),
    "tables": (None, "list the tables"),
    "tournaments": (None, "list the tournaments"),
    "players": (None, "list the players"),
    "standings": (None, "everyone's games, wins, chips and accuracy"),
    "say": ("TEXT", "show a line to everyone"),
    "kick": ("NAME", "remove a player, who may come back"),
    "ban": ("NAME-OR-ADDRESS", "remove a player or an address, and keep them out"),
    "unban": ("NAME-OR-ADDRESS", "lift a ban"),
    "go-on": ("CODE", "end a table's pause, or start a table's or a tournament's game"),
    "give-seat": ("NAME", "give a newcomer the held seat whose name they asked for"),
    "merge": ("PLAYER", "KEEP OTHER: join two records, each a `player` from `standings`"),
    "close": ("CODE", "close a table or a tournament"),
    "stop": (None, "stop the server; every game is saved"),
    "backup": ("NEW-DIRECTORY", "copy games, players and keys, even during play"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_flags(parser)
    parser.set_defaults(run=_run)
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, (argument, meaning) in _ACTIONS.items():
        action = actions.add_parser(name, help=meaning)
        _add_flags(action)
        if argument:
            action.add_argument("words", nargs="+", metavar=argument)
    _add_standings_flags(actions.choices["standings"])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    """With no defaults, so that each can come before or after the action."""
    parser.add_argument("--data-dir", metavar="DIR", default=argparse.SUPPRESS)
    parser.add_argument("--config", metavar="FILE", default=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS)


def _add_standings_flags(parser: argparse.ArgumentParser) -> None:
    def start_of(period: str) -> int | None:
        try:
            return standings.start_of(period, datetime.now())
        except ValueError as fault:
            raise argparse.ArgumentTypeError(str(fault)) from None

    parser.add_argument(
        "--since", type=start_of, metavar="WHEN", help="tonight, month, all (the default) or a date"
    )
    parser.add_argument("--csv", action="store_true", help="for a spreadsheet")


def _run(options: argparse.Namespace) -> None:
    directory = configuration.data_dir(configuration.load(vars(options), os.environ))
    argument = " ".join(getattr(options, "words", ()))
    answer: object
    if options.action == "standings":
        if options.csv and "json" in options:
            raise CommandError("Choose one of --csv and --json.")
        rows = standings.read(directory, options.since)
        answer = standings.as_csv(rows) if options.csv else rows
    elif options.action == "backup":
        back_up(directory, configuration.expanded(argument))
        answer = f"Backed up. To restore, start a server with --data-dir {argument}"
    else:
        answer = ask(directory, options.action, argument)
    print_utf8(json.dumps(answer) if "json" in options else _in_columns(answer))


def _in_columns(answer: Any) -> str:
    if isinstance(answer, str):
        return answer
    if not answer:
        return "None."
    rows = answer.items() if isinstance(answer, dict) else [answer[0], *map(dict.values, answer)]
    texts = [[printable(_cell(value)) for value in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    padded = (
        (text + " " * (width - cells(text)) for text, width in zip(row, widths, strict=True))
        for row in texts
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "-"
    return "-" if value in (None, "") else str(value)
