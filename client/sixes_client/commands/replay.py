"""step through a saved game"""

import argparse
from pathlib import Path

from sixes_client.commands.launch import Launch
from sixes_client.core.scenes import Exit
from sixes_client.runtime import game_files


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(launch: Launch) -> Exit:
    return launch.play(game_files.load(launch.options["file"]))
