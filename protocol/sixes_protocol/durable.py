"""Changing files so that the change survives a power cut. Every function here raises OSError."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

if sys.platform == "darwin":
    import fcntl

PRIVATE = 0o600
ORDINARY = 0o666  # The umask decides who may read it.

# Some network drives have no such sync, and a drop box can be written to but not opened.
_NO_SUCH_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY, errno.EACCES)
_TRIES = 100


def write(path: Path, content: bytes, mode: int = PRIVATE) -> None:
    """Make or replace a file, whole or not at all. A link stays a link."""
    if path.exists() and not path.is_file():  # A device, such as /dev/null, must not be replaced.
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{target.name}.{os.getpid()}.new")
    draft.unlink(missing_ok=True)
    _create(draft, content, mode)
    with _removed_on_failure(draft):
        _patiently(lambda: draft.replace(target))
    sync_folder(target.parent)


def overwrite(path: Path, content: bytes) -> None:
    """Write a user's file. One that is there already keeps its permissions and its owner."""
    if not path.is_file():
        write(path, content, ORDINARY)
        return
    old = path.stat()
    write(path, content)
    with suppress(OSError):  # Not every drive has them, and only root can give a file away.
        path.chmod(old.st_mode)
        if sys.platform != "win32":
            os.chown(path, old.st_uid, old.st_gid)


def write_new(path: Path, content: bytes) -> Path:
    """Save a user's file, never over another, and return where it went.

    If `game.json` is taken, it goes to `game-2.json`, and so on.
    """
    for number in count(1):
        free = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        with suppress(FileExistsError):
            _create(free, content, ORDINARY)
            break
    sync_folder(path.parent)
    return free


def remove(path: Path) -> None:
    """Remove a file, if it is there."""
    with suppress(FileNotFoundError):
        _patiently(path.unlink)
        sync_folder(path.parent)


def make_folder(path: Path) -> None:
    """Make a folder and any missing parents, for their owner alone."""
    if path.is_dir():
        return
    if not path.parent.exists() and path.parent != path:
        make_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make a folder's list of names last. Call this after making or renaming something in it."""
    if sys.platform == "win32":  # Windows cannot sync a folder.
        return
    with _where_supported():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _patiently(change: Callable[[], object]) -> None:
    """Try again while a file is open elsewhere, which on Windows keeps it from being replaced."""
    for _ in range(_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            change()
            return
        time.sleep(0.01)
    change()


def _create(path: Path, content: bytes, mode: int) -> None:
    # The file is closed before it is removed, as Windows requires.
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    with _removed_on_failure(path), file:
        file.write(content)
        file.flush()
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        with _where_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def _where_supported() -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        if fault.errno not in _NO_SUCH_SYNC:
            raise


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise
