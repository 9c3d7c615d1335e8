"""The flags and commands of `sixes`."""

import argparse
from collections.abc import Callable
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from sixes_client.language import LANGUAGES
from sixes_protocol.requests import Create, Level
from sixes_protocol.rule_flags import add_rule_flags, rules_from_flags
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key


def parser() -> argparse.ArgumentParser:
    """An option that is not given is absent, so each can come before or after the command."""
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--name", type=_name, help="default: your saved name, else your login name")
    common.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    common.add_argument("--ascii", action="store_true", help="use no Unicode")
    common.add_argument("--lang", type=str.lower, choices=LANGUAGES)
    common.add_argument(
        "--no-discover",
        action="store_true",
        help="do not use the network to find or announce games",
    )
    top = argparse.ArgumentParser(
        prog="sixes",
        description="The Spanish card game for five. With no command, the home screen.",
        parents=[common],
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=does, description=does, parents=[common], argument_default=argparse.SUPPRESS
        )

    _add_table_flags(command("solo", "play against four bots"))
    command("learn", "play one guided round")
    host = command("host", "start a server, and open a table for friends")
    _add_table_flags(host)
    clock = "1 to 3600, or 0 for no clock (default 60)"
    host.add_argument(
        "--turn-seconds",
        "--clock",
        type=_field(Create, "turn_seconds", clock),
        metavar="N",
        help=clock,
    )
    host.add_argument("--private", action="store_true", help="do not list the table")
    host.add_argument("--host", metavar="ADDRESS", help="default: every interface")
    host.add_argument("--port", metavar="N", help="default 6606, or a free one if that is taken")
    host.add_argument("--ssh-port", metavar="N", help="default 6622")
    host.add_argument("--no-ssh", action="store_true", help="keep the SSH door shut")
    join = command("join", "join a server, or a table on it")
    join.add_argument("address", metavar="ADDRESS", help="HOST, HOST:PORT or [IPv6]:PORT")
    join.add_argument(
        "code", metavar="CODE", nargs="?", default=None, help="a table's code, or a move code"
    )
    command("find", "list the servers on this network")
    command("replay", "step through a saved game").add_argument("file", metavar="FILE")
    command("verify", "check a saved game's deals and moves").add_argument("file", metavar="FILE")
    bot = command("bot", "seat a bot of your own")
    for word in ("file", "address", "code"):
        bot.add_argument(word, metavar="FILE.py" if word == "file" else word.upper())
    for each in (host, join, bot):
        each.add_argument("--password", metavar="TEXT", help="or set SIXES_PASSWORD")
    return top


def table(options: dict[str, Any], usual: Create) -> Create:
    rules = rules_from_flags(options)
    wishes = ("bots", "pace", "hints", "turn_seconds", "private")
    return replace(
        usual, rules=rules, **{wish: options[wish] for wish in wishes if wish in options}
    )


def _add_table_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument("--bots", type=str.lower, choices=get_args(Level), help="default: steady")
    pace = "seconds that a bot takes, 0 to 3600 (default 0.8)"
    command.add_argument("--pace", type=_field(Create, "pace", pace), metavar="N", help=pace)
    command.add_argument("--no-hints", dest="hints", action="store_false")
    add_rule_flags(command)


def _field(kind: type[msgspec.Struct], name: str, meaning: str) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            number = float(text.replace(",", "."))
            return getattr(msgspec.convert({name: number}, kind), name)
        except (ValueError, msgspec.ValidationError):
            raise argparse.ArgumentTypeError(f"takes {meaning}") from None

    return read


def _name(text: str) -> str:
    if not name_key(text) or cells(clean(text)) > NAME_CELLS:
        raise argparse.ArgumentTypeError(f"takes 1 to {NAME_CELLS} letters")
    return clean(text)
