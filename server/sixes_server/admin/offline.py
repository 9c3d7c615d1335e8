"""Putting the records right while no server runs, by being one that nobody can connect to."""

from pathlib import Path
from random import SystemRandom

import trio

from sixes_server.admin import moderation
from sixes_server.admin.admin_requests import Action
from sixes_server.admin.stored_reports import database_in
from sixes_server.game_server import GameServer
from sixes_server.settings import Settings
from sixes_server.store.directory import DATABASE, open_database
from sixes_server.store.storage_errors import explained
from sixes_server.store.store import Store


def act(directory: Path, action: Action, argument: str) -> str:
    """Do as `moderation.act` does. Raises CommandError."""
    with database_in(directory):
        pass  # A mistaken directory is refused, and not given a new database.
    return trio.run(_act, directory, action, argument)


async def _act(directory: Path, action: Action, argument: str) -> str:
    settings = Settings()
    with open_database(directory) as (writer, reader):
        with explained("read", directory / DATABASE):
            store = Store(writer, reader, settings.event_bytes)
            server = GameServer(settings, store, SystemRandom(), trio.current_time)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(store.run, server)
            done = await moderation.act(server, action, argument)
            nursery.cancel_scope.cancel()
    return done
