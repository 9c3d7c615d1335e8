"""The data directory: owner-only, used by one server, and never written unless it is sound."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import apsw
import filelock

from sixes_protocol import durable
from sixes_protocol.children import SERVER_LOCK
from sixes_server.command_errors import CommandError
from sixes_server.store.database import connect, copy, first_row, sync_every_commit, uri
from sixes_server.store.schema import APPLICATION_ID, VERSION
from sixes_server.store.storage_errors import StorageError, Unsafe, diagnose, explained
from sixes_server.store.upgrade.copying import migrate

DATABASE = "sixes.db"
# Checking every page of a larger file would make start-up grow with the finished games.
_CHECKED_WHOLE = 32 * 1024 * 1024
# A server whose parent was just killed is still on its way out.
_LOCK_PATIENCE = 1.5
# Players are told at once of another program's lock, and are not left waiting in silence.
_BUSY_MILLISECONDS_IN_PLAY = 10


@contextmanager
def open_database(directory: Path) -> Iterator[tuple[apsw.Connection, apsw.Connection]]:
    """Open a server's two connections, to write and to read. Raises CommandError."""
    path = directory / DATABASE
    with _locked(directory):
        with explained("read", path):
            if path.exists() and path.stat().st_size:
                is_small = path.stat().st_size <= _CHECKED_WHOLE
                inspect(path, _read_rounds, whole=is_small)
        _check_writable(path)
        with explained("write", path):
            database = connect(uri(path))
        with closing(database):
            with explained("write", path):
                sync_every_commit(database)
                if database.pragma("journal_mode", "WAL") != "wal":
                    raise Unsafe("no shared memory")
                migrate(database)
                database.set_busy_timeout(_BUSY_MILLISECONDS_IN_PLAY)
                reader = connect(uri(path), apsw.SQLITE_OPEN_READONLY)
            with closing(reader):
                yield database, reader


def _read_rounds(database: apsw.Connection) -> None:
    first_row(database, "SELECT max(games.id) FROM games, rounds WHERE games.id = 0")


def has_log(path: Path) -> bool:
    """Return whether the database is in use, or was when its program was killed."""
    return any(Path(f"{followed(path)}{suffix}").exists() for suffix in ("-wal", "-journal"))


def open_to_read(path: Path) -> apsw.Connection:
    """Open a database only to read it.

    One with no log is opened as `immutable`, which needs no room and no right to write beside the
    file.
    """
    path.open("rb").close()  # The system says why it cannot be opened, and SQLite does not.
    address = f"{uri(followed(path))}?{'mode=ro' if has_log(path) else 'immutable=1'}"
    return connect(address, apsw.SQLITE_OPEN_READONLY)


@contextmanager
def snapshot(directory: Path) -> Iterator[apsw.Connection]:
    """Read a database as it is at one moment, whether or not a server is using it.

    The connection is read-only, so it never checkpoints, and it holds up no move. With no server
    it takes no lock either, so it raises CommandError at its end if one has written meanwhile.
    """
    path = directory / DATABASE
    with explained("read", path):
        if not path.exists():
            raise CommandError(f"Cannot read {path}: there is none. Check --data-dir.")
        written_at = path.stat().st_mtime_ns
        is_locked = has_log(path)
        database = open_to_read(path)
    try:
        with closing(database):
            with explained("read", path):
                database.execute("BEGIN")
                first_row(database, "SELECT count(*) FROM sqlite_master")  # The moment is this one.
            yield database
    finally:  # What looked like damage may have been the server's writing, too.
        if not is_locked and path.stat().st_mtime_ns != written_at:
            raise CommandError(f"A server began to use {path} meanwhile. Run this again.")


def check_pages(database: apsw.Connection) -> None:
    (verdict,) = first_row(database, "PRAGMA quick_check(1)")
    # The check reports a page that the disk would not give it as a finding, not as an error.
    if "unable to get the page" in verdict:
        raise StorageError("io", "a page could not be read")
    if verdict != "ok":
        raise StorageError("damaged", "it fails SQLite's check")


@contextmanager
def _locked(directory: Path) -> Iterator[None]:
    with explained("use", directory):
        durable.make_folder(directory)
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
    """Raise if a file cannot be written. SQLite would open it, say nothing, and never save."""
    for file in (path, *(Path(f"{followed(path)}{suffix}") for suffix in ("-wal", "-shm"))):
        with explained("write", file):
            if file.exists() and not os.access(file, os.W_OK):
                raise StorageError("read_only", "this user may not write to it")
    with explained("write", path):
        open(path, "ab", opener=owner_only).close()
        durable.sync_folder(followed(path).parent)


def inspect(path: Path, vet: Callable[[apsw.Connection], object], *, whole: bool) -> None:
    """Raise unless a server could open this database, and `vet` read it. Nothing is written."""
    try:
        with closing(open_to_read(path)) as database:
            version = database.pragma("user_version")
            application = database.pragma("application_id")
            if not version and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return
            if application != APPLICATION_ID:
                raise CommandError(
                    f"{path} is not a Sixes database. Move it away, or choose another --data-dir."
                )
            if version > VERSION:
                raise CommandError(
                    f"{path} was written by a newer Sixes (format {version}; this one reads up"
                    f" to {VERSION}). Upgrade Sixes, or choose another --data-dir."
                )
            if whole:
                check_pages(database)
            if version == VERSION:
                vet(database)
            elif whole:  # An older format is tried on a copy, before the file itself is migrated.
                with closing(connect(":memory:")) as trial:
                    copy(database, trial)
                    migrate(trial, quiet=True)
                    vet(trial)
    except (CommandError, MemoryError):
        raise
    except Exception as fault:  # Damaged rows can fail in any way.
        if getattr(fault, "extendedresult", None) == apsw.SQLITE_READONLY_ROLLBACK:
            return  # Killed while it was being created; opening it finishes the job.
        raise diagnose(fault) or StorageError("damaged", "unreadable rows") from None


def followed(path: Path) -> Path:
    """Return where any links lead. A loop is left for whoever opens the file to report."""
    return Path(os.path.realpath(path))


def owner_only(name: str, flags: int) -> int:
    """Open a file that only its owner can read. Pass this to `open` as its `opener`."""
    return os.open(name, flags, durable.PRIVATE)


def write_private(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, and never readable by others. A link stays a link."""
    with explained("write", path):
        durable.write(path, content)


def kept_key(path: Path, make: Callable[[], bytes]) -> bytes:
    """Return a key, and make it on first use.

    Players are known by way of these, so none is ever made again.
    """
    with explained("read", path):
        with suppress(FileNotFoundError):
            return path.read_bytes()
        write_private(path, key := make())
        return key
