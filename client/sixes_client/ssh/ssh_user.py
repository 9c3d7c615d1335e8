"""One remote user's session: a client of their own, on their terminal, tied to this server."""

import argparse
import asyncio
import contextvars
import shlex
import socket
import textwrap
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

import asyncssh

from sixes_client.core import effects, intents, reports
from sixes_client.core.address import Address, unwrapped
from sixes_client.core.profile import Profile
from sixes_client.gateways.metering import Meter, Shares
from sixes_client.gateways.parent import StatusOf
from sixes_client.gateways.vouching import RemoteCredentials
from sixes_client.runtime.runner import Runtime, drop_traceback
from sixes_client.ssh.authorized_keys import AuthorizedKeys
from sixes_client.ssh.held_games import HeldGames, command_to_get
from sixes_client.ssh.remote_terminal import RemoteTerminal
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.play import play
from sixes_client.text.language import (
    LANGUAGES,
    _,
    in_every_language,
    language_of,
    new_speaker,
    speak,
)
from sixes_protocol.children import PlayerQuery, SshGatewaySettings
from sixes_protocol.codes import is_transfer_code
from sixes_protocol.saved_game import to_file

_NUMERIC = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV
_PIECE_BYTES = 512  # That can be a dozen packets, each of which has to be decrypted.


@dataclass(frozen=True)
class Shared:
    """What all of a gateway's connections have in common."""

    settings: SshGatewaySettings
    authorized_keys: AuthorizedKeys | None
    status_of: StatusOf
    users: set["RemoteUser"] = field(default_factory=set)
    held_games: HeldGames = field(default_factory=HeldGames)
    shares: Shares = field(default_factory=lambda: Shares(_PIECE_BYTES))
    connections_from: Counter[str] = field(default_factory=Counter)


class _RemoteCommand(argparse.ArgumentParser):
    """The only words that a remote command may hold."""

    def __init__(self) -> None:
        super().__init__(add_help=False, allow_abbrev=False)
        self.add_argument("code", nargs="?")
        self.add_argument("--plain", action="store_true")
        self.add_argument("--ascii", action="store_true")
        self.add_argument("--lang", type=str.lower, choices=LANGUAGES)

    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


_REMOTE_COMMAND = _RemoteCommand()


@dataclass(eq=False)
class RemoteUser(asyncssh.SSHServerSession[bytes]):
    shared: Shared
    credentials: RemoteCredentials
    keyless: bool
    connection: asyncssh.SSHServerConnection
    on_start: Callable[[], None]
    meter: Meter

    def __post_init__(self) -> None:
        self._login = self.credentials.name
        self._context = contextvars.Context()  # It holds the remote user's language.
        self._task: asyncio.Task[None] | None = None
        self._runtime: Runtime | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        dialled = self.connection.get_extra_info("sockname")
        # Unlike the bare address, this keeps a link-local one's zone.
        self._gateway = Address(socket.getnameinfo(dialled, _NUMERIC)[0], dialled[1])
        self._flags = ["-p", str(self._gateway.port)]  # These bring `ssh` here again.
        if alias := self.shared.settings.alias:
            self._flags += ["-o", f"HostKeyAlias={alias}"]
        limit = self.shared.settings.unsent_bytes
        self._terminal = RemoteTerminal(chan, self.connection, limit, self.meter)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # A command that is not ours is then answered in words.

    def session_started(self) -> None:
        self.on_start()
        self.shared.users.add(self)
        self._task = asyncio.create_task(self._run(), context=self._context)
        self._task.add_done_callback(drop_traceback)

    async def see_out(self) -> None:
        """Put the remote user's terminal back as the gateway closes, and say how to return."""
        if self._runtime:
            self._context.run(self._runtime.dispatch, reports.GatewayClosing())
        await self.connection.wait_closed()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._terminal.received(data)

    def eof_received(self) -> bool:
        self._terminal.received(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._terminal.resized()

    def connection_lost(self, exc: Exception | None) -> None:
        self.shared.users.discard(self)
        if self._task:
            self._task.cancel()
        if exc is None:
            # Not at once, so that the remote user's own side can close in good order.
            asyncio.get_running_loop().call_later(1, self.connection.abort)
        else:
            self.connection.abort()

    async def _run(self) -> None:
        new_speaker()
        status = 1
        try:
            status = await self._session()
        finally:
            with suppress(OSError):
                self._channel.exit(status)

    def _hold_file(self, content: bytes, suffix: str) -> None:
        assert self._runtime is not None
        code = self.shared.held_games.hold(content)
        command = command_to_get(code, self._login, self._gateway.host, self._flags, suffix)
        self._runtime.dispatch(reports.GameHeld(command))

    async def _send_game(self, code: str) -> int:
        if file := self.shared.held_games.get(code):
            await self._terminal.send_file(file)
            return 0
        why = _("No game is waiting under that code. Choose Save again.")
        with suppress(OSError):  # Standard error still reaches someone who redirects the output.
            self._channel.write_stderr(f"{why}\n".encode())
        return 1

    async def _name(self) -> str:
        """Return the remote user's name, or the empty string if they have to be asked for one.

        An invitation's `ssh` line has NAME where the name goes, and people paste it as it is.
        """
        placeholders = in_every_language("NAME")
        if self._login not in placeholders:
            return self._login
        known = (await self.shared.status_of(PlayerQuery(self.credentials.token))).name
        return "" if known in placeholders else known

    async def _session(self) -> int:
        terminal = self._terminal
        term = self._channel.get_terminal_type()
        terminal.interactive = term is not None
        environment = {**self._channel.get_environment(), "TERM": term or ""}
        command = unwrapped((self._channel.get_command() or "")[:200]).split()
        speak(language_of(environment))
        match command:
            case ["save", code] if not code.startswith("-"):  # Alone, it could be a table's code.
                return await self._send_game(code)
        try:
            words = _REMOTE_COMMAND.parse_args(command)
            code = (words.code or "").replace("-", "")
            if code and not (code.isascii() and code.isalpha() and len(code) in (4, 6, 8)):
                raise ValueError(code)
        except ValueError:
            usage = _(
                "This gateway leads only to a game of Sixes. It takes: [CODE] [--plain] [--ascii]"
                " [--lang L]"
            )
            terminal.say(f"{usage}\n")
            return 2
        can = Capabilities.of(environment, plain=words.plain or not term, ascii=words.ascii)
        name = await self._name()
        profile = Profile(
            login=name,
            nameless=not name,
            language=language_of(environment),
            given_language=words.lang,
            visual=not can.plain,
            keyless=self.keyless,
            gateway=self._gateway,
            way_back=self._way_back(words),
        )
        credentials = self.credentials
        credentials.name = "" if is_transfer_code(name) else name
        runtime = self._runtime = Runtime(profile, lambda connect: credentials)
        runtime.handle(effects.SaveGame, lambda save: self._hold_file(to_file(save.game), ".json"))
        runtime.handle(effects.SaveFile, lambda save: self._hold_file(save.content, save.suffix))
        launched = reports.Launched(intents.JoinServer(None, code))
        exit = await play(runtime, launched, terminal, can)
        if exit.farewell:
            terminal.allow(len(exit.farewell))
            prose, *rest = can.notation(runtime.scene().style).written(exit.farewell).split("\n")
            # The terminal would break a code in two. A command stays on one line, to be copied.
            width = terminal.size().columns if terminal.interactive else len(prose)
            lines = textwrap.wrap(prose, max(20, width), break_on_hyphens=False)
            terminal.say("\n".join([*lines, *rest, ""]))
        return exit.status

    def _way_back(self, words: argparse.Namespace) -> str:
        name = self._login
        flags = [f"--{flag}" for flag in ("plain", "ascii") if getattr(words, flag)]
        flags += ["--lang", words.lang] if words.lang else []
        ssh = ["ssh", "-t" if self._terminal.interactive else "-T", *self._flags]
        # After `--`, nothing is taken for one of ssh's own flags.
        ssh += ["--"] if flags or name.startswith("-") else []
        return shlex.join([*ssh, f"{name}@{self._gateway.host}", *flags])
