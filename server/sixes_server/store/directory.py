"""The data directory: owner-only, used by one server, and never written unless it is sound."""

import os
import shutil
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


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, and never readable by others on the way."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as fault:
        if draft.exists():
            draft.unlink()
        raise CommandError(f"Cannot write {path}: {fault.strerror}.") from None


def kept_key(path: Path, make: Callable[[], bytes]) -> bytes:
    """Made on first use. Players are known by way of these, so none is ever made again."""
    if not path.exists():
        write_private(path, make())
    try:
        return path.read_bytes()
    except OSError as fault:
        raise CommandError(f"Cannot read {path}: {fault.strerror}.") from None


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


def back_up(directory: Path, copy: Path) -> None:
    """Copy a data directory, in use or not, to a new one that a server can run from."""
    source = directory / DATABASE
    if not os.access(source, os.R_OK):
        raise CommandError(f"Cannot read {source}. Check --data-dir, and run this as its owner.")
    if copy.exists():
        raise CommandError(f"{copy} already exists. Name a new directory for the backup.")
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.new")
    try:
        draft.mkdir(mode=0o700, parents=True)
        (draft / DATABASE).touch(mode=0o600)
        with (
            closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as live,
            closing(sqlite3.connect(draft / DATABASE)) as kept,
        ):
            live.backup(kept)  # In one step it reads one snapshot, and holds up no move.
        for key in directory.glob("*.key"):
            write_private(draft / key.name, key.read_bytes())
        draft.rename(copy)
    except (OSError, sqlite3.Error) as fault:
        raise CommandError(f"Cannot write the backup {copy}: {fault}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
