"""A gateway's process: its port, and its end of the pipes to the server that started it."""

import asyncio
import errno
import gc
import socket
import sys
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol, TypeVar

from sixes_client.system import on_signal, read_stdin
from sixes_protocol import children

_SECONDS_FOR_GOODBYES = 2  # A closing gateway gives its remote users this long.
_QUERIES_AT_ONCE = 16  # These are few enough for any pipe, so neither side blocks on the other.

StatusOf = Callable[[children.PlayerQuery], Awaitable[children.PlayerAnswer]]
_Settings = TypeVar("_Settings", bound=children.GatewaySettings)
NewProtocol = Callable[[], asyncio.Protocol]


class Gateway(Protocol):
    def new_protocol(self) -> asyncio.Protocol: ...

    async def see_out(self) -> None: ...


async def run_gateway(
    make: Callable[[_Settings, StatusOf], Gateway], kind: type[_Settings], port_flag: str
) -> None:
    """Read a gateway's settings, and keep it open until the server stops it, or is gone."""
    settings = children.read(sys.stdin.buffer.readline(), kind)
    parent = _Parent()
    asyncio.get_running_loop().set_exception_handler(_log_fault)
    try:
        gateway = make(settings, parent.status_of)
        async with listening(gateway.new_protocol, settings.host, settings.port) as port:
            gc.freeze()  # What is loaded by now stays, so collections need not look at it.
            children.report(children.GatewayOpened(port))
            answers = asyncio.create_task(parent.read_answers())
            on_signal("SIGTERM", answers.cancel)
            await asyncio.wait([answers])
    except (OSError, ValueError) as fault:
        is_taken = getattr(fault, "errno", None) == errno.EADDRINUSE
        taken = f"port {settings.port} is taken. Choose another with {port_flag}."
        children.report(children.GatewayProblem(taken if is_taken else str(fault), is_taken))
        return
    with suppress(TimeoutError):
        await asyncio.wait_for(gateway.see_out(), _SECONDS_FOR_GOODBYES)


def log(message: str) -> None:
    children.report(children.GatewayProblem(message))


def _log_fault(loop: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
    fault = details.get("exception")
    if not isinstance(fault, OSError):  # On Windows, each link that is reset comes here.
        log(type(fault).__name__)


class _Parent:
    def __init__(self) -> None:
        self._unanswered: deque[asyncio.Future[children.PlayerAnswer]] = deque()
        self._room = asyncio.Semaphore(_QUERIES_AT_ONCE)

    async def status_of(self, query: children.PlayerQuery) -> children.PlayerAnswer:
        await self._room.acquire()
        answer: asyncio.Future[children.PlayerAnswer] = asyncio.get_running_loop().create_future()
        self._unanswered.append(answer)
        children.report(query)
        return await answer

    async def read_answers(self) -> None:
        rest = b""
        while received := await read_stdin():
            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                answer = self._unanswered.popleft()
                self._room.release()
                if not answer.cancelled():
                    answer.set_result(children.read(line, children.PlayerAnswer))


@asynccontextmanager
async def listening(new_protocol: NewProtocol, host: str, port: int) -> AsyncIterator[int]:
    """Accept connections, and yield the port. Raises OSError.

    asyncio's own server would do, but on Windows it shuts for good if one `accept` fails.
    """
    listeners = await _bind(host, port)
    accepting = [asyncio.create_task(_accept_forever(each, new_protocol)) for each in listeners]
    try:
        yield listeners[0].getsockname()[1]
    finally:
        for task in accepting:
            task.cancel()
        await asyncio.wait(accepting)
        for listener in listeners:
            listener.close()


async def _bind(host: str, port: int) -> list[socket.socket]:
    create_server = asyncio.get_running_loop().create_server
    async with await create_server(asyncio.Protocol, host, port, start_serving=False) as bound:
        ports = {each.getsockname()[1] for each in bound.sockets}
        if len(ports) == 1:
            listeners = [each.dup() for each in bound.sockets]
            for listener in listeners:
                listener.listen(1024)
            return listeners
    return await _bind(host, min(ports))  # Port 0 gave IPv4 and IPv6 one each.


async def _accept_forever(listener: socket.socket, new_protocol: NewProtocol) -> None:
    loop = asyncio.get_running_loop()
    while True:
        try:
            sock, _peer = await loop.sock_accept(listener)
        except OSError:  # The caller has gone, or descriptors have run out for now.
            await asyncio.sleep(0.01)
            continue
        try:
            sock.getpeername()  # On macOS, one that has been reset is accepted all the same.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await loop.connect_accepted_socket(new_protocol, sock)
        except OSError:
            sock.close()
