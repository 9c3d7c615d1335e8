"""Copying SQLite's log into the database, which waits for the disk, on a thread of its own."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import trio

_SECONDS = 1.0
_CHANGES = 1000  # rows, before it is worth doing
# SQLite starts its log afresh only after a checkpoint with no commit beside it. A busy server has
# no such moment, so at this length the last few pages are copied between two commits.
_LONGEST_LOG = 16_000  # pages
_LAST_RESORT = 4 * _LONGEST_LOG  # at which SQLite does it all by itself


async def checkpoint_forever(database: sqlite3.Connection, path: Path) -> None:
    database.execute(f"PRAGMA wal_autocheckpoint = {_LAST_RESORT}")
    done_at = database.total_changes
    while True:
        await trio.sleep(_SECONDS)
        if database.total_changes - done_at >= _CHANGES:
            done_at = database.total_changes
            await checkpoint(database, path)


async def checkpoint(database: sqlite3.Connection, path: Path) -> None:
    with suppress(sqlite3.Error):  # The next commit meets any such fault too, and reports it.
        if await trio.to_thread.run_sync(_open_and_copy_log, path) >= _LONGEST_LOG:
            for _ in range(3):  # Each has only what was written during the last.
                await trio.to_thread.run_sync(_open_and_copy_log, path)
            _copy_log(database)


def _open_and_copy_log(path: Path) -> int:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
        return _copy_log(database)


def _copy_log(database: sqlite3.Connection) -> int:
    """Returns its length."""
    _busy, pages, _copied = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return int(pages)
