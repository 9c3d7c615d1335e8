"""Queries about finished games: who was at them, and what tables and tournaments show of them."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

import apsw
from msgspec.json import decode
from msgspec.structs import replace

from sixes_protocol import events, periods
from sixes_protocol.rules import Rules
from sixes_server.results.ledger import Result, Results, Score
from sixes_server.store.database import all_of, all_rows, first_row

_A_PAGE = 50
# The ledger has these as they are sent.
_OWN = "part", "seat", "place", "chips", "graded", "good", "corrected"
_OF_PLAYER = f"""
    WITH own AS NOT MATERIALIZED (
        SELECT * FROM records WHERE player = ?1 AND NOT twice AND ended_at NOT NULL
    )
    SELECT game, own.ended_at, rules, result, server, void, {", ".join(_OWN)}
    FROM own CROSS JOIN games ON id = game
    WHERE (?3 OR result NOT NULL AND part IN ('played', 'stood_in', 'left', 'watched'))
        AND coalesce(
            (own.ended_at, game) < (SELECT ended_at, ?2 FROM own WHERE game = ?2), game < ?2, 1
        )
    ORDER BY own.ended_at DESC, game DESC LIMIT ?4
"""
_IN_BRIEF = """
    SELECT strftime('%Y-%m-%d %H:%M', max(ended_at), 'unixepoch', 'localtime')
        || coalesce(': ' || group_concat(name, ', '), '')
    FROM records LEFT JOIN players ON id = player AND seat NOT NULL
    WHERE game = ? HAVING min(ended_at NOT NULL)
"""
_RESULTS = """
    SELECT player, coalesce(name, ''), coalesce(stage, 0), part, place, chips, points, rounds_won
    FROM records LEFT JOIN players ON id = player
    WHERE NOT (void OR again OR twice) AND ({}) ORDER BY ended_at, game
"""


class Attendance(NamedTuple):
    seat: int | None
    first_round: int
    last_round: int | None

    def seat_in(self, round: int) -> int | None:
        return self.seat if self.first_round <= round <= (self.last_round or round) else None


def of_player(
    database: apsw.Connection, player: int, before: int | None, every: bool
) -> events.Games:
    """Return a page of a player's games, the last to have ended first."""
    rows = all_rows(database, _OF_PLAYER, player, before, every, _A_PAGE + 1)
    games = []
    for game, ended, rules, stored, server, void, *own in rows[:_A_PAGE]:
        result = result_of(database, game, stored)
        past = events.PastGame(
            game=game,
            ended=int(ended),
            names=result.names,
            winners=result.winners,
            challenge=result.challenge,
            rules=decode(rules, type=Rules),
            stacks=result.chips,
            void=bool(void),
            server=server or "",
            **dict(zip(_OWN, own, strict=True)),
        )
        games.append(past)
    return events.Games(games, more=len(rows) > _A_PAGE)


def result_of(database: apsw.Connection, game: int, stored: str | None) -> events.GameOver:
    """Return how a game ended, with people under the names that they have now.

    One that was cut short has only its people's names.
    """
    query = (
        "SELECT seat, name, last_round, again FROM records JOIN players ON id = player"
        " WHERE game = ? AND seat NOT NULL ORDER BY part != 'shared', number"
    )
    people = all_rows(database, query, game)
    if stored is None:
        names = {seat: name for seat, name, _last_round, _again in people}
        return events.GameOver([], [], [names[seat] for seat in sorted(names)])
    result = decode(stored, type=events.GameOver)
    for seat, name, last_round, again in people:
        if last_round is None:
            result.names[seat] = name
        if result.challenge:
            result = replace(
                result, challenge=replace(result.challenge, again=bool(again), game=game)
            )
    return result


def attendance(database: apsw.Connection, game: int, player: int) -> Attendance | None:
    query = (
        "SELECT seat, first_round, last_round FROM records"
        " WHERE game = ? AND player = ? AND part != 'lesson' ORDER BY twice, number DESC"
    )
    row = first_row(database, query, game, player)
    return Attendance(*row) if row else None


def in_brief(database: apsw.Connection, game: int) -> str | None:
    """Return when a game ended and who played it, or None unless it has ended."""
    return next(iter(all_of(database, _IN_BRIEF, game)), None)


def shown_at(
    database: apsw.Connection, evening: int, tournament: int, unix_time: Callable[[], float]
) -> Results:
    """Return tonight's results at a table, and those of a tournament. An id of 0 has none."""
    now = unix_time()
    night = periods.tonight(datetime.fromtimestamp(now))
    which = "evening = ? AND player > 0 AND ended_at BETWEEN ? AND ?"
    tonight = _results(database, which, evening, night, now)
    return Results(night, tonight, of_tournament(database, tournament))


def of_tournament(database: apsw.Connection, tournament: int) -> list[Result]:
    return _results(database, "tournament = ? AND last_round IS NULL", tournament)


def _results(database: apsw.Connection, which: str, *values: float) -> list[Result]:
    rows = database.execute(_RESULTS.format(which), values)
    return [Result(player, name, stage, Score(*score)) for player, name, stage, *score in rows]
