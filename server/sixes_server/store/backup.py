"""`sixes-server admin backup`."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sixes_server.errors import CommandError
from sixes_server.store.directory import DATABASE
from sixes_server.store.private_files import write_private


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
