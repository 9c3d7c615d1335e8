"""The directories of this player's own servers, and what waits in them.

A host's server is a child until it is left running, so it cannot be left behind by accident. After
that it is known by a note and by its lock, and never by a process id, which can be reused.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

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
    """What a host needs to come back to their server."""

    version: int = files.VERSION
    ready: ServerReady
    code: str  # The host was at this table or tournament. It is empty for the lobby.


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
def free_folder(kind: str) -> Iterator[ServerFolder]:
    """Take a folder that is not in use, if possible one with a game to go back to.

    Raises UserError.
    """
    parent = files.private_directory(files.data_path() / kind)
    for names in ([each.path.name for each in _waiting(kind)], map(str, count(1))):
        for name in names:
            if lock := try_lock(files.private_directory(parent / name) / _CLIENT_LOCK):
                try:
                    yield ServerFolder(parent / name)
                finally:
                    lock.release()
                return


def has_unfinished(kind: str) -> bool:
    """Return whether there is a game to go back to that no other window is playing."""
    with suppress(UserError, OSError):
        return any(not _is_locked(each.path / _CLIENT_LOCK) for each in _waiting(kind))
    return False


def still_running(kind: str) -> list[ServerFolder]:
    return [each for each in _marked(kind, _LEFT_RUNNING) if each.left_running()]


def _waiting(kind: str) -> list[ServerFolder]:
    return [*still_running(kind), *_marked(kind, _UNFINISHED)]


def _marked(kind: str, mark: str) -> list[ServerFolder]:
    marks = sorted((files.data_path() / kind).glob(f"*/{mark}"))
    return [ServerFolder(each.parent) for each in marks]


def _is_locked(path: Path) -> bool:
    if lock := try_lock(path):
        lock.release()
    return lock is None
