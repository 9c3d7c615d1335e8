"""`sixes-server admin backup`."""

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import apsw

from sixes_server.command_errors import CommandError
from sixes_server.store import database
from sixes_server.store.directory import DATABASE, check_pages, snapshot
from sixes_server.store.private_files import followed, write_private
from sixes_server.store.storage_errors import explained


def back_up(directory: Path, copy: Path) -> None:
    """Copy a data directory, in use or not, to a new one that a server can run from.

    All of it is read before any is written, so that a failure is blamed on the right disk.
    """
    with ExitStack() as stack:
        with snapshot(directory) as live:
            with explained("read", directory / DATABASE):
                check_pages(live)
            keys = {key.name: _read(key) for key in directory.glob("*.key")}
            with explained("write", copy):
                if copy.exists():
                    raise CommandError(
                        f"{copy} already exists. Name a new directory for the backup."
                    )
                draft = Path(f"{followed(copy)}.{os.getpid()}.new")
                stack.callback(shutil.rmtree, draft, ignore_errors=True)
                _write(draft, live, keys)
        with explained("write", copy):
            draft.rename(followed(copy))


def _write(draft: Path, live: apsw.Connection, keys: dict[str, bytes]) -> None:
    draft.mkdir(mode=0o700, parents=True)
    (draft / DATABASE).touch(mode=0o600)
    with closing(database.connect((draft / DATABASE).as_uri())) as kept:
        database.copy(live, kept)
    for name, key in keys.items():
        write_private(draft / name, key)


def _read(key: Path) -> bytes:
    with explained("read", key):
        return key.read_bytes()
