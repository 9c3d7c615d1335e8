"""Opening SQLite, and its transactions. It is apsw's own copy, and never the system's.

SQLite 3.7.0 to 3.51.2 can lose committed rows when one connection checkpoints while another
commits (sqlite.org/wal.html, "The WAL-Reset Bug"). A process must also use only one copy of
SQLite on a file, or each would drop the other's locks.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import apsw

from sixes_server.command_errors import CommandError

OLDEST_SAFE_SQLITE = 3, 51, 3
_PATIENCE_MILLISECONDS = 1500  # A server whose parent was just killed is still on its way out.


def connect(
    name: str, flags: int = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
) -> apsw.Connection:
    """Open a file, or a `file:` address. Raises CommandError if this SQLite could lose rows."""
    found = apsw.sqlite_lib_version()
    if tuple(map(int, found.split("."))) < OLDEST_SAFE_SQLITE:
        raise CommandError(
            f"This apsw was built with SQLite {found}, which can lose saved games. Install one that"
            " has its own, with: pip install --upgrade --force-reinstall apsw"
        )
    database = apsw.Connection(name, flags | apsw.SQLITE_OPEN_URI)
    database.set_busy_timeout(_PATIENCE_MILLISECONDS)
    return database


def uri(path: Path) -> str:
    """Return a file's address. SQLite refuses `Path.as_uri`'s for a share, which names a host."""
    return "file:///" + quote(os.fsencode(path.absolute().as_posix().removeprefix("/")), "/:")


def sync_every_commit(database: apsw.Connection) -> None:
    """Have a commit return only once it would survive a power cut."""
    database.pragma("synchronous", "FULL")
    database.pragma("fullfsync", True)  # On macOS, a plain fsync stops at the drive's cache.


@contextmanager
def transaction(database: apsw.Connection, *, keep: bool = True) -> Iterator[None]:
    """Commit all that is written inside, or none of it. Without `keep`, it is only a trial."""
    database.execute("BEGIN")
    try:
        yield
        if keep:
            database.execute("COMMIT")
    finally:
        if database.in_transaction:  # After some errors, SQLite has rolled back by itself.
            with suppress(apsw.Error):  # The error that led here says more.
                database.execute("ROLLBACK")


def copy(source: apsw.Connection, target: apsw.Connection) -> None:
    with target.backup("main", source, "main") as backup:
        backup.step()


def all_rows(database: apsw.Connection, query: str, *values: Any) -> list[Any]:
    return list(database.execute(query, values))


def all_of(database: apsw.Connection, query: str, *values: Any) -> list[Any]:
    """Return the one column of a query."""
    return [value for (value,) in database.execute(query, values)]


def first_row(database: apsw.Connection, query: str, *values: Any) -> Any:
    """Return a query's first row, or None if it has none."""
    return database.execute(query, values).fetchone()
