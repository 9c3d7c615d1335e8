"""The data directory: owner-only, used by one server, and never written unless it is sound."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from sixes_protocol.children import SERVER_LOCK
from sixes_server.errors import CommandError
from sixes_server.store.errors import StorageError, diagnose, explained
from sixes_server.store.journal import Journal
from sixes_server.store.private_files import followed, owner_only
from sixes_server.store.schema import APPLICATION_ID, STEPS, migrate

DATABASE = "sixes.db"
# Checking every page of a larger file would make start-up grow with the finished games.
_CHECKED_WHOLE = 32 * 1024 * 1024
# A server whose parent was just killed is still on its way out.
_LOCK_PATIENCE = 1.5
# SQLite waits for another program's lock by sleeping, and in play every table would wait too.
_BUSY_MILLISECONDS_IN_PLAY = 10


@contextmanager
def open_journal(directory: Path, vet: Callable[[Journal], object]) -> Iterator[Journal]:
    """Raises CommandError. `vet` reads the tables before anything is written, and may raise."""
    path = directory / DATABASE
    with _locked(directory):
        with explained("read", path):
            if path.exists() and path.stat().st_size:
                _inspect(path, vet)
        _check_writable(path)
        with explained("write", path):
            database = sqlite3.connect(path, timeout=_LOCK_PATIENCE)
        with closing(database):
            with explained("write", path):
                database.execute("PRAGMA journal_mode = WAL")
                database.execute("PRAGMA synchronous = NORMAL")
                migrate(database)
                database.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS_IN_PLAY}")
            yield Journal(database)


def has_log(path: Path) -> bool:
    """Whether the database is in use, or was when its program was killed."""
    return any(Path(f"{followed(path)}{suffix}").exists() for suffix in ("-wal", "-journal"))


def open_to_read(path: Path) -> sqlite3.Connection:
    """`immutable` needs no room and no right to write beside the file, but cannot see a log."""
    path.open("rb").close()  # The system says why it cannot be opened, and SQLite does not.
    address = f"{followed(path).as_uri()}?{'mode=ro' if has_log(path) else 'immutable=1'}"
    return sqlite3.connect(address, uri=True, timeout=_LOCK_PATIENCE)


def check_pages(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    # The check reports a page that the disk would not give it as a finding, not as an error.
    if "unable to get the page" in verdict:
        raise StorageError("io", "a page could not be read")
    if verdict != "ok":
        raise StorageError("damaged", "it fails SQLite's check")


@contextmanager
def _locked(directory: Path) -> Iterator[None]:
    with explained("use", directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory.chmod(0o700)
        lock = filelock.FileLock(directory / SERVER_LOCK, mode=0o600)
        try:
            lock.acquire(timeout=_LOCK_PATIENCE)
        except filelock.Timeout:
            raise CommandError(
                f"Another Sixes server is using {directory}. Stop it, or choose another --data-dir."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _check_writable(path: Path) -> None:
    """SQLite would open a file that it may not write, say nothing, and then never save."""
    for file in (path, *(Path(f"{followed(path)}{suffix}") for suffix in ("-wal", "-shm"))):
        with explained("write", file):
            if file.exists() and not os.access(file, os.W_OK):
                raise StorageError("read_only", "this user may not write to it")
    with explained("write", path):
        open(path, "ab", opener=owner_only).close()


def _inspect(path: Path, vet: Callable[[Journal], object]) -> None:
    try:
        with closing(open_to_read(path)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            (application,) = database.execute("PRAGMA application_id").fetchone()
            if not version and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return
            if application != APPLICATION_ID:
                raise CommandError(
                    f"{path} is not a Sixes database. Move it away, or choose another --data-dir."
                )
            if version > len(STEPS):
                raise CommandError(
                    f"{path} was written by a newer Sixes (format {version}; this one reads up"
                    f" to {len(STEPS)}). Upgrade Sixes, or choose another --data-dir."
                )
            small = path.stat().st_size <= _CHECKED_WHOLE
            if small:
                check_pages(database)
            if version == len(STEPS):
                vet(Journal(database))
            elif small:  # An older format is tried on a copy, before the file itself is migrated.
                with closing(sqlite3.connect(":memory:")) as trial:
                    database.backup(trial)
                    migrate(trial, quiet=True)
                    vet(Journal(trial))
    except (CommandError, MemoryError):
        raise
    except Exception as fault:  # Damaged rows can fail in any way.
        if getattr(fault, "sqlite_errorname", "") == "SQLITE_READONLY_ROLLBACK":
            return  # Killed while it was being created; opening it finishes the job.
        raise diagnose(fault) or StorageError("damaged", "unreadable rows") from None
