"""The web server: the connections that it takes, and what each path leads to."""

import asyncio
import logging
import re
from collections import Counter
from dataclasses import dataclass
from math import ceil
from time import perf_counter

from aiohttp import web

from sixes_client.gateways.metering import Meter, Shares
from sixes_client.gateways.parent import StatusOf, log
from sixes_client.text.language import _, new_speaker, speak
from sixes_client.web.callers import Caller, Callers, language_wanted
from sixes_client.web.site import HEADERS, Site
from sixes_client.web.tab import Tab
from sixes_client.web.users import RemoteUsers
from sixes_protocol.children import WebGatewaySettings
from sixes_protocol.framing import REQUEST_BYTES
from sixes_protocol.ip_addresses import other_machine, plain_address
from sixes_protocol.token_bucket import TokenBuckets

# A link that ends a sentence, or stands in brackets, is often copied with what follows it.
_PAGE = re.compile(
    r"(/move/[A-Z-]{8,9}|/[A-Z-]{4,9}(/watch)?)?/?[.,;:!?)\]>'\"»”’…]*", re.IGNORECASE | re.ASCII
)
_SOCKETS_A_SECOND = 5
_SOCKETS_AT_ONCE = 64  # These are besides one for each remote user that an address may have.
_REQUESTS_A_MESSAGE = 10  # A page is some twenty files, and a party may share one address.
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


class WebGateway(web.Server):
    def __init__(self, settings: WebGatewaySettings, status_of: StatusOf) -> None:
        silent = logging.Logger("aiohttp", logging.CRITICAL)  # It logs each malformed request.
        super().__init__(self._answer, access_log=None, logger=silent, auto_decompress=False)
        self._settings = settings
        self._site = Site()
        self._callers = Callers(settings)
        self._users = RemoteUsers(settings, status_of)
        rate, burst = settings.request_rate, settings.request_burst
        self._messages = TokenBuckets(rate, burst)
        self._requests = TokenBuckets(_REQUESTS_A_MESSAGE * rate, _REQUESTS_A_MESSAGE * burst)
        # Each socket can make a new remote user, which is the costliest thing that a gateway does.
        self._sockets = TokenBuckets(
            _SOCKETS_A_SECOND, _SOCKETS_AT_ONCE + settings.users_per_address
        )
        self._open: dict[web.RequestHandler, Connection] = {}
        self._from: Counter[str | None] = Counter()
        self._shares = Shares(_PIECE_BYTES)

    def new_protocol(self) -> asyncio.Protocol:
        return self()

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = plain_address((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        machine = None if self._callers.is_proxy(peer) else other_machine(peer)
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

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if connection := self._open.pop(handler, None):
            connection.limit_time(None)
            self._from -= Counter([connection.machine])  # This drops a count of none.

    async def see_out(self) -> None:
        try:
            await self._users.see_out()
        finally:
            for connection in self._open.values():
                connection.transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        new_speaker()
        speak(language_wanted(request))
        try:
            began = perf_counter()
            if not (connection := self._open.get(request.protocol)):  # It has gone.
                raise web.HTTPBadRequest
            connection.limit_time(self._settings.hello_seconds)  # It may read, and ask again.
            caller = self._callers.of(request)
            meter = connection.meter
            meter.machine = caller.machine  # Behind a proxy, only a request says whose it is.
            try:
                response = await self._route(request, caller, connection)
            except web.HTTPException:
                await meter.pay(perf_counter() - began)
                raise
            if not response.prepared:  # A WebSocket has paid as it went.
                await meter.pay(perf_counter() - began)
            return response
        except web.HTTPException as refusal:
            refusal.headers.update(HEADERS)
            raise
        except ConnectionError:  # The remote user has gone, which is no fault.
            raise
        except Exception as fault:
            log(type(fault).__name__)  # Its text could hold a remote user's own.
            raise

    async def _route(
        self, request: web.BaseRequest, caller: Caller, connection: Connection
    ) -> web.StreamResponse:
        _charge(self._requests, caller)
        if request.method not in ("GET", "HEAD") or request.body_exists:
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if request.path == "/_/socket":
            self._callers.check_origin(request)
            _charge(self._sockets, caller)
            tab = Tab(self._settings, caller, self._site.version, connection.meter, self._messages)
            if arrival := await tab.open(request):
                connection.limit_time(None)  # It has a heartbeat from here on.
                await self._users.receive(tab, arrival, request.cookies)
            return tab.socket
        if file := self._site.file(request):
            return file
        if not _PAGE.fullmatch(request.path):
            raise web.HTTPNotFound(text=_("There is no such page. Check the link with the host."))
        return self._site.page(caller.language)


def _charge(limit: TokenBuckets, caller: Caller) -> None:
    now = asyncio.get_running_loop().time()
    if caller.machine and not limit.spend(caller.machine, now):
        again = {"Retry-After": str(ceil(limit.wait(caller.machine, now)))}
        raise web.HTTPTooManyRequests(text=_("Too fast: wait a moment."), headers=again)
