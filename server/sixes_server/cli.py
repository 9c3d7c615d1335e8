"""The `sixes-server` command: which command to run, and what its failure looks like."""

import argparse
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from sixes_protocol import flags
from sixes_protocol.bot_script import BotError
from sixes_protocol.children import ServerFailed, report
from sixes_protocol.release import VERSION
from sixes_protocol.standard_streams import first_of, print_bytes, run_checking_output
from sixes_server.command_errors import CommandError, PortTaken, StorageFailure
from sixes_server.commands import admin, arena, config, configuration


def main(arguments: list[str] | None = None) -> int:
    command = partial(_run, sys.argv[1:] if arguments is None else arguments)
    return run_checking_output(command, _cannot_print)


def _cannot_print(fault: OSError) -> str:
    if fault.filename:
        return f"sixes-server: Cannot write {fault.filename}: {fault.strerror}. Check --output."
    return (
        f"sixes-server: Cannot write the output ({fault.strerror})."
        " It is closed or full: send it somewhere else."
    )


def _run(arguments: list[str]) -> int:
    parser = make_parser(_ChildParser if "--child" in arguments else argparse.ArgumentParser)
    options = parser.parse_args(arguments)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The expert's sums are too small to share out.
    status = 0
    try:
        options.run(options)
    except* (CommandError, BotError) as errors:
        _report(first_of(errors), to_parent=options.child)
        status = 1
    except* KeyboardInterrupt:
        status = 1
    return status


def make_parser(kind: type[argparse.ArgumentParser]) -> argparse.ArgumentParser:
    parser = kind(
        prog="sixes-server",
        description="Serve games of Sixes until stopped.",
        epilog="`sixes-server config` lists every setting; each is also a flag.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    configuration.add_flags(parser)
    parser.add_argument(
        "--ask-password", action="store_true", help="type a password that players must give"
    )
    parser.add_argument(
        "--ready-file", type=Path, metavar="FILE", help="once listening, write the ports here"
    )
    for_a_client = partial(parser.add_argument, action="store_true", help=argparse.SUPPRESS)
    for_a_client("--child")  # It reports on standard output, and stops when its input ends.
    for_a_client("--home")  # It is one user's home server, which nobody else will join.
    for_a_client("--new-evening")  # Tables that have no game to resume are closed.
    parser.set_defaults(run=_serve)
    command = parser.add_subparsers(title="other commands", metavar="COMMAND").add_parser
    config.add_arguments(command("config", help="print the settings in force, ready to save"))
    admin.add_arguments(command("admin", help="look after a server"))
    arena.add_arguments(command("arena", help="play one bot against others, or rank many"))
    completing = command("completion", help="print a script for a shell to complete commands")
    flags.add_completion_flags(completing)
    completing.set_defaults(run=partial(_complete, parser))
    return parser


def _complete(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    print_bytes(flags.completion_script(parser, options.shell), options.output)


class _ChildParser(argparse.ArgumentParser):
    """A parser that reports wrong usage to `sixes host`, which passes some flags on unread."""

    def error(self, message: str) -> NoReturn:
        report(ServerFailed("other", message))
        super().error(message)


def _serve(options: argparse.Namespace) -> None:
    from sixes_server.commands.serve import serve  # trio is slow to import.

    if options.ask_password:
        options.password = configuration.ask_password()
    serve(configuration.load(vars(options), os.environ, to_serve=True), options)


def _report(error: BaseException, *, to_parent: bool) -> None:
    if to_parent and isinstance(error, StorageFailure):
        report(ServerFailed(error.cause, str(error)))
    elif to_parent:
        taken = isinstance(error, PortTaken)
        report(ServerFailed("port_taken" if taken else "other", str(error)))
    with suppress(OSError):  # The log may be on the disk that is full.
        print(f"sixes-server: {error}", file=sys.stderr)
