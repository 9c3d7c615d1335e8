"""play today's challenge: three rounds, the same for everyone"""

import argparse
from datetime import date

from sixes_client.commands.launch import Launch
from sixes_client.core.intents import SitDown
from sixes_client.core.scenes import Exit
from sixes_protocol.dates import read_date
from sixes_protocol.options import TableOptions
from sixes_protocol.requests import Daily
from sixes_protocol.rule_flags import add_flag


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="an earlier day's")
    add_flag(parser, TableOptions, "pace")


def run(launch: Launch) -> Exit:
    given = {name: launch.options[name] for name in ("date", "pace") if name in launch.options}
    return launch.play(SitDown(Daily(**given, unless_done=True)))


def _date(text: str) -> str:
    today = date.today()
    try:
        day = read_date(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(f"takes a real date, such as {today}") from None
    if day > today:
        raise argparse.ArgumentTypeError(f"{day} is still to come. Give {today} or earlier")
    return str(day)
