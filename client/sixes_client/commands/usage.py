"""From the words of a command line to a command, and from its end to an exit status."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass

from sixes_client.commands import bot, flags, playing, your_games
from sixes_client.commands.launch import Launch
from sixes_client.core.address import address_and_code, code_in
from sixes_client.core.scenes import Exit
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.flags import add_completion_flags, completion_script
from sixes_protocol.release import VERSION
from sixes_protocol.standard_streams import is_terminal, print_bytes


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

    def add(name: str, run: Callable[[Launch], Exit], *aliases: str) -> argparse.ArgumentParser:
        sentence = run.__doc__ or ""
        command = commands.add_parser(
            name,
            aliases=aliases,
            help=sentence[:1].lower() + sentence[1:-1],
            description=sentence,
            parents=common,
            argument_default=argparse.SUPPRESS,
        )
        command.set_defaults(run=run)
        return command

    for module in playing, your_games, bot:
        module.add_commands(add)
    add_completion_flags(add("completion", _complete))
    return top


def _complete(launch: Launch) -> Exit:
    """Print a script that lets a shell complete these commands."""
    print_bytes(completion_script(parser(), launch.options["shell"]), launch.options["output"])
    return Exit()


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
        launch.runtime.state.profile.password = _password(options)
    except UserError as error:
        usage.error(launch.written(str(error)))
    try:
        exit: Exit = options["run"](launch)
    except UserError as error:
        exit = Exit(1, str(error))
    if exit.farewell:
        print(launch.written(exit.farewell), file=sys.stderr if exit.status else sys.stdout)
    return exit.status


def _password(options: flags.Options) -> str | None:
    """Return the server's password, if one is given. Raises UserError."""
    text = options.get("password") or os.environ.get("SIXES_PASSWORD", "")
    try:
        if "ask_password" in options:
            text = _typed(_("Password"))
            if "sets_password" in options and _typed(_("The same again")) != text:
                raise UserError(_("The two passwords differ. Run this again."))
        text.encode()
    except UnicodeError:
        raise UserError(_("The password is not UTF-8 text. Type it in a UTF-8 terminal.")) from None
    return text or None


def _typed(question: str) -> str:
    if not is_terminal(0):
        raise UserError(_("--ask-password needs a terminal. Set SIXES_PASSWORD instead."))
    with suppress(EOFError):
        if text := getpass(f"{question}: "):
            return text
    raise UserError(_("No password was typed. Run this again."))
