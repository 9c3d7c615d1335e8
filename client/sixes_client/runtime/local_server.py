"""A server as a child of this client: started, restarted if it crashes, never left behind."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sixes_client.errors import UserError
from sixes_client.runtime import files
from sixes_client.runtime.token_files import try_lock
from sixes_client.system import apart_from_terminal
from sixes_client.text.language import _
from sixes_protocol.children import ServerFailed, read_server_report
from sixes_protocol.text import clean

_FAILED_RESTARTS = 8
# A standing server's settings file is not for this one.
_SERVER = sys.executable, "-P", "-m", "sixes_server", "--child", "--config", os.devnull


@dataclass(frozen=True)
class ServerFolder:
    """A directory that one local server has to itself."""

    path: Path

    @property
    def unfinished(self) -> bool:
        return (self.path / "unfinished").exists()

    def mark(self, unfinished: bool) -> None:
        with suppress(OSError):
            if unfinished:
                (self.path / "unfinished").touch()
            else:
                (self.path / "unfinished").unlink()


@contextmanager
def free_folder(kind: str) -> Iterator[ServerFolder]:
    """For preference, one with a game to resume. Raises UserError."""
    parent = files.private_directory(files.data_path() / kind)
    waiting = sorted(each.parent.name for each in parent.glob("*/unfinished"))
    for names in (waiting, map(str, count(1))):
        for name in names:
            if lock := try_lock(files.private_directory(parent / name) / "client.lock"):
                try:
                    yield ServerFolder(parent / name)
                finally:
                    lock.release()
                return


def has_unfinished(kind: str) -> bool:
    """Whether there is a game to resume that no other window is playing."""
    with suppress(UserError, OSError):
        for mark in (files.data_path() / kind).glob("*/unfinished"):
            if lock := try_lock(mark.with_name("client.lock")):
                lock.release()
                return True
    return False


class LocalServer:
    def __init__(self, folder: ServerFolder, flags: list[str], password: str | None) -> None:
        self._folder, self._flags = folder, flags
        self._environment = {**os.environ, "SIXES_PASSWORD": password or ""}
        self._process: asyncio.subprocess.Process | None = None
        self.port = 0
        self.ssh_port: int | None = None
        self._web_port: int | None = None
        self.web_port_taken: int | None = None
        self.addresses: list[str] = []  # for friends
        self.local_address = ""  # for this machine

    async def start(self, *, or_any_port: bool = False) -> None:
        """Raises UserError."""
        failed = await self._launch()
        if failed and or_any_port and failed.cause == "port_taken":
            self._flags += ["--port", "0"]
            failed = await self._launch()
        if failed:
            raise UserError(_("The server did not start. {cause}", cause=clean(failed.message)))
        # Friends reconnect to the ports that they know.
        self._flags += ["--port", str(self.port)]
        self._flags += ["--ssh-port", str(self.ssh_port)] if self.ssh_port else []
        self._flags += ["--web-port", str(self._web_port)] if self._web_port else []

    async def keep_running(self) -> None:
        failures = 0
        while True:
            assert self._process is not None
            await self._process.wait()
            await asyncio.sleep(0.1 * 2**failures)
            try:
                await self.start()
                failures = 0
            except UserError:
                if (failures := failures + 1) == _FAILED_RESTARTS:
                    raise

    async def stop(self) -> None:
        if (process := self._process) and process.stdin:
            process.stdin.close()
            try:
                async with asyncio.timeout(5):
                    await process.communicate()
            except TimeoutError:
                process.kill()
                await process.wait()

    async def _launch(self) -> ServerFailed | None:
        """None once it is listening."""
        await self.stop()
        log = self._folder.path / "server.log"
        try:
            with log.open("ab" if self.port else "wb") as stderr:
                # Its standard input is a pipe that ends with this process, however that ends.
                self._process = await asyncio.create_subprocess_exec(
                    *_SERVER,
                    *("--data-dir", str(self._folder.path), *self._flags),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=stderr,
                    env=self._environment,
                    **apart_from_terminal(),
                )
        except OSError as fault:
            raise files.cannot_write(log, fault) from None
        assert self._process.stdout is not None
        line = await self._process.stdout.readline()
        report = read_server_report(line) if line else ServerFailed("other", str(log))
        if isinstance(report, ServerFailed):
            await self._process.wait()
            return report
        self.port, self.ssh_port = report.port, report.ssh_port
        self._web_port, self.web_port_taken = report.web_port, report.web_port_taken
        self.addresses, self.local_address = report.addresses, report.local_address
        return None
