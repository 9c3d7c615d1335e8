"""Storing a table, and opening it again. Its game stores itself: see `match.py`.

A table or a tournament is stored as the JSON of its struct's fields.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import Raw, Struct, json

from sixes_server.chat.feed import Entry
from sixes_server.players.players import Player
from sixes_server.results.ledger import Results
from sixes_server.store.outbox import as_json
from sixes_server.tables.context import Context
from sixes_server.tables.game.stored_rounds import GameSoFar
from sixes_server.tables.kinds import read_kind
from sixes_server.tables.table import Table

_SAVE = "REPLACE INTO tables (code, state, game, saved_at) VALUES (:code, :state, :game, :uptime)"
_SLEEP = "UPDATE tables SET sleepers = :ids, saved_at = :uptime - :idle WHERE code = :code"
WAKE = "UPDATE tables SET sleepers = NULL WHERE code = :code"
DELETE = "DELETE FROM tables WHERE code = :code"
_State = TypeVar("_State", bound=Struct)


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
    if (state := encode(table)) != table.saved:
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
    table, people = decode(stored.state, Table)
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


class _Saved(Struct):
    people: dict[int, tuple[str, str | None, bool]]  # Each has a name, `asked_for` and `script`.
    state: Raw  # In here, each player is their id.


def encode(state: Struct) -> str:
    people = {}

    def by_id(player: Player) -> int:
        people[player.id] = player.name, player.asked_for, player.script
        return player.id

    encoded = json.encode(state, enc_hook=by_id)
    return json.encode(_Saved(people, Raw(encoded))).decode()


def decode(
    text: str, kind: type[_State], known: Callable[[int], Player | None] = lambda id: None
) -> tuple[_State, list[Player]]:
    """Return the state and the players in it. Those who are not `known` are made afresh."""
    saved = json.decode(text, type=_Saved)
    players = {
        id: known(id) or Player(id, name, asked_for=asked_for, script=script)
        for id, (name, asked_for, script) in saved.people.items()
    }

    def read(wanted: type, stored: Any) -> object:
        return players[int(stored)] if wanted is Player else read_kind(stored)

    state = json.decode(saved.state, type=kind, dec_hook=read)
    return state, list(players.values())
