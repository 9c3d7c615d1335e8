"""Queries about finished games, and who was at them."""

from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.rules import Rules
from sixes_server.store.database import all_rows, first_row

_A_PAGE = 50


class FinishedGame(NamedTuple):
    code: str
    rules: Rules
    private: bool
    ended_at: int
    result: events.GameOver
    rounds: int


class Attendance(NamedTuple):
    seat: int | None
    first_round: int
    last_round: int | None

    def seat_in(self, round: int) -> int | None:
        return self.seat if self.first_round <= round <= (self.last_round or round) else None


def of_player(database: apsw.Connection, player: int, before: int | None) -> events.Games:
    rows = all_rows(
        database,
        "SELECT game, ended_at, result, place, graded, good FROM attendance JOIN games ON id = game"
        " WHERE player = ? AND game < ? AND result NOT NULL ORDER BY game DESC LIMIT ?",
        player,
        2**62 if before is None else before,
        _A_PAGE + 1,
    )
    games = []
    for game, ended_at, stored, place, graded, good in rows[:_A_PAGE]:
        result = decode(stored, type=events.GameOver)
        ending = int(ended_at), result.names, result.winners
        games.append(events.PastGame(game, *ending, place, graded, good, result.challenge))
    return events.Games(games, more=len(rows) > _A_PAGE)


def finished(database: apsw.Connection, game: int, asker: int) -> FinishedGame | None:
    """Return a finished game, unless it was private and the asker was not there."""
    row = first_row(
        database,
        "SELECT code, rules, private, ended_at, result,"
        " (SELECT count(*) FROM rounds WHERE game = ?1) FROM games"
        " WHERE id = ?1 AND result NOT NULL",
        game,
    )
    if row is None:
        return None
    code, rules, private, ended_at, stored, count = row
    if private and not attendance(database, game, asker):
        return None
    result = decode(stored, type=events.GameOver)
    return FinishedGame(code, decode(rules, type=Rules), private, int(ended_at), result, count)


def attendance(database: apsw.Connection, game: int, player: int) -> Attendance | None:
    query = "SELECT seat, first_round, last_round FROM attendance WHERE game = ? AND player = ?"
    row = first_row(database, query, game, player)
    return Attendance(*row) if row else None
