"""One visitor's session: a client of their own, on their terminal, tied to this server."""

import argparse
import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

import asyncssh
import msgspec

from sixes_client.client import Client, Visit
from sixes_client.language import LANGUAGES, _, language_of, new_speaker, speak
from sixes_client.link.address import Address
from sixes_client.link.channel import Channel
from sixes_client.link.link import Link
from sixes_client.pages import leaving, questions
from sixes_client.play.session import Wish
from sixes_client.preferences import Preferences, salvaged
from sixes_client.ssh.console import run_line_mode
from sixes_client.ssh.full_screen import FullScreen
from sixes_client.ssh.line import Line
from sixes_client.surroundings import Surroundings
from sixes_protocol import events, requests
from sixes_protocol.children import SshDoorSettings


@dataclass(frozen=True)
class Identity:
    name: str
    token: str
    address: str
    keyless: bool


class VisitorsPapers:
    tls = False  # The door and the server share a machine.

    def __init__(self, identity: Identity, secret: str) -> None:
        self._identity, self._via = identity, requests.Via(secret, identity.address)

    def hello(self, channel: Channel, password: str | None) -> requests.Hello:
        who = self._identity
        return requests.Hello(requests.PROTOCOL, who.name, who.token, password, self._via)

    def trust(self) -> None:
        """There is no key to doubt."""


class _Words(argparse.ArgumentParser):
    """The only words that a remote command may hold."""

    def __init__(self) -> None:
        super().__init__(add_help=False, allow_abbrev=False)
        self.add_argument("code", nargs="?")
        self.add_argument("--plain", action="store_true")
        self.add_argument("--ascii", action="store_true")
        self.add_argument("--lang", type=str.lower, choices=LANGUAGES)

    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


class Visitor(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        orders: SshDoorSettings,
        identity: Identity,
        connection: asyncssh.SSHServerConnection,
        inside: set["Visitor"],
        on_start: Callable[[], None],
    ) -> None:
        self._orders, self._identity = orders, identity
        self._connection, self._on_start = connection, on_start
        self._inside, self._context = inside, contextvars.Context()  # which holds their language
        self._task: asyncio.Task[None] | None = None
        self._client: Client | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._line = Line(chan, self._connection, self._orders.unsent_bytes)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # to be answered in words, if it is not ours

    def session_started(self) -> None:
        self._on_start()
        self._inside.add(self)
        self._task = asyncio.create_task(self._run(), context=self._context)

    async def see_out(self) -> None:
        """The door is closing: put the visitor's terminal back, and say how to return."""
        if self._client:
            self._context.run(leaving.server_stopped, self._client)
        await self._connection.wait_closed()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._line.received(data)

    def eof_received(self) -> bool:
        self._line.received(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.on_resize()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inside.discard(self)
        if self._task:
            self._task.cancel()
        if exc is None:
            # Not at once, so that the visitor's own side can close in good order.
            asyncio.get_running_loop().call_later(1, self._connection.abort)
        else:
            self._connection.abort()

    async def _run(self) -> None:
        new_speaker()
        status = 1
        try:
            status = await self._visit()
        finally:
            with suppress(OSError):
                self._channel.exit(status)

    async def _visit(self) -> int:
        line, term = self._line, self._channel.get_terminal_type()
        environment = {**self._channel.get_environment(), "TERM": term or ""}
        try:
            words = _Words().parse_args((self._channel.get_command() or "")[:200].split())
            code = (words.code or "").replace("-", "")
            if code and not (code.isascii() and code.isalpha() and len(code) in (4, 6, 8)):
                raise ValueError(code)
        except ValueError:
            speak(language_of(environment))
            line.say(
                _(
                    "This door leads only to a game of Sixes. It takes: [CODE] [--plain]"
                    " [--ascii] [--lang L]"
                )
                + "\n"
            )
            return 2
        around = Surroundings.of(
            environment, plain=words.plain or not term, ascii=words.ascii, language=words.lang
        )
        client = self._client = Client(around, Preferences(), machine=None)
        visit = client.new_visit(Wish.for_code(code))
        visit.session.keyless = self._identity.keyless
        visit.session.on_identity = partial(_follow_identity, client, visit)
        client.keep = lambda chosen: visit.session.send(
            requests.Prefer(msgspec.to_builtins(chosen))
        )
        client.embark(visit, partial(self._link, client))
        await (
            run_line_mode(client, line)
            if around.plain
            else FullScreen(client, line, term or "").run()
        )
        if client.farewell:
            line.allow(len(client.farewell))
            line.say(client.look.written(client.farewell) + "\n")
        return client.status

    async def _link(self, client: Client, visit: Visit) -> None:
        papers = VisitorsPapers(self._identity, self._orders.secret)
        asking = partial(questions.password, client), partial(questions.changed_key, client)
        await Link(
            Address("127.0.0.1", self._orders.game_port), papers, visit.session, None, *asking
        ).run()


def _follow_identity(client: Client, visit: Visit, event: events.Welcome | events.You) -> None:
    """Settings are kept on the server, with the player."""
    session = visit.session
    if event.preferences:
        client.adopt(salvaged(event.preferences)[0])
        name = client.preferences.name
        if isinstance(event, events.Welcome) and name not in ("", event.name) and not event.table:
            session.send(requests.Rename(name))
    if session.keyless and not session.move_code:
        session.send(requests.MoveCode())
