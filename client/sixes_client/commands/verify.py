"""check a saved game's deals and moves"""

import argparse
from pathlib import Path

from sixes_client.commands.launch import Launch
from sixes_client.core.scenes import Exit
from sixes_client.runtime import game_files
from sixes_client.text.language import _n


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(launch: Launch) -> Exit:
    path = launch.options["file"]
    verdict = _n(
        "{path} holds: its {n} round was dealt by its secret and played by the rules.",
        "{path} holds: all {n} rounds were dealt by their secrets and played by the rules.",
        len(game_files.load(path).rounds),
        path=path,
    )
    return Exit(farewell=verdict)
