"""Keeping a gateway open. A gateway is part of the client, so it runs as a child process."""

import logging
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from sixes_protocol.children import (
    GatewayOpened,
    GatewayProblem,
    GatewaySettings,
    Message,
    PlayerAnswer,
    PlayerQuery,
    read,
)
from sixes_server.system import apart_from_terminal

_LONGEST_REST = 30.0
_SECONDS_TO_CLOSE = 5.0

_Report = GatewayOpened | GatewayProblem | PlayerQuery

log = logging.getLogger("sixes")


class Gateway:
    def __init__(
        self,
        name: str,
        module: str,
        settings: GatewaySettings,
        answer: Callable[[PlayerQuery], Awaitable[PlayerAnswer]],
    ) -> None:
        self._name = name
        self._module = module
        self._settings = settings
        self._answer = answer
        self.port: int | None = None
        self.port_taken: int | None = None  # The gateway wanted this port, and could not have it.
        self.pid: int | None = None
        self.settled = trio.Event()  # It is set once the gateway is open, or known not to be.

    async def keep_open(self) -> None:
        rest = 0.1
        while True:
            began = trio.current_time()
            await self._run()
            self.settled.set()
            if self.port is None:
                log.warning("serving without the %s gateway", self._name)
                return
            rest = 0.1 if trio.current_time() - began > 60 else min(2 * rest, _LONGEST_REST)
            log.warning("the %s gateway stopped; opening it again", self._name)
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
            **apart_from_terminal(),  # Ctrl-C is for the server, which then closes the gateway.
        )
        try:
            async with trio.open_nursery() as nursery:
                gateway = await nursery.start(run)
                assert isinstance(gateway, trio.Process) and gateway.stdin and gateway.stdout
                self.pid = gateway.pid
                async with gateway.stdin, gateway.stdout:
                    await _send(gateway.stdin, self._settings)
                    rest = b""
                    async for received in gateway.stdout:
                        *lines, rest = (rest + received).split(b"\n")
                        for line in lines:
                            await self._hear(read(line, _Report), gateway.stdin)
        except* (OSError, ValueError):
            log.exception("the %s gateway failed", self._name)
        self.pid = None

    async def _hear(self, report: _Report, answers: trio.abc.SendStream) -> None:
        match report:
            case PlayerQuery():
                await _send(answers, await self._answer(report))
            case GatewayProblem(message, port_taken):
                self.port_taken = self._settings.port if port_taken else None
                log.warning("%s gateway: %s", self._name, message)
            case GatewayOpened(port):
                self.port = port
                # The port stays the same after a restart.
                self._settings = replace(self._settings, port=port)
                self.settled.set()


async def _kill_if_slow(gateway: trio.Process) -> None:
    """Kill a gateway that has not stopped at the end of its input.

    No signal is sent first, since on Windows that would leave it no time for goodbyes.
    """
    await trio.sleep(_SECONDS_TO_CLOSE)
    gateway.kill()


async def _send(stream: trio.abc.SendStream, message: Message) -> None:
    with suppress(trio.BrokenResourceError):  # The gateway has died, as reading will find.
        await stream.send_all(message.line())
