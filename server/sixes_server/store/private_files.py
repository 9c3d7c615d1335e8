"""Files that only the server's owner may read."""

import os
from collections.abc import Callable
from pathlib import Path

from sixes_server.errors import CommandError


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
