"""Naming what has gone wrong with storage, for players and for the administrator."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import apsw
import msgspec

from sixes_protocol.errors import Code, Refusal, StorageCause
from sixes_server.command_errors import StorageFailure

_UNREADABLE_ROWS = "unreadable rows"

log = logging.getLogger("sixes")


# Each is what has happened, and the way out.
_WORDING: dict[StorageCause, tuple[str, str]] = {
    "full": ("the disk is full", "Free some space on it."),
    "locked": ("another program has locked the database", "Close that program, or let it finish."),
    "read_only": ("the storage is read-only", "Make it writable, or choose another place."),
    "no_access": (
        "a file cannot be opened",
        "Check the path and its permissions, or run this as its owner.",
    ),
    "io": ("the disk reports an I/O error", "Check the disk, and any quota on it."),
    "damaged": ("the database is damaged", "Restore a backup, or move it away to start afresh."),
}
_BY_SQLITE_CODE: dict[int, StorageCause] = {
    apsw.SQLITE_FULL: "full",
    apsw.SQLITE_IOERR_SHMSIZE: "full",  # No room for the log's index.
    apsw.SQLITE_BUSY: "locked",
    apsw.SQLITE_LOCKED: "locked",
    apsw.SQLITE_PROTOCOL: "locked",
    apsw.SQLITE_READONLY: "read_only",
    apsw.SQLITE_CANTOPEN: "no_access",
    apsw.SQLITE_PERM: "no_access",
    apsw.SQLITE_IOERR: "io",
    apsw.SQLITE_CORRUPT: "damaged",
    apsw.SQLITE_NOTADB: "damaged",
}
_BY_ERRNO: dict[int | None, StorageCause] = {
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EFBIG: "full",
    errno.EROFS: "read_only",
    errno.EIO: "io",
}
_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP
_NO_SQLITE_LOCKS = apsw.SQLITE_IOERR_LOCK, apsw.SQLITE_IOERR_SHMLOCK, apsw.SQLITE_IOERR_SHMMAP


class StorageError(Exception):
    """The disk or the database is at fault. Nothing was changed, so it can be tried again."""

    def __init__(self, cause: StorageCause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause
        self.detail = detail
        self.what, self.way_out = _WORDING[cause]

    def __str__(self) -> str:
        """Word the fault for the administrator. Players are not shown the detail."""
        return f"{self.what} ({self.detail}). {self.way_out}"

    def refusing_to_save(self) -> Refusal:
        message = f"The server cannot save moves: {self.what}. Play goes on when that is put right."
        return Refusal(Code.CANNOT_SAVE, message, self.cause)

    def failing_to_read(self) -> Refusal:
        message = f"The server cannot read its records: {self.what}. Tell its administrator."
        return Refusal(Code.CANNOT_READ, message, self.cause)


class Unsafe(StorageError):
    """The place lacks the locks or the shared memory that SQLite depends on."""

    def __init__(self, detail: str) -> None:
        super().__init__("io", detail)
        self.what = "SQLite cannot be safe there, as on many network shares"
        self.way_out = "Keep the data on this machine's own disk."


def diagnose(fault: Exception) -> StorageError | None:
    """Name a fault of the storage. Return None if the fault lies in what was asked of it."""
    if isinstance(fault, StorageError):
        return fault
    if isinstance(fault, OSError):
        if fault.errno in _NO_LOCKS:
            return Unsafe(str(fault.strerror))
        return StorageError(_BY_ERRNO.get(fault.errno, "no_access"), fault.strerror or str(fault))
    code = getattr(fault, "extendedresult", apsw.SQLITE_OK)
    if code in _NO_SQLITE_LOCKS:
        return Unsafe(str(fault))
    # The low byte of an extended code is its plain one.
    cause = _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF)
    return StorageError(cause, str(fault)) if cause else None


@contextmanager
def reading() -> Iterator[None]:
    """Turn any fault in reading into StorageError, rows that make no sense included."""
    try:
        yield
    except (apsw.Error, msgspec.DecodeError, ValueError) as fault:
        raise diagnose(fault) or StorageError("damaged", _UNREADABLE_ROWS) from None


@contextmanager
def if_readable(what: str) -> Iterator[None]:
    """Log and pass over rows that make no sense. A fault of the storage itself is still raised."""
    try:
        yield
    except Exception as fault:  # Such rows can fail in any way.
        if isinstance(fault, apsw.Error) and (error := diagnose(fault)):
            raise error from None
        if isinstance(fault, StorageError) and fault.detail != _UNREADABLE_ROWS:
            raise
        log.error("%s cannot be read, and is set apart", what, exc_info=fault)


@contextmanager
def explained(action: Literal["read", "write", "use"], path: Path) -> Iterator[None]:
    """Turn a fault into a CommandError that names the file, the cause and the way out."""
    try:
        yield
    except (StorageError, OSError, apsw.Error) as fault:
        error = diagnose(fault) or StorageError("damaged", str(fault))
        raise StorageFailure(error.cause, f"Cannot {action} {path}: {error}") from None
