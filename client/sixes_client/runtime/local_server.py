"""This player's own servers, and their folders. One is restarted if it crashes.

A host's server is a child until it is left running, so it cannot be left behind by accident. After
that it is known by a note and by its lock, and never by a process id, which can be reused.

"""

import asyncio
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import filelock
import msgspec

from sixes_client import server_process
from sixes_client.runtime import files
from sixes_client.runtime.token_files import try_lock
from sixes_client.system import in_a_thread
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import children, durable
from sixes_protocol.children import SERVER_LOCK, ServerReady
from sixes_protocol.text import clean

_UNFINISHED = "unfinished"
_LEFT_RUNNING = "left-running.json"
_CLIENT_LOCK = "client.lock"
NEW_EVENING = "--new-evening"  # A restart after a crash is the same evening.
_FAILED_RESTARTS = 8
_STOP_SECONDS = 5
_NO_SETTINGS_FILE = "--config", os.devnull  # A standing server's is not for this one.


class LeftRunning(msgspec.Struct, kw_only=True):
    """What it takes to use a server that another window has started, or has left running."""

    version: int = files.VERSION
    ready: ServerReady
    code: str  # The host was at this table or tournament. It is empty for the lobby.
    password: str | None = None


@dataclass(frozen=True)
class ServerFolder:
    """A directory that one local server has to itself."""

    path: Path

    @property
    def unfinished(self) -> bool:
        return (self.path / _UNFINISHED).exists()

    def mark(self, unfinished: bool) -> None:
        with suppress(OSError):
            if not unfinished:
                durable.remove(self.path / _UNFINISHED)
            elif not self.unfinished:
                durable.write(self.path / _UNFINISHED, b"")

    def lock(self) -> filelock.BaseFileLock | None:
        """Take the right to start a server here, unless another window has it. Raises UserError."""
        return try_lock(files.private_directory(self.path) / _CLIENT_LOCK)

    @property
    def is_taken(self) -> bool:
        """Whether a window has the right to start a server here. Raises UserError."""
        return _is_locked(files.private_directory(self.path) / _CLIENT_LOCK)

    def left_running(self) -> LeftRunning | None:
        """Return the note of a server that still runs here.

        A note may outlive its server, but the server's lock cannot.
        """
        with suppress(UserError):
            note = files.read(self.path / _LEFT_RUNNING, LeftRunning)
            if note and _is_locked(self.path / SERVER_LOCK):
                return note
        return None

    def note_left_running(self, note: LeftRunning) -> None:
        """Write the note by which the host comes back. Raises UserError."""
        files.write(self.path / _LEFT_RUNNING, note)

    def forget_left_running(self) -> None:
        with suppress(OSError):
            durable.remove(self.path / _LEFT_RUNNING)


@contextmanager
def free_folder() -> Iterator[ServerFolder]:
    """Take a folder to host in that is not in use, if possible one with a game to go back to.

    Raises UserError.
    """
    parent = files.private_directory(files.data_path() / "host")
    for name in chain([each.path.name for each in _waiting()], map(str, count(1))):
        if lock := (folder := ServerFolder(parent / name)).lock():
            try:
                yield folder
            finally:
                lock.release()
            return


class _Hosting(msgspec.Struct):
    version: int = files.VERSION
    password: str | None = None


def hosting_password(given: str | None, is_open: bool) -> str | None:
    """Return the password to host with, by default last time's. Raises UserError."""
    path = files.data_path() / "host" / "password.json"
    if given or is_open:
        files.write(path, _Hosting(password=None if is_open else given))
    return (files.read(path, _Hosting) or _Hosting()).password


def has_unfinished() -> bool:
    """Return whether there is a game to go back to that no other window is playing."""
    with suppress(UserError, OSError):
        return any(not each.is_taken for each in _waiting())
    return False


def still_running() -> list[ServerFolder]:
    return [each for each in _marked(_LEFT_RUNNING) if each.left_running()]


def _waiting() -> list[ServerFolder]:
    return [*still_running(), *_marked(_UNFINISHED)]


def _marked(mark: str) -> list[ServerFolder]:
    marks = sorted((files.data_path() / "host").glob(f"*/{mark}"))
    return [ServerFolder(each.parent) for each in marks]


def _is_locked(path: Path) -> bool:
    if lock := try_lock(path):
        lock.release()
    return lock is None


@dataclass
class LocalServer:
    """A server that this client starts, or finds left running.

    It is not asyncio's subprocess, which kills a child that is still running when the loop closes.
    """

    folder: ServerFolder
    flags: list[str]
    password: str | None
    or_any_port: bool
    _process: subprocess.Popen[bytes] | None = None
    _started: bool = False
    _is_found: bool = False

    async def start(self) -> children.ServerReady:
        """Start the server, and wait until it is ready. Raises UserError."""
        self.folder.forget_left_running()
        report = await self._launch()
        is_taken = isinstance(report, children.ServerFailed) and report.cause == "port_taken"
        if is_taken and self.or_any_port:
            self.flags += ["--port", "0"]
            report = await self._launch()
        if isinstance(report, children.ServerFailed):
            raise UserError(_("The server did not start. {cause}", cause=clean(report.message)))
        # Friends reconnect to the ports that they know.
        self._started = True
        self.or_any_port = False
        self.flags = [each for each in self.flags if each != NEW_EVENING]
        self.flags += ["--port", str(report.port)]
        self.flags += ["--ssh-port", str(report.ssh_port)] if report.ssh_port else []
        self.flags += ["--web-port", str(report.web_port)] if report.web_port else []
        return report

    def adopt(self, note: LeftRunning) -> children.ServerReady:
        """Use a server that was left running. It is not restarted, since its flags are not kept."""
        server_process.dismiss_waiting_server()
        self._is_found = True
        return note.ready

    async def keep_running(self) -> None:
        if self._is_found:
            await until_gone(self.folder, every=1)
            raise UserError(has_stopped(self.folder))
        failures = 0
        while True:
            if self._process:
                await in_a_thread(self._process.wait)
            await asyncio.sleep(0.1 * 2**failures)
            try:
                await self.start()
                failures = 0
            except UserError:
                if (failures := failures + 1) == _FAILED_RESTARTS:
                    raise

    def leave_running(self) -> None:
        self._is_found = False
        if process := self._process:
            _end_input(process, last_words=children.KeepRunning().line())
            self._process = None

    async def stop(self) -> None:
        if self._is_found:
            await stop_left_running(self.folder)
        if process := self._process:
            _end_input(process)
            try:
                await asyncio.wait_for(in_a_thread(process.wait), _STOP_SECONDS)
            except TimeoutError:
                process.kill()
                await in_a_thread(process.wait)
            self._process = None

    async def _launch(self) -> children.ServerReady | children.ServerFailed:
        await self.stop()
        log = self.folder.path / "server.log"
        with files.writing(log):
            log.open("ab" if self._started else "wb").close()
        process = self._process = server_process.waiting_server()
        arguments = [*_NO_SETTINGS_FILE, "--data-dir", str(self.folder.path), *self.flags]
        launch = children.ServerLaunch(arguments, self.password or "", str(log))
        return await in_a_thread(lambda: _report_of(process, launch))


def has_stopped(folder: ServerFolder) -> str:
    way_on = _("Host again to resume the game.") if folder.unfinished else ""
    return f"{_('The server has stopped.')} {way_on}".strip()


async def stop_left_running(folder: ServerFolder) -> bool:
    """Ask a server that was left running to stop, and return whether it has."""
    stop = *_NO_SETTINGS_FILE, "admin", "stop", "--data-dir", str(folder.path)
    if folder.left_running():
        await in_a_thread(server_process.start("sixes_server", *stop).communicate)
    try:
        await asyncio.wait_for(until_gone(folder, every=0.05), _STOP_SECONDS)
    except TimeoutError:
        return False
    return True


async def until_gone(folder: ServerFolder, every: float) -> None:
    while folder.left_running():  # noqa: ASYNC110 (It is nobody's child, so it cannot be waited for.)
        await asyncio.sleep(every)


def _report_of(
    process: subprocess.Popen[bytes], launch: children.ServerLaunch
) -> children.ServerReady | children.ServerFailed:
    assert process.stdin is not None and process.stdout is not None
    with suppress(OSError, ValueError):  # It may have failed to load, or been stopped.
        process.stdin.write(launch.line())
        process.stdin.flush()
    last_words = launch.log
    with process.stdout as output:
        for line in output:
            with suppress(ValueError):
                return children.read(line, children.ServerReady | children.ServerFailed)
            # This is Python's own complaint, from before there was a log.
            last_words = line.decode(errors="replace")
    return children.ServerFailed("other", last_words)


def _end_input(process: subprocess.Popen[bytes], last_words: bytes = b"") -> None:
    assert process.stdin is not None
    if not process.stdin.closed:
        with suppress(OSError), process.stdin as pipe:  # It may have crashed this moment.
            pipe.write(last_words)
