"""join a server, or a table on it"""

import argparse

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.intents import JoinServer
from sixes_client.core.scenes import Exit


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", metavar="ADDRESS", help="HOST, HOST:PORT, [IPv6]:PORT or a link")
    code = "a table's code, or a transfer code"
    parser.add_argument("code", metavar="CODE", nargs="?", default="", help=code)
    flags.add_password(parser)


def run(launch: Launch) -> Exit:
    return launch.play(JoinServer(launch.options["address"], launch.options["code"]))
