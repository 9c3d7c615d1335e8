"""The data directory: owner-only, used by one server, and never written unless it is sound."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from sixes_server.errors import CommandError
from sixes_server.store.journal import Journal
from sixes_server.store.schema import APPLICATION_ID, STEPS, migrate

DATABASE = "sixes.db"
# Checking every page of a larger file would make start-up grow with the finished games.
_CHECKED_WHOLE = 32 * 1024 * 1024
# A server whose parent was just killed is still on its way out.
_LOCK_PATIENCE = 1.5


@contextmanager
def open_journal(directory: Path, vet: Callable[[Journal], object]) -> Iterator[Journal]:
    """Raises CommandError. `vet` reads the tables before anything is written, and may raise."""
    path = directory / DATABASE
    with _locked(directory):
        if path.exists() and path.stat().st_size:
            _inspect(path, vet)
        try:
            path.touch(mode=0o600)
            database = sqlite3.connect(path)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            migrate(database)
        except (sqlite3.Error, OSError) as fault:
            raise CommandError(
                f"Cannot write {path}: {fault}. Check the disk's free space."
            ) from None
        with closing(database):
            yield Journal(database)


@contextmanager
def _locked(directory: Path) -> Iterator[None]:
    lock = filelock.FileLock(directory / "server.lock", mode=0o600)
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory.chmod(0o700)
        lock.acquire(timeout=_LOCK_PATIENCE)
    except filelock.Timeout:
        raise CommandError(
            f"Another Sixes server is using {directory}. Stop it, or choose another --data-dir."
        ) from None
    except OSError as fault:
        raise CommandError(
            f"Cannot use {directory}: {fault.strerror}. Choose another --data-dir."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _inspect(path: Path, vet: Callable[[Journal], object]) -> None:
    # Both ways are read-only; `immutable` also leaves no files behind, but cannot see a log.
    unsettled = any(Path(f"{path}{suffix}").exists() for suffix in ("-wal", "-journal"))
    address = f"{path.absolute().as_uri()}?{'mode=ro' if unsettled else 'immutable=1'}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            (application,) = database.execute("PRAGMA application_id").fetchone()
            if not version and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return
            if application != APPLICATION_ID:
                raise ValueError("it is not a Sixes database")
            if version > len(STEPS):
                raise CommandError(
                    f"{path} was written by a newer Sixes (format {version}; this one reads up"
                    f" to {len(STEPS)}). Upgrade Sixes, or choose another --data-dir."
                )
            if path.stat().st_size <= _CHECKED_WHOLE:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise ValueError("it fails SQLite's check")
            if version == len(STEPS):
                vet(Journal(database))
    except CommandError:
        raise
    except Exception as fault:  # Damaged rows can fail in any way.
        if getattr(fault, "sqlite_errorname", "") == "SQLITE_READONLY_ROLLBACK":
            return  # Killed while it was being created; opening it finishes the job.
        cause = fault if type(fault) in (ValueError, sqlite3.DatabaseError) else "unreadable rows"
        raise CommandError(
            f"{path} is damaged ({cause}), and was left as it is. Restore a backup, or move it"
            " away to start afresh."
        ) from None
