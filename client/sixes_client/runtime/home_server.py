"""The user's home server. The first window to need it starts it, and any other joins it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import TypeVar

import filelock

from sixes_client import server_process
from sixes_client.core.address import Address
from sixes_client.core.reports import Received
from sixes_client.core.state.jobs import Steps, ask
from sixes_client.runtime import files
from sixes_client.runtime.channel import Channel
from sixes_client.runtime.local_server import LeftRunning, LocalServer, ServerFolder
from sixes_client.runtime.token_files import TokenFile
from sixes_client.text.complaints import complaint
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, requests

KEY = "home"  # Its tokens are filed under this.
_FLAGS = (
    "--home", "--host=127.0.0.1", "--port=0", "--no-ssh", "--web-port=off", "--no-announce",
    "--server-name=home", "--request-rate=1000000", "--dead-seconds=86400",
)  # fmt: skip
_LOOK_SECONDS = 0.05

_Result = TypeVar("_Result")


def folder() -> ServerFolder:
    return ServerFolder(files.data_path() / "home")


class HomeServer:
    """It lasts as long as the window that started it. Another then starts it again.

    Whoever connects is taken for the user, so it has a password that only they can read.
    """

    def __init__(self) -> None:
        self.address = Address("127.0.0.1")
        self.password: str | None = None
        self._own: tuple[LocalServer, filelock.BaseFileLock] | None = None
        self._starting: asyncio.Task[None] | None = None

    async def reach(self) -> None:
        """Find it or start it. Raises UserError."""
        if self._starting is None or self._starting.done():
            self._starting = asyncio.create_task(self._find_or_start())
        await asyncio.shield(self._starting)  # The player may move on, and need it all the same.

    async def _find_or_start(self) -> None:
        home = folder()
        # A server with no window for its parent is about to stop.
        while not ((self._own or home.is_taken) and (note := home.left_running())):
            await self._stop_own()
            if lock := home.lock():
                password = secrets.token_urlsafe()
                self._own = LocalServer(home, list(_FLAGS), password, or_any_port=False), lock
                ready = await self._own[0].start()
                home.note_left_running(LeftRunning(ready=ready, code="", password=password))
            else:
                await asyncio.sleep(_LOOK_SECONDS)
        server_process.dismiss_waiting_server()
        self.address = Address(note.ready.local_address, note.ready.port)
        self.password = note.password

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
            with suppress(asyncio.CancelledError, UserError):
                await self._starting
        await self._stop_own()

    async def _stop_own(self) -> None:
        if self._own:
            child, lock = self._own
            folder().forget_left_running()
            await child.stop()
            lock.release()
            self._own = None

    @asynccontextmanager
    async def visit(self, name: str, *, is_named: bool) -> AsyncIterator["Visit"]:
        """Connect as a window that only asks, once the inbox has been taken in."""
        await self.reach()
        token = TokenFile.take(KEY, name, usual=True)
        channel = await Channel.open(self.address, tls=False)
        try:
            async with aclosing(channel.listen()) as stream:
                visit = Visit(channel, stream, is_named)
                whose = token.stored.token, self.password
                hello = requests.Hello(
                    requests.PROTOCOL, name, *whose, catch_up=True, no_resume=True
                )
                if (await visit.ask(hello, events.Welcome)).table:
                    await visit.ask(requests.Leave(set_aside=True), events.Event)
                await visit.take_in()
                yield visit
        finally:
            token.release()
            await channel.close()


class Visit:
    def __init__(self, channel: Channel, stream: AsyncIterator[Received], is_named: bool) -> None:
        self._channel = channel
        self._stream = stream
        self._is_named = is_named

    async def take_in(self) -> events.TakenIn:
        return await self.ask(requests.TakeIn(self._is_named), events.TakenIn)

    async def ask(self, request: requests.Request, kind: type[_Result]) -> _Result:
        return await self.run(ask(request, kind))

    async def run(self, steps: Steps[_Result]) -> _Result:
        """Run a job to its end. Raises UserError."""
        self._channel.send(next(steps), id=1)
        async for received in self._stream:
            if received.re is not None:
                try:
                    self._channel.send(steps.send(received.event), id=1)
                except StopIteration as ended:
                    result: _Result = ended.value
                    return result
            elif isinstance(notice := received.event, events.Notice) and notice.cause:
                raise UserError(complaint(events.Error(notice.code, notice.message, notice.cause)))
        raise UserError(_("Your home server stopped meanwhile. Nothing is lost. Try again."))
