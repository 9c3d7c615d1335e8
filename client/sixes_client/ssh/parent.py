"""The door's end of its pipes to the server that started it."""

import asyncio
import sys
from collections import deque

from sixes_client.system import read_stdin
from sixes_protocol.children import (
    DoorProblem,
    DoorReport,
    PlayerQuery,
    PlayerStatus,
    read_player_answer,
)

_QUERIES_AT_ONCE = 16  # few enough for any pipe, so that neither side blocks on the other


def report(news: DoorReport) -> None:
    sys.stdout.buffer.write(news.line())
    sys.stdout.buffer.flush()


def log(message: str) -> None:
    report(DoorProblem(message))


class Parent:
    def __init__(self) -> None:
        self._unanswered: deque[asyncio.Future[PlayerStatus]] = deque()
        self._room = asyncio.Semaphore(_QUERIES_AT_ONCE)

    async def status_of(self, token: str) -> PlayerStatus:
        await self._room.acquire()
        answer: asyncio.Future[PlayerStatus] = asyncio.get_running_loop().create_future()
        self._unanswered.append(answer)
        report(PlayerQuery(token))
        return await answer

    async def listen(self) -> None:
        """Until the server is gone."""
        rest = b""
        while received := await read_stdin():
            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                answer = self._unanswered.popleft()
                self._room.release()
                if not answer.cancelled():
                    answer.set_result(read_player_answer(line).status)
