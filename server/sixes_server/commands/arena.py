"""`sixes-server arena`: play one bot against others, or rank many in a league."""

import argparse
from contextlib import suppress
from functools import partial
from pathlib import Path

from sixes_protocol.flags import add_rule_flags, rules_from_flags
from sixes_protocol.text import printable
from sixes_server.arena.contestants import is_folder
from sixes_server.bots.levels import LEVELS
from sixes_server.command_errors import CommandError

_MOST_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "bots",
        metavar="BOT",
        nargs="+",
        help=f"{', '.join(LEVELS)} or FILE.py; the first plays the others, who sit from its left",
    )
    add("--league", action="store_true", help="rank them all; a BOT may be a folder of files too")
    add("--games", type=_game_count, default=1000, metavar="N", help="for each; default 1000")
    add("--seed", type=int, default=0, metavar="N", help="default 0")
    add("--move-seconds", type=_seconds, default=2, metavar="N", help="a bot's limit; default 2")
    add("--save", type=Path, metavar="FILE", help="save one game, for `sixes replay`")
    add("--json", action="store_true", help="print the result as JSON")
    add_rule_flags(parser)
    parser.set_defaults(run=partial(_run_unless_stopped, parser))


def _run_unless_stopped(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    try:
        _run(parser, options)
    except KeyboardInterrupt:
        raise CommandError("Stopped. For a quicker result, give a smaller --games.") from None


def _run(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    from sixes_server.commands import arena_runs  # It is slow to import, and a server needs none.

    rules = rules_from_flags(vars(options))
    for name in options.bots:
        if is_folder(name) and not options.league:
            parser.error(f"{printable(name)} is a folder. Rank its bots with --league.")
        if not (name.lower() in LEVELS or name.lower().endswith(".py") or is_folder(name)):
            kinds = "a folder or a file" if options.league else "or a file"
            parser.error(f"{printable(name)} must be {', '.join(LEVELS)}, {kinds} ending in .py")
    if options.save and options.save.exists():
        raise CommandError(f"{options.save} is there already. Give --save another name.")
    if options.league:
        arena_runs.league(options, rules)
        return
    rivals = len(options.bots) - 1
    if not rivals:
        parser.error("name at least one rival, as in: arena mine.py steady")
    if rivals >= rules.players:
        parser.error(
            f"{rules.players} players leave {rules.players - 1} seats for {rivals} rivals."
            " Name fewer, change --players, or rank them all with --league."
        )
    arena_runs.one_against_the_rest(options, rules)


def _game_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_GAMES:
        raise argparse.ArgumentTypeError(f"must be a whole number, from 1 to {_MOST_GAMES}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number of seconds, more than 0")
