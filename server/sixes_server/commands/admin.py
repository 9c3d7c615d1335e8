"""`sixes-server admin`: look after a server."""

import argparse
import json
import os
import shlex
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sixes_protocol import spreadsheet
from sixes_protocol.flags import add_output_flag, add_period_flags
from sixes_protocol.standard_streams import print_bytes
from sixes_protocol.text_columns import in_columns
from sixes_server.admin import stored_reports
from sixes_server.admin.admin_requests import ON_RECORDS, NotRunning, ask
from sixes_server.command_errors import CommandError
from sixes_server.commands import configuration
from sixes_server.results import standings
from sixes_server.store.directory import DATABASE

_ACTIONS = {
    "status": (None, "figures for a person or a monitor"),
    "tables": (None, "list the tables"),
    "tournaments": (None, "list the tournaments"),
    "players": (None, "list the players"),
    "standings": (None, "everyone's games, wins, chips and good choices"),
    "games": (None, "list the finished games, with their numbers"),
    "results": (None, "a tournament's standings; with no code, those that have ended"),
    "say": ("TEXT", "show a line to everyone"),
    "kick": ("NAME", "remove a player, who may come back"),
    "ban": ("NAME-OR-ADDRESS", "remove a player or an address, and keep them out"),
    "unban": ("NAME-OR-ADDRESS", "lift a ban"),
    "go-on": ("CODE", "end a table's pause, or start a table's or a tournament's game"),
    "give-seat": ("NAME", "give a newcomer the held seat whose name they asked for"),
    "void": ("GAME", "have a game count for nobody; it stays listed"),
    "unvoid": ("GAME", "have a voided game count again"),
    "merge": ("PLAYER", "KEEP OTHER: join two records, each a `player` from `standings` or a name"),
    "rename": ("PLAYER", "PLAYER NAME: give a player another name, in every result"),
    "forget": ("PLAYER", "delete a player; their games stay for the others, without their name"),
    "close": ("CODE", "close a table or a tournament"),
    "stop": (None, "stop the server; every game is saved"),
    "backup": ("NEW-DIRECTORY", "copy games, players and keys, even during play"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_flags(parser)
    parser.set_defaults(run=_run, csv=False, output=None)
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, (argument, meaning) in _ACTIONS.items():
        action = actions.add_parser(name, help=meaning)
        _add_flags(action)
        if argument:
            action.add_argument("words", nargs="+", metavar=argument)
    actions.choices["results"].add_argument("code", nargs="?", metavar="CODE")
    for name in ("standings", "games"):
        add_period_flags(actions.choices[name])
    for name in ("standings", "games", "results"):
        actions.choices[name].add_argument("--csv", action="store_true", help="for a spreadsheet")
        add_output_flag(actions.choices[name])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags with no defaults, so that each can come before or after the action."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--data-dir", metavar="DIR", help="the server's data directory")
    add("--config", metavar="FILE", help="its settings, which name that directory")
    add("--json", action="store_true", help="for a program")


def _run(options: argparse.Namespace) -> None:
    if options.csv and "json" in options:
        raise CommandError("Choose one of --csv and --json.")
    directory = _directory(options)
    answer, columns = _answer(options, directory)
    if options.csv:
        print_bytes(spreadsheet.rows_as_csv(columns, answer), options.output)
    else:
        print_bytes((json.dumps if "json" in options else in_columns)(answer), options.output)


def _directory(options: argparse.Namespace) -> Path:
    """Return the server's directory. On a laptop that has only hosted, that is `sixes host`'s."""
    settings = configuration.load(vars(options), os.environ)
    usual = configuration.data_dir(settings)
    hosted = sorted(usual.parent.glob(f"host/*/{DATABASE}"))
    if settings.data_dir or not hosted:
        return usual
    if (usual / DATABASE).exists():
        print(f"For the games of `sixes host`, add --data-dir {hosted[0].parent}", file=sys.stderr)
        return usual
    return hosted[0].parent


def _answer(options: argparse.Namespace, directory: Path) -> tuple[Any, Sequence[str]]:
    """Carry the action out. Return its answer and, if that is a list of rows, their columns."""
    action = options.action
    if action in ("standings", "games"):
        period = standings.period(options.since, options.until, time.time())
        if action == "games":
            return stored_reports.read_games(directory, period), stored_reports.GAMES_COLUMNS
        return stored_reports.read_standings(directory, period), stored_reports.STANDINGS_COLUMNS
    if action == "results":
        return _results(options, directory), spreadsheet.RESULTS_COLUMNS
    words = getattr(options, "words", ())
    argument = shlex.join(words) if action in ("merge", "rename") else " ".join(words)
    if action == "backup":
        return _back_up(directory, argument), ()
    try:
        return ask(directory, action, argument), ()
    except NotRunning:
        if action not in ON_RECORDS:
            raise
    from sixes_server.admin.moderation import act_offline  # It loads the whole server.

    return act_offline(directory, action, argument), ()


def _back_up(directory: Path, copy: str) -> str:
    from sixes_server.admin.backup import back_up  # It loads the whole server, to try the copy.

    set_apart = ", ".join(back_up(directory, configuration.expanded(copy)))
    warning = f" The original and the copy both set apart {set_apart}." if set_apart else ""
    return f"Backed up.{warning} To restore, start a server with --data-dir {shlex.quote(copy)}"


def _results(options: argparse.Namespace, directory: Path) -> object:
    if options.code is None and options.csv:
        raise CommandError("Name a tournament: sixes-server admin results CODE --csv")
    if options.code is None:
        return stored_reports.list_results(directory)
    found = stored_reports.find_results(directory, options.code)
    return found if "json" in options else found["standings"]
