"""The directories of this player's own servers, and what waits in them.

A host's server is a child until it is left running, so it cannot be left behind by accident. After
that it is known by a note and by its lock, and never by a process id, which can be reused.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import filelock
import msgspec

from sixes_client.runtime import files
from sixes_client.runtime.token_files import try_lock
from sixes_client.user_error import UserError
from sixes_protocol import durable
from sixes_protocol.children import SERVER_LOCK, ServerReady

_UNFINISHED = "unfinished"
_LEFT_RUNNING = "left-running.json"
_CLIENT_LOCK = "client.lock"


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
    for names in ([each.path.name for each in _waiting()], map(str, count(1))):
        for name in names:
            if lock := ServerFolder(parent / name).lock():
                try:
                    yield ServerFolder(parent / name)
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
