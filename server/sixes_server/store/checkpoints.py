"""Copying SQLite's log into the database, which waits for the disk, on a thread of its own.

That is safe only with the SQLite that `database.py` insists on.
"""

from contextlib import closing, suppress
from pathlib import Path

import apsw
import trio

from sixes_server.store.database import connect, first_row

_SECONDS = 1.0
_CHANGES = 1000  # A checkpoint is worth doing once this many rows have changed.
# SQLite starts its log afresh only after a checkpoint with no commit beside it. A busy server has
# no such moment, so at this length the last few pages are copied between two commits.
_LONGEST_LOG = 16_000  # It is counted in pages.
_LAST_RESORT = 4 * _LONGEST_LOG  # At this length, SQLite does it all by itself.


async def checkpoint_forever(database: apsw.Connection, path: Path) -> None:
    database.wal_autocheckpoint(_LAST_RESORT)
    done_at = database.total_changes()
    while True:
        await trio.sleep(_SECONDS)
        if database.total_changes() - done_at >= _CHANGES:
            done_at = database.total_changes()
            await checkpoint(database, path)


async def checkpoint(database: apsw.Connection, path: Path) -> None:
    with suppress(apsw.Error):  # The next commit meets any such fault too, and reports it.
        if await trio.to_thread.run_sync(_open_and_copy_log, path) >= _LONGEST_LOG:
            for _ in range(3):  # Each has only what was written during the last.
                await trio.to_thread.run_sync(_open_and_copy_log, path)
            _copy_log(database)


def _open_and_copy_log(path: Path) -> int:
    with closing(connect(path.absolute().as_uri(), apsw.SQLITE_OPEN_READWRITE)) as database:
        return _copy_log(database)


def _copy_log(database: apsw.Connection) -> int:
    """Copy what can be copied without waiting for anyone, and return the log's length."""
    _busy, pages, _copied = first_row(database, "PRAGMA wal_checkpoint(PASSIVE)")
    return int(pages)
