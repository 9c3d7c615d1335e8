"""Keeping the SSH door open. It is part of the client, so it runs as a child process."""

import logging
import secrets
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import trio
from msgspec.structs import replace

from sixes_protocol.children import DoorOpened, DoorProblem, SshDoorSettings, read_door_report
from sixes_server.settings import Settings
from sixes_server.store.directory import kept_key

_LONGEST_REST = 30.0

log = logging.getLogger("sixes")


class Door:
    def __init__(self, settings: Settings, directory: Path, game_port: int, secret: str) -> None:
        self.port: int | None = None
        self.pid: int | None = None
        self.settled = trio.Event()  # once it is open, or known not to be
        keys = settings.authorized_keys
        self._settings = SshDoorSettings(
            host=settings.host,
            port=settings.ssh_port,
            game_port=game_port,
            secret=secret,
            host_key=kept_key(directory / "ssh.key", _new_host_key).decode(errors="replace"),
            token_key=kept_key(directory / "visitors.key", secrets.token_bytes).hex(),
            authorized_keys=str(Path(keys).expanduser()) if keys else "",
            visitors=settings.ssh_visitors,
            visitors_per_address=settings.connections_per_address,
            unsent_bytes=settings.unsent_bytes,
            name_cells=settings.name_cells,
        )

    async def keep_open(self) -> None:
        rest = 0.1
        while True:
            began = trio.current_time()
            await self._run()
            self.settled.set()
            if self.port is None:
                log.warning("serving without SSH")
                return
            rest = 0.1 if trio.current_time() - began > 60 else min(2 * rest, _LONGEST_REST)
            log.warning("the SSH door stopped; opening it again")
            await trio.sleep(rest)

    async def _run(self) -> None:
        run = partial(
            trio.run_process,
            [sys.executable, "-P", "-m", "sixes_client.ssh"],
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
            log.exception("the SSH door failed")
        self.pid = None

    def _hear(self, report: DoorOpened | DoorProblem) -> None:
        if isinstance(report, DoorProblem):
            log.warning("SSH door: %s", report.message)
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


def _new_host_key() -> bytes:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return Ed25519PrivateKey.generate().private_bytes(*form, serialization.NoEncryption())
