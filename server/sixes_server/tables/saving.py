"""Storing a table, and taking it up again. Its game stores itself: see `match.py`."""

from sixes_server.players.players import Player
from sixes_server.tables import saved_state
from sixes_server.tables.context import Context
from sixes_server.tables.game.stored_rounds import GameSoFar
from sixes_server.tables.table import Table

_SAVE = "REPLACE INTO tables VALUES (:code, :state, :game, :uptime)"
DELETE = "DELETE FROM tables WHERE code = :code"
_SET_ASIDE = "REPLACE INTO games_set_aside VALUES (:game, :player, :date, :state)"
TAKE_UP = """
    DELETE FROM games_set_aside WHERE game = :game;
    UPDATE games SET ended_at = NULL, ended_uptime = NULL WHERE id = :game;
    UPDATE attendance SET mistakes = NULL WHERE game = :game;
"""


def save(table: Table) -> None:
    if (state := saved_state.encode(table)) != table.saved:
        game = table.match.id if table.match else None
        table.outbox.write(_SAVE, table.code, code=table.code, state=state, game=game)
        table.saved = state


def restore(table: Table, context: Context, game: GameSoFar | None, now: float) -> None:
    """Make a table that has just been decoded live, with everyone offline."""
    table.attach(context)
    seating = table.seating
    for script in [each for each in seating.spectators if each.script]:
        del seating.spectators[script]
    for seat in seating.people().values():
        seat.dropped_at = now
    for spectator in seating.spectators.values():
        spectator.dropped_at = now
    if table.match:
        assert game is not None
        table.match.restore(context, table.code, table.setup, game, dict(seating.audience()))
        table.turn = max(table.turn, game.round.turn)
    table.absence.review(now, playing=table.phase == "playing")
    table.since = table.paused_at = now


def set_aside(table: Table) -> None:
    """Keep one person's unfinished game against bots, whose table is about to close."""
    people: list[Player] = [each for each, seat in table.seating.audience() if seat is not None]
    if table.match and table.phase == "playing" and len(people) == 1 and table.kind.is_recorded:
        table.outbox.write(
            _SET_ASIDE,
            people[0].id,
            game=table.match.id,
            player=people[0].id,
            date=table.kind.challenge_date or "",
            state=saved_state.encode(table),
        )
