"""start a server, and open a table for friends"""

import argparse

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.intents import Host
from sixes_client.core.scenes import Exit
from sixes_protocol.requests import Create


def add_flags(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser)
    clock = "1 to 3600, or 0 for no clock (default 60)"
    flags.add_seconds(parser, "turn_seconds", clock, "--turn-seconds", "--clock")
    parser.add_argument("--private", action="store_true", help="do not list the table")
    parser.add_argument("--host", metavar="ADDRESS", help="default: every interface")
    parser.add_argument("--port", metavar="N", help="default 6606, or a free one if that is taken")
    parser.add_argument("--ssh-port", metavar="N", help="default 6622")
    parser.add_argument("--no-ssh", action="store_true", help="keep the SSH door shut")
    parser.add_argument("--web-port", metavar="N", help="default 6680; 0 picks a free one")
    parser.add_argument("--no-web", action="store_true", help="keep the browser door shut")
    flags.add_password(parser)


def run(launch: Launch) -> Exit:
    return launch.play(Host(flags.table(launch.options, Create())))
