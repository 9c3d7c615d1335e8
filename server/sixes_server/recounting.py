"""Reading the scores of open tables and tournaments again, once the ledger has been changed.

Each keeps a copy of its results, and adds any game that ends there. Nothing else mends that copy.
"""

import logging
from collections.abc import Hashable

from sixes_server.game_server import GameServer
from sixes_server.results import scores
from sixes_server.results.ledger import Results
from sixes_server.store.storage_errors import StorageError
from sixes_server.tables.table import Table
from sixes_server.tournaments.tournament import Tournament

log = logging.getLogger("sixes")


async def recount_forever(server: GameServer) -> None:
    """Recount wherever each table's code or player's id appears, or with None everywhere."""
    async for key in server.recounts:
        await server.store.until_saving()
        try:
            for table in list(server.lobby.tables.values()):
                if key is None or key == table.code or key in table.tonight.scores:
                    await _recount_table(server, table)
            for each in list(server.tournaments.by_code.values()):
                if key in (None, *each.tables, *each.tonight.scores, *_scorers(each)):
                    await _recount_tournament(server, each)
        except StorageError as error:
            log.error("cannot read the scores: %s", error)


def _scorers(tournament: Tournament) -> set[int]:
    return {result.player for result in tournament.results}


async def _read(server: GameServer, evening: int, tournament: int) -> Results:
    subjects: set[Hashable] = {("results", evening), ("results", tournament)}
    now = server.store.unix_time
    return await server.store.read(scores.read, evening, tournament, now, about=lambda _: subjects)


async def _recount_table(server: GameServer, table: Table) -> None:
    found = await _read(server, table.tonight.id, 0)
    if table.tonight.recount(found):
        server.lobby.change(table, server.clock(), table.show_to_all)


async def _recount_tournament(server: GameServer, tournament: Tournament) -> None:
    found = await _read(server, tournament.tonight.id, tournament.number)
    server.tournaments.change(tournament, Tournament.recount, found)
