"""Keeping a door open. A door is part of the client, so it runs as a child process."""

import logging
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from sixes_protocol.children import DoorOpened, DoorProblem, SshDoorSettings, read_door_report

_LONGEST_REST = 30.0

log = logging.getLogger("sixes")


class Door:
    def __init__(self, name: str, module: str, settings: SshDoorSettings) -> None:
        self._name, self._module, self._settings = name, module, settings
        self.port: int | None = None
        self.pid: int | None = None
        self.settled = trio.Event()  # once it is open, or known not to be

    async def keep_open(self) -> None:
        rest = 0.1
        while True:
            began = trio.current_time()
            await self._run()
            self.settled.set()
            if self.port is None:
                log.warning("serving without %s", self._name)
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
            start_new_session=True,  # Ctrl-C is for the server, which then closes the door.
        )
        try:
            async with trio.open_nursery() as nursery:
                door = await nursery.start(run)
                assert isinstance(door, trio.Process) and door.stdin and door.stdout
                self.pid = door.pid
                async with door.stdin, door.stdout:
                    with suppress(trio.BrokenResourceError):
                        await door.stdin.send_all(self._settings.line())
                    async for line in _lines(door.stdout):
                        self._hear(read_door_report(line))
        except* (OSError, ValueError):
            log.exception("the %s door failed", self._name)
        self.pid = None

    def _hear(self, report: DoorOpened | DoorProblem) -> None:
        if isinstance(report, DoorProblem):
            log.warning("%s door: %s", self._name, report.message)
            return
        self.port = report.port
        self._settings = replace(self._settings, port=report.port)  # the same after a restart
        self.settled.set()


async def _lines(stream: trio.abc.ReceiveStream) -> AsyncIterator[bytes]:
    rest = b""
    async for received in stream:
        *lines, rest = (rest + received).split(b"\n")
        for line in lines:
            yield line
