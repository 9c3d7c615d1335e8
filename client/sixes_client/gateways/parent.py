"""The gateway's end of its pipes to the server that started it."""

import asyncio
import errno
import gc
import sys
from collections import deque
from collections.abc import Awaitable, Callable

from sixes_client.system import on_signal, read_stdin
from sixes_protocol.children import (
    GatewayOpened,
    GatewayProblem,
    GatewayReport,
    PlayerAnswer,
    PlayerQuery,
    read_player_answer,
)

SECONDS_FOR_GOODBYES = 2  # A closing gateway gives its remote users this long.
_QUERIES_AT_ONCE = 16  # These are few enough for any pipe, so neither side blocks on the other.

StatusOf = Callable[[PlayerQuery], Awaitable[PlayerAnswer]]


def report(message: GatewayReport) -> None:
    sys.stdout.buffer.write(message.line())
    sys.stdout.buffer.flush()


def log(message: str) -> None:
    report(GatewayProblem(message))


def cannot_open(fault: Exception, port: int, flag: str) -> None:
    if getattr(fault, "errno", None) == errno.EADDRINUSE:
        problem = f"port {port} is taken. Choose another with {flag}."
        report(GatewayProblem(problem, port_taken=True))
    else:
        log(str(fault))


class Parent:
    def __init__(self) -> None:
        self._unanswered: deque[asyncio.Future[PlayerAnswer]] = deque()
        self._room = asyncio.Semaphore(_QUERIES_AT_ONCE)

    async def status_of(self, query: PlayerQuery) -> PlayerAnswer:
        await self._room.acquire()
        answer: asyncio.Future[PlayerAnswer] = asyncio.get_running_loop().create_future()
        self._unanswered.append(answer)
        report(query)
        return await answer

    async def stay_open(self, port: int) -> None:
        """Say that the gateway is open, and return when the server stops it, or is gone."""
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda loop, fault: log(type(fault.get("exception")).__name__))
        gc.freeze()  # What is loaded by now stays, so collections need not look at it.
        report(GatewayOpened(port))
        closing = asyncio.Event()
        on_signal("SIGTERM", closing.set)
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda task: closing.set())
        await closing.wait()

    async def _listen(self) -> None:
        rest = b""
        while received := await read_stdin():
            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                answer = self._unanswered.popleft()
                self._room.release()
                if not answer.cancelled():
                    answer.set_result(read_player_answer(line))
