"""`sixes-server admin backup`."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sixes_server.errors import CommandError
from sixes_server.store.directory import DATABASE, check_pages, has_log, open_to_read
from sixes_server.store.errors import explained
from sixes_server.store.private_files import followed, write_private


def back_up(directory: Path, copy: Path) -> None:
    """Copy a data directory, in use or not, to a new one that a server can run from.

    All of it is read before any is written, so that a failure is blamed on the right disk.
    """
    source = directory / DATABASE
    with ExitStack() as stack:
        with explained("read", source):
            if not source.exists():
                raise CommandError(f"Cannot read {source}: there is none. Check --data-dir.")
            in_use, written_at = has_log(source), source.stat().st_mtime_ns
            live = stack.enter_context(closing(open_to_read(source)))
            live.execute("BEGIN")  # One snapshot from here on, which holds up no move.
            check_pages(live)
        keys = {key.name: _read(key) for key in directory.glob("*.key")}

        with explained("write", copy):
            if copy.exists():
                raise CommandError(f"{copy} already exists. Name a new directory for the backup.")
            draft = Path(f"{followed(copy)}.{os.getpid()}.new")
            stack.callback(shutil.rmtree, draft, ignore_errors=True)
            draft.mkdir(mode=0o700, parents=True)
            (draft / DATABASE).touch(mode=0o600)
            with closing(sqlite3.connect(draft / DATABASE)) as kept:
                live.backup(kept)
            for name, key in keys.items():
                write_private(draft / name, key)
            if not in_use and source.stat().st_mtime_ns != written_at:  # It was read unlocked.
                raise CommandError(f"A server began to use {source} meanwhile. Run this again.")
            draft.rename(followed(copy))


def _read(key: Path) -> bytes:
    with explained("read", key):
        return key.read_bytes()
