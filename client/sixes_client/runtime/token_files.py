"""Tokens, filed under the key of the server they belong to, one file for each window.

A file is locked while in use. So five terminals on one account are five players, and a client that
was killed finds its own seat again.
"""

import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

import filelock
import msgspec

from sixes_client.core.fairness import Pledge
from sixes_client.runtime import files
from sixes_client.user_error import UserError
from sixes_protocol import durable


class Stored(msgspec.Struct, kw_only=True):
    version: int = files.VERSION
    token: str
    name: str
    usual: bool  # It was made without --name, so it follows the saved name when that changes.
    # After a move, `name` is the player's and this is the one that the machine had of its own.
    own_name: str | None = None
    table: str | None = None
    pledges: dict[str, Pledge] = {}

    def answers_to(self, name: str) -> bool:
        return name.casefold() in (self.name.casefold(), (self.own_name or self.name).casefold())


class TokenFile:
    def __init__(self, path: Path, lock: filelock.BaseFileLock, stored: Stored) -> None:
        self._path = path
        self._lock = lock
        self.stored = stored
        self._saved = b""

    @classmethod
    def take(cls, server_key: str, name: str, usual: bool, last: str = "") -> "TokenFile":
        """Take the file that was used `last`, or a free one of that name, best with a seat.

        If there is none, make one.
        """
        folder = files.private_directory(files.data_path() / "tokens" / server_key)
        known = []
        for path in sorted(folder.glob("*.json"), key=lambda each: (len(each.name), each.name)):
            with suppress(UserError):  # A file that cannot be read is left alone.
                stored = files.read(path, Stored)
                if stored and (
                    path.name == last or stored.answers_to(name) or (usual and stored.usual)
                ):
                    known.append((path, stored))
        known.sort(key=lambda each: (each[1].table is None, each[0].name != last))
        for path, stored in known:
            if lock := try_lock(path.with_suffix(".lock")):
                # A player who moved here keeps their name, until this machine's is changed.
                if stored.own_name != name and (stored.usual or path.name != last):
                    stored.name = name
                    stored.own_name = None
                return cls(path, lock, stored)
        for number in count(1):
            path = folder / f"{number}.json"
            if not path.exists() and (lock := try_lock(path.with_suffix(".lock"))):
                if path.exists():  # Another window got there in between.
                    lock.release()
                    continue
                new = cls(
                    path, lock, Stored(token=secrets.token_urlsafe(32), name=name, usual=usual)
                )
                # It is on disk before the server hears of it, so no crash can lose a seat.
                new.save()
                return new
        raise AssertionError("unreachable")

    @property
    def name(self) -> str:
        return self._path.name

    def copied(self) -> set[str]:
        """Return the marks of the games that have been copied home. A lost one is copied again."""
        with suppress(OSError):
            return set(self._path.with_suffix(".copied").read_text("ascii", "replace").split())
        return set()

    def note_copied(self, marks: list[str]) -> None:
        with suppress(OSError), self._path.with_suffix(".copied").open("a") as file:
            print(*marks, file=file)

    def save(self) -> None:
        if (state := msgspec.json.encode(self.stored)) != self._saved:
            files.write(self._path, self.stored)
            self._saved = state

    def discard(self) -> None:
        with suppress(OSError):  # The server has forgotten the token, so it opens nothing.
            durable.remove(self._path)

    def release(self) -> None:
        self._lock.release()


def try_lock(path: Path) -> filelock.BaseFileLock | None:
    """Take a lock, or return None.

    The system frees it when its process ends, however that happens.
    """
    lock = filelock.FileLock(path, mode=0o600)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        return None
    except OSError as fault:
        raise files.cannot_write(path, fault) from None
    return lock
