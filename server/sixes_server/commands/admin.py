"""`sixes-server admin`: look after a running server."""

import argparse
import json
import os
import shlex
from datetime import datetime
from functools import partial
from pathlib import Path

from sixes_protocol.spreadsheet import results_csv
from sixes_server.admin import results_report, standings_report
from sixes_server.admin.client import ask
from sixes_server.command_errors import CommandError
from sixes_server.commands import configuration
from sixes_server.commands.printing import print_bytes, print_utf8
from sixes_server.commands.text_columns import in_columns

_ACTIONS = {
    "status": (None, "figures for a person or a monitor"),
    "tables": (None, "list the tables"),
    "tournaments": (None, "list the tournaments"),
    "players": (None, "list the players"),
    "standings": (None, "everyone's games, wins, chips and accuracy"),
    "results": (None, "a tournament's standings; with no code, those that have ended"),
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
    actions.choices["results"].add_argument("code", nargs="?", metavar="CODE")
    for name in ("standings", "results"):
        actions.choices[name].add_argument("--csv", action="store_true", help="for a spreadsheet")


def _add_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags with no defaults, so that each can come before or after the action."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--data-dir", metavar="DIR", help="the server's data directory")
    add("--config", metavar="FILE", help="its settings, which name that directory")
    add("--json", action="store_true", help="for a program")


def _add_standings_flags(parser: argparse.ArgumentParser) -> None:
    def start_of(period: str) -> int | None:
        try:
            return standings_report.start_of(period, datetime.now())
        except ValueError as fault:
            raise argparse.ArgumentTypeError(str(fault)) from None

    parser.add_argument(
        "--since", type=start_of, metavar="WHEN", help="tonight, month, all (the default) or a date"
    )


def _run(options: argparse.Namespace) -> None:
    directory = configuration.data_dir(configuration.load(vars(options), os.environ))
    argument = " ".join(getattr(options, "words", ()))
    if getattr(options, "csv", False):
        print_bytes(_as_csv(options, directory))
        return
    answer: object
    if options.action == "standings":
        answer = standings_report.read(directory, options.since)
    elif options.action == "results":
        answer = _results(options, directory)
    elif options.action == "backup":
        answer = _back_up(directory, argument)
    else:
        answer = ask(directory, options.action, argument)
    print_utf8(json.dumps(answer) if "json" in options else in_columns(answer))


def _back_up(directory: Path, copy: str) -> str:
    from sixes_server.admin.backup import back_up  # It loads the whole server, to try the copy.

    set_apart = ", ".join(back_up(directory, configuration.expanded(copy)))
    warning = f" The original and the copy both set apart {set_apart}." if set_apart else ""
    return f"Backed up.{warning} To restore, start a server with --data-dir {shlex.quote(copy)}"


def _as_csv(options: argparse.Namespace, directory: Path) -> bytes:
    if "json" in options:
        raise CommandError("Choose one of --csv and --json.")
    if options.action == "standings":
        return standings_report.as_csv(standings_report.read(directory, options.since))
    if options.code is None:
        raise CommandError("Name a tournament: sixes-server admin results CODE --csv")
    return results_csv(results_report.find(directory, options.code).standings)


def _results(options: argparse.Namespace, directory: Path) -> object:
    if options.code is None:
        return results_report.list_all(directory)
    found = results_report.find(directory, options.code)
    if "json" in options:
        return {"code": found.code, "ended": found.ended, "standings": found.rows()}
    return found.rows()
