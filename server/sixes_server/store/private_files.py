"""Files that only the administrator may read."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sixes_protocol import durable
from sixes_server.store.storage_errors import explained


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
