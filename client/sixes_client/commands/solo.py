"""play against four bots"""

import argparse

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.intents import SitDown
from sixes_client.core.pages.new_table import SOLO
from sixes_client.core.scenes import Exit


def add_flags(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser, for_people=False)


def run(launch: Launch) -> Exit:
    return launch.play(SitDown(flags.table(launch.options, SOLO), start=True))
