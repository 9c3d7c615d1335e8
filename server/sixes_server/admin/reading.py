"""Opening the database for the administrator's reports, which need no running server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw

from sixes_server.command_errors import CommandError
from sixes_server.store.directory import DATABASE, snapshot
from sixes_server.store.schema import VERSION
from sixes_server.store.storage_errors import explained, reading


@contextmanager
def database_in(directory: Path) -> Iterator[apsw.Connection]:
    """Open the database of a data directory, only to read it. Raises CommandError."""
    path = directory / DATABASE
    with snapshot(directory) as database, explained("read", path), reading():
        version = database.pragma("user_version")
        if version != VERSION:
            way_out = "Start this server on it" if version < VERSION else "Upgrade Sixes"
            raise CommandError(f"{path} is in another release's format. {way_out} first.")
        yield database
