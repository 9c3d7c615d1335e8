"""A gateway's process, and its end of the pipes to the server that started it."""

import asyncio
import errno
import gc
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from sixes_client.gateways.ports import listening
from sixes_client.system import on_signal, read_stdin
from sixes_protocol.children import (
    GatewayOpened,
    GatewayProblem,
    GatewaySettings,
    PlayerAnswer,
    PlayerQuery,
    read,
    report,
)

_SECONDS_FOR_GOODBYES = 2  # A closing gateway gives its remote users this long.
_QUERIES_AT_ONCE = 16  # These are few enough for any pipe, so neither side blocks on the other.

StatusOf = Callable[[PlayerQuery], Awaitable[PlayerAnswer]]
_Settings = TypeVar("_Settings", bound=GatewaySettings)


class Gateway(Protocol):
    def new_protocol(self) -> asyncio.Protocol: ...

    async def see_out(self) -> None: ...


async def run_gateway(
    make: Callable[[_Settings, StatusOf], Gateway], kind: type[_Settings], port_flag: str
) -> None:
    """Read a gateway's settings, and keep it open until the server stops it, or is gone."""
    settings = read(sys.stdin.buffer.readline(), kind)
    parent = _Parent()
    asyncio.get_running_loop().set_exception_handler(_log_fault)
    try:
        gateway = make(settings, parent.status_of)
        async with listening(gateway.new_protocol, settings.host, settings.port) as port:
            gc.freeze()  # What is loaded by now stays, so collections need not look at it.
            report(GatewayOpened(port))
            answers = asyncio.create_task(parent.read_answers())
            on_signal("SIGTERM", answers.cancel)
            await asyncio.wait([answers])
    except (OSError, ValueError) as fault:
        is_taken = getattr(fault, "errno", None) == errno.EADDRINUSE
        taken = f"port {settings.port} is taken. Choose another with {port_flag}."
        report(GatewayProblem(taken if is_taken else str(fault), is_taken))
        return
    with suppress(TimeoutError):
        await asyncio.wait_for(gateway.see_out(), _SECONDS_FOR_GOODBYES)


def log(message: str) -> None:
    report(GatewayProblem(message))


def _log_fault(loop: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
    fault = details.get("exception")
    if not isinstance(fault, OSError):  # On Windows, each link that is reset comes here.
        log(type(fault).__name__)


class _Parent:
    def __init__(self) -> None:
        self._unanswered: deque[asyncio.Future[PlayerAnswer]] = deque()
        self._room = asyncio.Semaphore(_QUERIES_AT_ONCE)

    async def status_of(self, query: PlayerQuery) -> PlayerAnswer:
        await self._room.acquire()
        answer: asyncio.Future[PlayerAnswer] = asyncio.get_running_loop().create_future()
        self._unanswered.append(answer)
        report(query)
        return await answer

    async def read_answers(self) -> None:
        rest = b""
        while received := await read_stdin():
            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                answer = self._unanswered.popleft()
                self._room.release()
                if not answer.cancelled():
                    answer.set_result(read(line, PlayerAnswer))
