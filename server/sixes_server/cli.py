"""The `sixes-server` command."""

import argparse
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sixes_protocol.bot_script import BotError
from sixes_protocol.children import ServerFailed
from sixes_server import configuration
from sixes_server.admin import orders
from sixes_server.commands import arena
from sixes_server.commands.printing import print_utf8, tell_parent
from sixes_server.errors import CommandError, PortTaken
from sixes_server.logs import start_logging
from sixes_server.store.directory import back_up

_SHOWN = ("host", "port", "ssh", "ssh_port", "announce", "data_dir", "password", "log_format")
_ORDERS = {
    "status": (None, "figures for a person or a monitor"),
    "tables": (None, "list the tables"),
    "players": (None, "list the players"),
    "say": ("TEXT", "show a line to everyone"),
    "kick": ("NAME", "remove a player, who may come back"),
    "ban": ("NAME-OR-ADDRESS", "remove a player or an address, and keep them out"),
    "unban": ("NAME-OR-ADDRESS", "lift a ban"),
    "close": ("CODE", "close a table"),
    "backup": ("NEW-DIRECTORY", "copy games, players and keys, even during play"),
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _parser(_ChildParser if "--child" in arguments else argparse.ArgumentParser)
    options = parser.parse_args(arguments)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The expert's sums are too small to share out.
    status = 0
    try:
        options.run(options)
    except* (CommandError, BotError) as errors:
        error = _first(errors)
        if options.child:
            taken = isinstance(error, PortTaken)
            tell_parent(ServerFailed("port_taken" if taken else "other", str(error)))
        with suppress(OSError):  # The log may be on the disk that is full.
            print(f"sixes-server: {error}", file=sys.stderr)
        status = 1
    except* (KeyboardInterrupt, BrokenPipeError):
        status = 1
    return status


class _ChildParser(argparse.ArgumentParser):
    """`sixes host` passes some of its flags on unread, so wrong usage is its business too."""

    def error(self, message: str) -> NoReturn:
        tell_parent(ServerFailed("other", message))
        super().error(message)


def _first(fault: BaseException) -> BaseException:
    return _first(fault.exceptions[0]) if isinstance(fault, BaseExceptionGroup) else fault


def _parser(kind: type[argparse.ArgumentParser]) -> argparse.ArgumentParser:
    parser = kind(
        prog="sixes-server",
        description="Serve games of Sixes until stopped.",
        epilog="`sixes-server config` lists every setting; each is also a flag.",
        allow_abbrev=False,
    )
    configuration.add_flags(parser, _SHOWN)
    parser.add_argument(
        "--ready-file", type=Path, metavar="FILE", help="once listening, write the ports here"
    )
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    config = commands.add_parser("config", help="print the settings in force, ready to save")
    configuration.add_flags(config, _SHOWN)
    config.set_defaults(run=_config)

    _add_orders(commands.add_parser("admin", help="look after a running server"))

    arena.add_arguments(commands.add_parser("arena", help="play one bot against others"))
    return parser


def _add_orders(admin: argparse.ArgumentParser) -> None:
    anywhere = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    for parser in (admin, anywhere):
        parser.add_argument("--data-dir", metavar="DIR", default=argparse.SUPPRESS)
        parser.add_argument("--config", metavar="FILE", default=argparse.SUPPRESS)
        parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS)
    admin.set_defaults(run=_admin)
    commands = admin.add_subparsers(dest="order", required=True, metavar="ORDER")
    for name, (argument, meaning) in _ORDERS.items():
        order = commands.add_parser(name, help=meaning, parents=[anywhere])
        if argument:
            order.add_argument("words", nargs="+", metavar=argument)


def _serve(options: argparse.Namespace) -> None:
    from sixes_server.serve import Launch, serve  # trio is slow to import

    settings = configuration.load(vars(options), os.environ)
    start_logging(settings)
    serve(Launch(settings, options.ready_file, options.child))


def _config(options: argparse.Namespace) -> None:
    print_utf8(configuration.as_toml(configuration.load(vars(options), os.environ)))


def _admin(options: argparse.Namespace) -> None:
    directory = configuration.data_dir(configuration.load(vars(options), os.environ))
    argument = " ".join(getattr(options, "words", ()))
    if options.order == "backup":
        back_up(directory, Path(argument).expanduser())
        answer = f"Backed up. To restore, start a server with --data-dir {argument}"
    else:
        answer = orders.give(directory, options.order, argument)
    print_utf8(json.dumps(answer) if "json" in options else orders.in_columns(answer))
