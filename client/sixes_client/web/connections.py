"""Limits on TCP connections: how many, and how long one may take over a request."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from sixes_client.gateways.metering import Meter, Shares
from sixes_client.web.callers import Callers
from sixes_protocol.children import WebGatewaySettings
from sixes_protocol.framing import REQUEST_BYTES
from sixes_protocol.ip_addresses import is_loopback, machine_at, plain_address

# Beyond one for each remote user, since a browser opens up to six to load the page.
SPARE_IN_ALL = 512
SPARE_FOR_AN_ADDRESS = 128
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"Too many connections. Try again in a moment.\n"
)

# A message that is too long is still read whole, or hanging up would lose the refusal of it.
_PIECE_BYTES = 2 * REQUEST_BYTES


@dataclass(slots=True)
class Connection:
    transport: asyncio.Transport
    machine: str | None  # It is None if the connection is not limited by address.
    meter: Meter
    deadline: asyncio.TimerHandle | None = None

    def limit_time(self, seconds: float | None) -> None:
        if self.deadline:
            self.deadline.cancel()
        if seconds is not None:
            self.deadline = asyncio.get_running_loop().call_later(seconds, self.transport.abort)


class LimitedServer(web.Server):
    def __init__(
        self,
        answer: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]],
        settings: WebGatewaySettings,
        callers: Callers,
    ) -> None:
        silent = logging.Logger("aiohttp", logging.CRITICAL)  # It logs each malformed request.
        super().__init__(answer, access_log=None, logger=silent, auto_decompress=False)
        self._settings = settings
        self._callers = callers
        self._open: dict[web.RequestHandler, Connection] = {}
        self._from: Counter[str | None] = Counter()
        self._shares = Shares(_PIECE_BYTES)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = plain_address((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        machine = None if is_loopback(peer) or self._callers.is_proxy(peer) else machine_at(peer)
        most_from_one = self._settings.users_per_address + SPARE_FOR_AN_ADDRESS
        full = len(self._open) >= self._settings.users + SPARE_IN_ALL
        if full or (machine and self._from[machine] >= most_from_one):
            transport.write(_FULL)
            asyncio.get_running_loop().call_soon(transport.close)  # aiohttp is still setting up.
            return
        self._from[machine] += 1
        meter = Meter(transport, self._shares, peer if machine else None)
        self._open[handler] = Connection(transport, machine, meter)
        self._open[handler].limit_time(self._settings.hello_seconds)

    def connection_of(self, request: web.BaseRequest) -> Connection:
        """Return a request's connection. Raises the refusal of one that has gone."""
        if connection := self._open.get(request.protocol):
            return connection
        raise web.HTTPBadRequest

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if connection := self._open.pop(handler, None):
            connection.limit_time(None)
            self._from -= Counter([connection.machine])  # This drops a count of none.

    def hang_up(self) -> None:
        for connection in self._open.values():
            connection.transport.abort()
