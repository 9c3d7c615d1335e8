"""Storing a table, and opening it again. Its game stores itself: see `match.py`."""

from typing import NamedTuple

from sixes_server.chat.feed import Entry
from sixes_server.results.ledger import Results
from sixes_server.store.outbox import as_json
from sixes_server.tables import saved_state
from sixes_server.tables.context import Context
from sixes_server.tables.game.stored_rounds import GameSoFar
from sixes_server.tables.table import Table

_SAVE = "REPLACE INTO tables (code, state, game, saved_at) VALUES (:code, :state, :game, :uptime)"
_SLEEP = "UPDATE tables SET sleepers = :ids, saved_at = :uptime - :idle WHERE code = :code"
WAKE = "UPDATE tables SET sleepers = NULL WHERE code = :code"
DELETE = "DELETE FROM tables WHERE code = :code"


class StoredTable(NamedTuple):
    """All that it takes to open a table again."""

    code: str
    state: str
    idle: float  # Nobody has been online at it for this long.
    present: set[int]  # These players are at it. Any other seat has been set aside.
    game: GameSoFar | None
    results: Results
    lines: list[Entry]


def save(table: Table) -> None:
    if (state := saved_state.encode(table)) != table.saved:
        game = table.match.id if table.match else None
        table.outbox.write(_SAVE, table.code, code=table.code, state=state, game=game)
        table.saved = state


def sleep(table: Table, now: float) -> None:
    save(table)
    ids = table.remembered()
    idle = min((now - since for _player, _place, since in table.absence.held_places()), default=0)
    about = [("asleep", each) for each in (table.code, *ids)]
    table.outbox.write(_SLEEP, table.code, *about, code=table.code, ids=as_json(ids), idle=idle)


def restore(stored: StoredTable, context: Context, owner: int, now: float) -> Table:
    """Make a stored table live, with everyone offline. One that makes no sense raises."""
    table, people = saved_state.decode(stored.state, Table)
    for player in people:
        player.owner = owner
    table.attach(context)
    seating = table.seating
    for each in list(seating.spectators):
        if each.script or each.id not in stored.present:
            del seating.spectators[each]
    for seat in seating.people().values():
        seat.dropped_at = now - stored.idle
    for spectator in seating.spectators.values():
        spectator.dropped_at = now - stored.idle
    if table.match:
        assert stored.game is not None
        table.match.restore(context, table.code, table.setup, stored.game, dict(seating.audience()))
        table.turn = max(table.turn, stored.game.round.turn)
    table.tonight.recount(stored.results)
    table.absence.review(now, playing=table.phase == "playing")
    table.since = table.paused_at = now
    table.saved = stored.state
    return table
