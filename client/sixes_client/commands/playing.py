"""The commands that lead to a table."""

import argparse
import asyncio
import time
from contextlib import closing
from datetime import date

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.intents import Host, JoinServer, Practise, SitDown
from sixes_client.core.pages import new_table
from sixes_client.core.scenes import Exit
from sixes_client.runtime.discovery import Finder
from sixes_client.runtime.local_server import has_stopped, still_running, stop_left_running
from sixes_client.runtime.reachability import likely_block
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.flags import add_flag
from sixes_protocol.options import TableOptions
from sixes_protocol.periods import read_date
from sixes_protocol.requests import Daily, Lesson

_LOOK_SECONDS = 2.5


def add_commands(add: flags.AddCommand) -> None:
    flags.add_table(add("solo", _solo), for_people=False)
    add("learn", _learn)
    daily = add("daily", _daily)
    daily.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="an earlier day's")
    add_flag(daily, TableOptions, "pace")
    add("practise", _practise, "practice")
    _add_host_flags(add("host", _host))
    join = add("join", _join)
    join.add_argument("address", metavar="ADDRESS", help="HOST, HOST:PORT, [IPv6]:PORT or a link")
    code = "a table's code, or a transfer code"
    join.add_argument("code", metavar="CODE", nargs="?", default="", help=code)
    flags.add_password(join)
    add("find", _find)


def _add_host_flags(parser: argparse.ArgumentParser) -> None:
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
    parser.set_defaults(sets_password=True)


def _solo(launch: Launch) -> Exit:
    """Play against four bots."""
    return launch.play(SitDown(flags.table(launch.options, new_table.SOLO), start=True))


def _learn(launch: Launch) -> Exit:
    """Play one guided round."""
    return launch.play(SitDown(Lesson()))


def _daily(launch: Launch) -> Exit:
    """Play today's challenge: three rounds, the same for everyone."""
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


def _practise(launch: Launch) -> Exit:
    """Find the best card in one position after another."""
    return launch.play(Practise())


def _host(launch: Launch) -> Exit:
    """Start a server, and open a table for friends."""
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


def _join(launch: Launch) -> Exit:
    """Join a server, or a table on it."""
    return launch.play(JoinServer(launch.options["address"], launch.options["code"]))


def _find(launch: Launch) -> Exit:
    """List the servers on this network."""
    if not flags.discovering(launch.options):
        raise UserError(
            _("Looking for games is switched off by --no-discover or SIXES_NO_DISCOVER.")
        )
    with closing(Finder(lambda: None)) as finder:
        time.sleep(_LOOK_SECONDS)
    lines = []
    for server in finder.servers:
        tables = [f"{code} ({phrases.free_seats(free)})" for code, free in server.tables]
        lines.append("  ".join([server.address.with_port, server.name, *tables]))
    if not lines:
        why = _("No games found nearby. Ask the host for the address, and type: sixes join ADDRESS")
        raise UserError(f"{why}\n{likely_block()}".strip())
    return Exit(farewell="\n".join(lines))
