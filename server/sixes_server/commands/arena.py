"""`sixes-server arena`: play one bot against others, and say how often it won."""

import argparse
import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import msgspec

from sixes_protocol.bot_script import compile_bot
from sixes_protocol.rule_flags import add_rule_flags, rules_from_flags
from sixes_server.arena.contest import around_the_table, wins
from sixes_server.arena.score import Score, score
from sixes_server.bots.levels import LEVELS, Bot
from sixes_server.commands.printing import print_utf8
from sixes_server.errors import CommandError

_IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", type=_bot_name, help=f"{', '.join(LEVELS)} or FILE.py")
    parser.add_argument(
        "rivals",
        metavar="rival",
        nargs="+",
        type=_bot_name,
        help="likewise; they take the other seats in turn, from the bot's left",
    )
    parser.add_argument("--games", type=_positive, default=1000, metavar="N", help="default 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default 0")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_rule_flags(parser)
    parser.set_defaults(run=partial(_run, parser))


def _run(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    rules = rules_from_flags(vars(options))
    if len(options.rivals) >= rules.players:
        parser.error(
            f"{rules.players} players leave {rules.players - 1} seats for {len(options.rivals)}"
            " rivals. Name fewer, or change --players."
        )
    bot, rivals = _load(options.bot), [_load(name) for name in options.rivals]
    results = _with_progress(wins(bot, rivals, options.games, options.seed, rules), options.games)
    found, seated = score(results, rules.players), around_the_table(options.rivals, rules)
    if options.json:
        who = {"bot": options.bot, "rival": " ".join(options.rivals), "rivals": seated}
        print_utf8(json.dumps({**who, "rules": msgspec.to_builtins(rules), **asdict(found)}))
    else:
        print_utf8(_in_a_sentence(options.bot, seated, found))


def _load(name: str) -> Bot:
    if name.lower() in LEVELS:
        return LEVELS[name.lower()]
    path = Path(name)
    try:
        source = path.read_bytes()
    except OSError as fault:
        raise CommandError(
            f"Cannot read {path}: {fault.strerror}. Check the file's name."
        ) from None
    sys.path.append(str(path.absolute().parent))  # so that it can import its neighbours
    choose = compile_bot(source, path)
    return lambda view, rng: choose(view)


def _with_progress(results: Iterable[float], games: int) -> list[float]:
    on_screen = sys.stderr.isatty()
    step = max(1, min(100, games // 100) if on_screen else games // 10)
    so_far = []
    for result in results:
        so_far.append(result)
        if len(so_far) % step == 0:
            print(
                f"{len(so_far)} of {games} games", end="\r" if on_screen else "\n", file=sys.stderr
            )
    return so_far


def _in_a_sentence(bot: str, rivals: list[str], found: Score) -> str:
    if len(set(rivals)) == 1:
        against = f"{_IN_WORDS[len(rivals)]} {rivals[0]}"
    else:
        against = f"{', '.join(rivals[:-1])} and {rivals[-1]}"
    least, most = found.ci95
    return (
        f"{bot} won {found.win_share:.1%} of {found.games} games against {against} (95% interval"
        f" {least:.1%} to {most:.1%}; an equal share is {100 / (len(rivals) + 1):.3g}%)."
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _bot_name(text: str) -> str:
    if text.lower() not in LEVELS and not text.lower().endswith(".py"):
        raise argparse.ArgumentTypeError(f"must be {', '.join(LEVELS)} or a file ending in .py")
    return text
