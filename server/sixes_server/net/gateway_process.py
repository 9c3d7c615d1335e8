"""Keeping a door open. A door is part of the client, so it runs as a child process."""

import logging
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from sixes_protocol.children import (
    DoorOpened,
    DoorProblem,
    DoorReport,
    DoorSettings,
    Message,
    PlayerAnswer,
    PlayerQuery,
    read_door_report,
)
from sixes_server.system import apart_from_terminal

_LONGEST_REST = 30.0
_SECONDS_TO_CLOSE = 5.0

log = logging.getLogger("sixes")


class Door:
    def __init__(
        self,
        name: str,
        module: str,
        settings: DoorSettings,
        answer: Callable[[PlayerQuery], Awaitable[PlayerAnswer]],
    ) -> None:
        self._name = name
        self._module = module
        self._settings = settings
        self._answer = answer
        self.port: int | None = None
        self.port_taken: int | None = None  # The door wanted this port, and could not have it.
        self.pid: int | None = None
        self.settled = trio.Event()  # It is set once the door is open, or known not to be.

    async def keep_open(self) -> None:
        rest = 0.1
        while True:
            began = trio.current_time()
            await self._run()
            self.settled.set()
            if self.port is None:
                log.warning("serving without the %s door", self._name)
                return
            rest = 0.1 if trio.current_time() - began > 60 else min(2 * rest, _LONGEST_REST)
            log.warning("the %s door stopped; opening it again", self._name)
            await trio.sleep(rest)

    async def _run(self) -> None:
        run = partial(
            trio.run_process,
            [sys.executable, "-P", "-m", self._module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            check=False,
            deliver_cancel=_kill_if_slow,
            **apart_from_terminal(),  # Ctrl-C is for the server, which then closes the door.
        )
        try:
            async with trio.open_nursery() as nursery:
                door = await nursery.start(run)
                assert isinstance(door, trio.Process) and door.stdin and door.stdout
                self.pid = door.pid
                async with door.stdin, door.stdout:
                    await _send(door.stdin, self._settings)
                    async for line in _lines(door.stdout):
                        if answer := await self._hear(read_door_report(line)):
                            await _send(door.stdin, answer)
        except* (OSError, ValueError):
            log.exception("the %s door failed", self._name)
        self.pid = None

    async def _hear(self, report: DoorReport) -> PlayerAnswer | None:
        match report:
            case PlayerQuery():
                return await self._answer(report)
            case DoorProblem(message, port_taken):
                self.port_taken = self._settings.port if port_taken else None
                log.warning("%s door: %s", self._name, message)
            case DoorOpened(port):
                self.port = port
                # The port stays the same after a restart.
                self._settings = replace(self._settings, port=port)
                self.settled.set()
        return None


async def _kill_if_slow(door: trio.Process) -> None:
    """Kill a door that has not stopped at the end of its input.

    No signal is sent first, since on Windows that would leave it no time for goodbyes.
    """
    await trio.sleep(_SECONDS_TO_CLOSE)
    door.kill()


async def _send(stream: trio.abc.SendStream, message: Message) -> None:
    with suppress(trio.BrokenResourceError):  # The door has died, as reading will find.
        await stream.send_all(message.line())


async def _lines(stream: trio.abc.ReceiveStream) -> AsyncIterator[bytes]:
    rest = b""
    async for received in stream:
        *lines, rest = (rest + received).split(b"\n")
        for line in lines:
            yield line
