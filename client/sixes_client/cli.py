"""The `sixes` command."""

import asyncio
import io
import logging
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from sixes_client import arguments, errands
from sixes_client.client import Client
from sixes_client.link.address import Address
from sixes_client.machine import Machine
from sixes_client.pages.new_table import SOLO
from sixes_client.plain.console import OwnConsole
from sixes_client.plain.line_mode import LineMode
from sixes_client.play.review import Review
from sixes_client.play.session import Wish
from sixes_client.preferences import Preferences
from sixes_client.running import run_together
from sixes_client.surroundings import Surroundings
from sixes_client.system import on_signal
from sixes_client.trouble import Trouble
from sixes_protocol import requests


def main(words: list[str] | None = None) -> int:
    parser = arguments.parser()
    options = vars(parser.parse_args(words))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.getLogger().addHandler(logging.NullHandler())  # A library's log would mar the screen.
    machine = _machine(options)
    client = Client(_surroundings(options), Preferences(), machine)
    machine.load_settings(client)
    try:
        if "address" in options:
            options["address"] = Address.parse(options["address"])
    except Trouble as trouble:
        parser.error(client.look.written(str(trouble)))
    try:
        match options["command"]:
            case "find":
                client.farewell = errands.find(machine)
            case "verify":
                client.farewell = errands.verify(Path(options["file"]))
            case "bot":
                errands.seat_bot(client, machine, options)
            case _:
                asyncio.run(_play(client, machine, options))
    except Trouble as trouble:
        client.status, client.farewell = 1, str(trouble)
    except KeyboardInterrupt:
        return 1
    if client.farewell:
        print(
            client.look.written(client.farewell), file=sys.stderr if client.status else sys.stdout
        )
    return client.status


def _surroundings(options: dict[str, Any]) -> Surroundings:
    environment = dict(os.environ)
    if sys.flags.utf8_mode and environment.get("LANG") in ("C", "POSIX"):
        environment.pop("LC_CTYPE", None)  # Python's own doing, which hides the terminal's word.
    unicode = "utf" in (sys.stdout.encoding or "").lower() and not _tmux_drops_unicode()
    return Surroundings.of(
        environment,
        plain="plain" in options or not (os.isatty(0) and os.isatty(1)),
        ascii="ascii" in options or not unicode,
        language=options.get("lang"),
    )


def _tmux_drops_unicode() -> bool:
    """Started with no locale, as in many SSH logins, tmux shows each suit as `_`."""
    if "TMUX" not in os.environ or "utf" in os.environ.get("LANG", "").lower():
        return False
    ask = ["tmux", "display-message", "-p", "#{client_utf8}"]
    try:
        return subprocess.check_output(ask, stderr=subprocess.DEVNULL, timeout=1).strip() == b"0"
    except (OSError, subprocess.SubprocessError):
        return False


def _machine(options: dict[str, Any]) -> Machine:
    flags = [
        f"--{name.replace('_', '-')}={options[name]}"
        for name in ("host", "port", "ssh_port")
        if name in options
    ]
    return Machine(
        given_name=options.get("name"),
        password=options.get("password") or os.environ.get("SIXES_PASSWORD") or None,
        discover="no_discover" not in options
        and os.environ.get("SIXES_NO_DISCOVER", "0") in ("", "0"),
        host_flags=flags + ["--no-ssh"] * ("no_ssh" in options),
        any_port="port" not in options and not os.environ.get("SIXES_PORT"),
    )


async def _play(client: Client, machine: Machine, options: dict[str, Any]) -> None:
    remark = client.remark
    match options["command"]:
        case "solo":
            machine.solo(client, Wish(arguments.table(options, SOLO), start=True))
        case "learn":
            machine.solo(client, Wish(requests.Lesson()))
        case "host":
            machine.host(client, arguments.table(options, requests.Create()))
        case "join":
            machine.join(client, options["address"], options["code"])
        case "replay":
            client.machine = None  # With no home to go back to, leaving the replay quits.
            client.stack.append(Review.of_file(errands.read_game(Path(options["file"]))))
    if client.visit:
        client.visit.from_command = True
        print(remark, end="\n" * bool(remark), file=sys.stderr)
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        on_signal(name, client.finish)
    if client.surroundings.plain:
        console = OwnConsole(client.finish)
        front = LineMode(client, console)
        if console.interactive:
            on_signal("SIGINT", front.interrupt)
        try:
            await run_together(client, front.run(), patient=False)
        finally:
            console.hide_typing(False)
    else:
        from sixes_client.screens.screen import Screen  # Line mode needs no prompt_toolkit.
        from sixes_client.screens.terminal import Terminal

        await run_together(client, Terminal(Screen(client)).run(), patient=True)
