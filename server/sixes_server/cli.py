"""The `sixes-server` command."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from sixes_server import configuration
from sixes_server.bots import arena
from sixes_server.bots.levels import LEVELS
from sixes_server.failure import Failure
from sixes_server.logs import start_logging

_SHOWN = ("host", "port", "data_dir", "password", "log_format")


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    status = 0
    try:
        options.run(options)
    except* Failure as failures:
        print(f"sixes-server: {_first(failures)}", file=sys.stderr)
        status = 1
    except* (KeyboardInterrupt, BrokenPipeError):
        status = 1
    return status


def _first(fault: BaseException) -> BaseException:
    return _first(fault.exceptions[0]) if isinstance(fault, BaseExceptionGroup) else fault


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sixes-server",
        description="Serve games of Sixes until stopped.",
        epilog="`sixes-server config` lists every setting; each is also a flag.",
        allow_abbrev=False,
    )
    configuration.add_flags(parser, _SHOWN)
    parser.add_argument(
        "--ready-file", type=Path, metavar="FILE", help="once listening, write the ports here"
    )
    parser.add_argument("--stop-with-stdin", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    config = commands.add_parser("config", help="print the settings in force, ready to save")
    configuration.add_flags(config, _SHOWN)
    config.set_defaults(run=_config)

    compare = commands.add_parser("arena", help="play one bot against four of another")
    compare.add_argument("bot", type=str.lower, choices=LEVELS)
    compare.add_argument("rival", type=str.lower, choices=LEVELS)
    compare.add_argument("--games", type=_positive, default=1000, metavar="N")
    compare.add_argument("--seed", type=int, default=0, metavar="N")
    compare.add_argument("--json", action="store_true", help="print the result as JSON")
    compare.set_defaults(run=_arena)
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _serve(options: argparse.Namespace) -> None:
    from sixes_server.serve import serve  # trio is slow to import

    settings = configuration.load(vars(options), os.environ)
    start_logging(settings)
    serve(settings, options.ready_file, options.stop_with_stdin)


def _config(options: argparse.Namespace) -> None:
    text = configuration.as_toml(configuration.load(vars(options), os.environ))
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))


def _arena(options: argparse.Namespace) -> None:
    results = []
    on_screen = sys.stderr.isatty()
    step = max(1, min(100, options.games // 100) if on_screen else options.games // 10)
    for result in arena.wins(
        LEVELS[options.bot], LEVELS[options.rival], options.games, options.seed
    ):
        results.append(result)
        if len(results) % step == 0:
            progress = f"{len(results)} of {options.games} games"
            print(progress, end="\r" if on_screen else "\n", file=sys.stderr)
    score = arena.score(results)
    if options.json:
        print(json.dumps({"bot": options.bot, "rival": options.rival, **asdict(score)}))
    else:
        print(
            f"{options.bot} won {score.win_share:.1%} of {score.games} games against four"
            f" {options.rival} (95% interval {score.ci95[0]:.1%} to {score.ci95[1]:.1%};"
            " an equal share is 20%)."
        )
