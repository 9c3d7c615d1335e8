"""From the words of a command line to a command, and from its end to an exit status."""

import argparse
import io
import logging
import sys
from functools import partial

from sixes_client.commands import (
    bot,
    daily,
    export,
    find,
    flags,
    games,
    host,
    import_,
    join,
    learn,
    practise,
    replay,
    reports,
    solo,
    standings,
    stats,
    verify,
)
from sixes_client.commands.launch import Launch
from sixes_client.commands.passwords import password
from sixes_client.core.address import address_and_code, code_in
from sixes_client.core.scenes import Exit
from sixes_client.user_error import UserError
from sixes_protocol import completion
from sixes_protocol.release import VERSION

_COMMANDS = (
    solo, learn, daily, practise, host, join, find,
    games, stats, standings, export, import_, replay, verify, bot,
)  # fmt: skip


def parser() -> argparse.ArgumentParser:
    common = [flags.common()]
    top = argparse.ArgumentParser(
        prog="sixes",
        description="The Spanish card game for five. With no command, the home screen.",
        parents=common,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    top.set_defaults(run=Launch.play)
    commands = top.add_subparsers(metavar="COMMAND")
    for module in _COMMANDS:
        command = commands.add_parser(
            module.__name__.rpartition(".")[2].removesuffix("_"),
            aliases=getattr(module, "ALIASES", ()),
            help=module.__doc__,
            description=module.__doc__,
            parents=common,
            argument_default=argparse.SUPPRESS,
        )
        command.set_defaults(run=module.run)
        if hasattr(module, "add_flags"):
            module.add_flags(command)
    completing = commands.add_parser("completion", help=completion.MEANING)
    completion.add_flags(completing)
    completing.set_defaults(run=partial(_complete, top))
    return top


def _complete(top: argparse.ArgumentParser, launch: Launch) -> Exit:
    return reports.write(launch.options, completion.script(top, launch.options["shell"]))


def run(words: list[str]) -> int:
    usage = parser()
    options = vars(usage.parse_args(words))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.getLogger().addHandler(logging.NullHandler())  # A library's log would mar the screen.
    launch = Launch.of(options)
    try:  # Only now is the language known in which to refuse these.
        if "address" in options:
            options["address"], pasted_code = address_and_code(options["address"])
            options["code"] = code_in(options.get("code", "")) or pasted_code
        launch.runtime.state.profile.password = password(options, is_new=options["run"] is host.run)
    except UserError as error:
        usage.error(launch.written(str(error)))
    except KeyboardInterrupt:
        return 1
    try:
        exit: Exit = options["run"](launch)
    except UserError as error:
        exit = Exit(1, str(error))
    except KeyboardInterrupt:
        return 1
    if exit.farewell:
        print(launch.written(exit.farewell), file=sys.stderr if exit.status else sys.stdout)
    return exit.status
