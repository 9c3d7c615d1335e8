"""show your totals, good choices and streak"""

import argparse

from sixes_client.commands import reports
from sixes_client.commands.launch import Launch
from sixes_client.core.results import own_games, records_pages
from sixes_client.core.scenes import Exit


def add_flags(parser: argparse.ArgumentParser) -> None:
    reports.add_json_flag(parser)


def run(launch: Launch) -> Exit:
    stats = launch.at_home(lambda home: home.run(own_games.stats()))
    return reports.answer(launch.options, stats, "\n".join(records_pages.totals(stats)))
