"""What every command starts from: this player's runtime, and this terminal."""

import asyncio
import getpass
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from sixes_client.commands.flags import Options, discovering
from sixes_client.core import reports
from sixes_client.core.intents import Intent
from sixes_client.core.profile import Profile
from sixes_client.core.scenes import Exit
from sixes_client.runtime import files
from sixes_client.runtime.home_server import HomeServer, Visit
from sixes_client.runtime.installed import Installed, Network
from sixes_client.runtime.reachability import likely_block
from sixes_client.runtime.runner import Runtime
from sixes_client.system import is_legacy_console, on_signal, run_on_selector, user_locale
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.text.language import language_of
from sixes_client.user_error import UserError
from sixes_protocol.requests import WEB_PORT
from sixes_protocol.saved_game import SavedGame
from sixes_protocol.standard_streams import is_terminal

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Launch:
    options: Options
    runtime: Runtime
    can: Capabilities
    home: HomeServer

    @classmethod
    def of(cls, options: Options) -> "Launch":
        can = _capabilities(options)
        profile = Profile(
            login=_login(),
            language=language_of({"LANG": user_locale(), **os.environ}),
            given_name=options.get("name"),
            given_language=options.get("lang"),
            visual=not can.plain,
            likely_block=likely_block,
        )
        installed = Installed(profile, _network(options))
        return cls(options, installed.runtime, can, installed.home)

    def written(self, text: str) -> str:
        """Return the text with its cards as this terminal shows them."""
        return self.can.notation(self.runtime.scene().style).written(text)

    def play(self, destination: Intent | SavedGame | None = None) -> Exit:
        state = self.runtime.state
        complaint = self.runtime.scene().status_message
        if state.profile.given_name and not (state.preferences.name or complaint):
            # A first name is kept, or their next evening would be under their login.
            state.preferences = replace(state.preferences, name=state.profile.given_name)
            with suppress(UserError):
                files.write(files.settings_path(), state.preferences)
        if destination and complaint:
            # The table would hide it.
            print(self.written(complaint), file=sys.stderr)
        return run_on_selector(self._play(reports.Launched(destination)))

    async def _play(self, launched: reports.Launched) -> Exit:
        # prompt_toolkit is slow to import, and some commands need no terminal.
        from sixes_client.terminal.local import LocalTerminal
        from sixes_client.terminal.play import play

        closed = partial(self.runtime.dispatch, reports.Stop(window_closed=True))
        on_signal("SIGHUP", closed)
        for name in ("SIGTERM", "SIGINT"):
            on_signal(name, partial(self.runtime.dispatch, reports.Stop()))
        try:
            return await play(self.runtime, launched, LocalTerminal(on_closed=closed), self.can)
        finally:
            await self.home.close()

    def at_home(self, work: Callable[[Visit], Awaitable[_Result]]) -> _Result:
        """Do some work with the home server, and no terminal. Raises UserError."""

        async def visit() -> _Result:
            state = self.runtime.state
            try:
                async with self.home.visit(state.own_name, is_named=state.is_named) as home:
                    return await work(home)
            finally:
                await self.home.close()

        return asyncio.run(visit())


def _login() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""


def _capabilities(options: Options) -> Capabilities:
    environment = dict(os.environ)
    if sys.flags.utf8_mode and environment.get("LANG") in ("C", "POSIX"):
        environment.pop("LC_CTYPE", None)  # Python's own doing, which hides the terminal's word.
    # Python turns to UTF-8 where there is no locale, but there tmux shows each suit as `_`.
    no_locale = sys.flags.utf8_mode and "utf" not in environment.get("LANG", "").lower()
    in_ascii_tmux = no_locale and "TMUX" in environment
    unicode = "utf" in (sys.stdout.encoding or "").lower() and not in_ascii_tmux
    return Capabilities.of(
        environment,
        plain="plain" in options or not (is_terminal(0) and is_terminal(1)) or is_legacy_console(),
        ascii="ascii" in options or not unicode,
    )


def _network(options: Options) -> Network:
    flags = [
        f"--{name.replace('_', '-')}={options[name]}"
        for name in ("host", "port", "ssh_port", "public_name")
        if name in options
    ]
    web_port = options.get("web_port") or os.environ.get("SIXES_WEB_PORT") or WEB_PORT
    flags.append(f"--web-port={'off' if 'no_web' in options else web_port}")
    if "no_ssh" in options:
        flags.append("--no-ssh")
    return Network(
        discover=discovering(options),
        host_flags=flags,
        any_port="port" not in options and not os.environ.get("SIXES_PORT"),
        is_open="no_password" in options,
    )
