"""Reading the scores of open tables and tournaments again, once the ledger has been changed.

Each keeps a copy of its results, and adds any game that ends there. Nothing else mends that copy.
"""

import logging
from collections.abc import Hashable

from sixes_server.game_server import GameServer
from sixes_server.results import scores
from sixes_server.results.ledger import Results
from sixes_server.store.storage_errors import StorageError

log = logging.getLogger("sixes")


async def recount_forever(server: GameServer) -> None:
    """Recount wherever each table's code or player's id appears, or with None everywhere."""
    async for key in server.recounts:
        await server.store.until_saving()
        try:
            for table in list(server.lobby.tables.values()):
                tonight = table.tonight
                is_hit = key in (None, table.code) or key in tonight.scores
                if is_hit and tonight.recount(await _read(server, tonight.id, 0)):
                    server.lobby.change(table, server.clock(), table.show_to_all)
            for each in list(server.tournaments.by_code.values()):
                scorers = (result.player for result in each.results)
                if key in (None, *each.tables, *each.tonight.scores, *scorers):
                    each.recount(await _read(server, each.tonight.id, each.number))
                    server.tournaments.note_change(each)
        except StorageError as error:
            log.error("cannot read the scores: %s", error)


async def _read(server: GameServer, evening: int, tournament: int) -> Results:
    subjects: set[Hashable] = {("results", evening), ("results", tournament)}
    now = server.store.unix_time
    return await server.store.read(scores.read, evening, tournament, now, about=lambda _: subjects)
