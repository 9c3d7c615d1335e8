"""`sixes-server admin backup`."""

import logging
import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from time import monotonic

import apsw

from sixes_protocol import durable
from sixes_server.command_errors import CommandError
from sixes_server.game_server import GameServer
from sixes_server.net.tls import IDENTITY, server_context
from sixes_server.settings import Settings
from sixes_server.store import database
from sixes_server.store.directory import (
    DATABASE,
    check_pages,
    followed,
    inspect,
    snapshot,
    write_private,
)
from sixes_server.store.storage_errors import explained
from sixes_server.store.store import Store


def back_up(directory: Path, copy: Path) -> list[str]:
    """Copy a data directory, in use or not, to a new one that a server can run from.

    All of it is read before any is written, so that a failure is blamed on the right disk.
    Return the codes of the tables and tournaments that a server would set apart.
    """
    with ExitStack() as stack:
        with snapshot(directory) as live:
            with explained("read", directory / DATABASE):
                check_pages(live)
            keys = {key.name: _read(key) for key in directory.glob("*.key")}
            if IDENTITY in keys:
                server_context(directory)
            with explained("write", copy):
                if copy.exists():
                    raise CommandError(
                        f"{copy} already exists. Name a new directory for the backup."
                    )
                draft = Path(f"{followed(copy)}.{os.getpid()}.new")
                stack.callback(shutil.rmtree, draft, ignore_errors=True)
                _write(draft, live, keys)
        with explained("read", directory / DATABASE):
            set_apart = _try_to_serve(draft)
        with explained("write", copy):
            draft.rename(followed(copy))
            durable.sync_folder(draft.parent)
    return set_apart


def _write(draft: Path, live: apsw.Connection, keys: dict[str, bytes]) -> None:
    durable.make_folder(draft)
    write_private(draft / DATABASE, b"")
    with closing(database.connect(database.uri(draft / DATABASE))) as kept:
        database.sync_every_commit(kept)
        database.copy(live, kept)
    for name, key in keys.items():
        write_private(draft / name, key)


def _try_to_serve(draft: Path) -> list[str]:
    set_apart: list[str] = []

    def start(copy: apsw.Connection) -> None:
        settings = Settings()
        store = Store(copy, copy, settings.event_bytes)
        server = GameServer(settings, store, Random(), monotonic)
        for code in list(server.lobby.codes.asleep):
            server.stored.open_at_start([code])
            server.lobby.let_sleep(monotonic())
            server.outbox.take()  # Nothing is stored, so nothing need be kept.
        set_apart.extend(server.stored.set_apart)

    logging.getLogger("sixes").addHandler(logging.NullHandler())  # The answer says it instead.
    inspect(draft / DATABASE, start, whole=True)
    return set_apart


def _read(key: Path) -> bytes:
    with explained("read", key):
        return key.read_bytes()
