"""start a server, and open a table for friends"""

import argparse
import asyncio

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.intents import Host
from sixes_client.core.pages import new_table
from sixes_client.core.scenes import Exit
from sixes_client.runtime.local_server import has_stopped, stop_left_running
from sixes_client.runtime.server_folders import still_running
from sixes_client.text.language import _
from sixes_client.user_error import UserError


def add_flags(parser: argparse.ArgumentParser) -> None:
    flags.add_table(parser, for_people=True)
    parser.add_argument("--host", metavar="ADDRESS", help="default: every interface")
    parser.add_argument("--public-name", metavar="NAME", help="the name or address in invitations")
    parser.add_argument("--port", metavar="N", help="default 6606, or a free one if that is taken")
    parser.add_argument("--ssh-port", metavar="N", help="default 6622")
    parser.add_argument("--no-ssh", action="store_true", help="keep the SSH gateway shut")
    parser.add_argument("--web-port", metavar="N", help="default 6680; 0 picks a free one")
    parser.add_argument("--no-web", action="store_true", help="keep the browser gateway shut")
    flags.add_password(parser)
    parser.add_argument("--no-password", action="store_true", help="drop last time's password")
    parser.add_argument("--stop", action="store_true", help="stop a server that was left running")


def run(launch: Launch) -> Exit:
    if "stop" in launch.options:
        return _stop()
    last_time = new_table.opened(launch.runtime.state, "host").table
    return launch.play(Host(flags.table(launch.options, last_time)))


def _stop() -> Exit:
    if not (folders := still_running()):
        return Exit(farewell=_("No server has been left running."))
    for folder in folders:
        if not asyncio.run(stop_left_running(folder)):
            log = folder.path / "server.log"
            raise UserError(_("The server did not stop. Its log may say why: {path}", path=log))
    return Exit(farewell=has_stopped(folders[0]))
