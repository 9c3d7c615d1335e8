"""One page's WebSocket: intents in, within limits, and updates out."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from aiohttp import WSMsgType, web

from sixes_client.gateways.metering import Meter
from sixes_client.text.language import _
from sixes_client.web.callers import Caller
from sixes_client.web.page_messages import Arrival, FromPage, Parting, Probe, Update
from sixes_client.web.updates import Updates
from sixes_client.web.web_user import RemoteUser
from sixes_protocol.children import WebGatewaySettings
from sixes_protocol.framing import REQUEST_BYTES
from sixes_protocol.token_bucket import TokenBuckets

BEAT_SECONDS = 5  # A page cannot see a WebSocket's own pings, so it is sent empty updates.
_CLOSING_SECONDS = 1
_SECONDS_A_PING = 0.0001  # It cannot be timed, since the answer may wait for the socket.
_FROM_PAGE: msgspec.json.Decoder[FromPage] = msgspec.json.Decoder(FromPage)


class _Socket(web.WebSocketResponse):
    async def write_eof(self, data: bytes = b"") -> None:
        """End the socket, and free the frames of a flood that were never read.

        aiohttp leaves a socket in a cycle, where they would wait for a full garbage collection.
        """
        try:
            await super().write_eof()
        finally:
            self._reader = None


@dataclass(eq=False)
class Tab:
    settings: WebGatewaySettings
    caller: Caller
    version: str
    meter: Meter
    frames: TokenBuckets  # They limit what each browser may send, over however many sockets.

    def __post_init__(self) -> None:
        self.socket = _Socket(
            timeout=_CLOSING_SECONDS,
            # The answer is awaited for half as long again.
            heartbeat=self.settings.dead_seconds * 2 / 3,
            autoping=False,  # aiohttp would answer any number, and we would never know.
            compress=False,  # It would take more memory than all the rest of a remote user.
            max_msg_size=REQUEST_BYTES,
        )
        self._payer = secrets.token_hex()  # Until it says whose it is, a socket pays for itself.
        self._stirred = asyncio.Event()
        self._parting: Parting | None = None
        self._has_flooded = False

    async def open(self, request: web.BaseRequest) -> Arrival | None:
        await self.socket.prepare(request)
        self._transport = request.transport
        async for text, _within_limit in self._texts():
            with suppress(msgspec.DecodeError):
                arrival = msgspec.json.decode(text, type=Arrival)
                self._payer = arrival.secret or self.caller.address
                return arrival
            await self.refuse(Parting(_("The server did not accept that."), final=True))
        await self.refuse(self._parting or Parting("", final=False))
        return None

    async def refuse(self, parting: Parting) -> None:
        """Turn a tab away. One that does not read holds its place for a moment at most."""
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._send(Update(time.monotonic(), self.version, parting=parting))
                if self._has_flooded:
                    # A polite close would first go through all the flood. Hanging up at once
                    # would make a browser that is still sending drop the reason unread.
                    await asyncio.sleep(_CLOSING_SECONDS)
                else:
                    await self.socket.close()
        if self._transport:
            self._transport.abort()

    async def show(self, user: RemoteUser, ticket: str) -> None:
        """Show a remote user's scenes until the socket ends, or the tab is seen off."""
        self._stirred.set()
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(self._send_updates(user, ticket))
            listening = tasks.create_task(self._listen(user))
            sending.add_done_callback(lambda task: listening.cancel())
            listening.add_done_callback(lambda task: sending.cancel())
        await self.refuse(self._parting or Parting("", final=False))

    def stir(self) -> None:
        self._stirred.set()

    def see_off(self, parting: Parting) -> None:
        self._parting = self._parting or parting
        self.stir()

    async def _listen(self, user: RemoteUser) -> None:
        async for text, within_limit in self._texts():
            if self._parting:
                return
            began = time.perf_counter()
            if within_limit:
                self._heed(user, text)
            else:
                user.runtime.tell(_("Too fast: wait a moment."))
            self.stir()  # Every message is answered, so that silence means a dead link.
            await self.meter.pay(time.perf_counter() - began)

    def _heed(self, user: RemoteUser, text: str) -> None:
        try:
            message = _FROM_PAGE.decode(text)
        except (msgspec.DecodeError, RecursionError):
            user.runtime.tell(_("The server did not accept that."))
        else:
            if not isinstance(message, Probe):
                user.dispatch(message)

    async def _texts(self) -> AsyncIterator[tuple[str, bool]]:
        """Yield each text, and whether it is within the limit. Frames of every kind are counted."""
        async for frame in self.socket:
            now = time.monotonic()
            within_limit = self.frames.spend((self._payer, "heeded"), now)
            if not (within_limit or self.frames.spend((self._payer, "refused"), now)):
                self._has_flooded = True
                self.meter.stop_reading()
                self.see_off(Parting(_("Too fast: wait a moment."), final=False))
                return
            if frame.type == WSMsgType.TEXT:
                yield frame.data, within_limit
            elif frame.type == WSMsgType.PING:
                with suppress(ConnectionError):
                    await self.socket.pong(frame.data)
                self.meter.pay_by_not_reading(_SECONDS_A_PING)
                await asyncio.sleep(0)
            elif frame.type != WSMsgType.PONG:
                return

    async def _send_updates(self, user: RemoteUser, ticket: str) -> None:
        """Send updates.

        Each is made when it can be sent, so a slow reader skips scenes and nothing queues.
        """
        updates = Updates(television=user.television)
        version = self.version
        with suppress(ConnectionError):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_SECONDS):
                        await self._stirred.wait()
                self._stirred.clear()
                began = time.perf_counter()
                if self._parting:
                    return
                update = Update(user.runtime.clock(), version, file=user.file)
                user.file = None
                updates.fill(update, user.runtime.scene(), user.runtime.language)
                if user.runtime.signed_in:
                    update.ticket = ticket
                    ticket = ""
                version = ""
                took = time.perf_counter() - began
                await self._send(update)
                await self.meter.pay(took)

    async def _send(self, update: Update) -> None:
        await self.socket.send_frame(msgspec.json.encode(update), WSMsgType.TEXT)
