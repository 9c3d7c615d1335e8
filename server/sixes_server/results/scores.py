"""Reading the results that tables and tournaments show."""

from collections.abc import Callable
from datetime import datetime

import apsw

from sixes_protocol import periods
from sixes_server.results.ledger import Result, Results, Score

_RESULTS = """
    SELECT player, coalesce(name, ''), coalesce(stage, 0), part, place, chips, points, rounds_won
    FROM records LEFT JOIN players ON id = player
    WHERE NOT (void OR again OR twice) AND ({}) ORDER BY ended_at, game
"""


def read(
    database: apsw.Connection, evening: int, tournament: int, unix_time: Callable[[], float]
) -> Results:
    """Return tonight's results at a table, and those of a tournament. An id of 0 has none."""
    now = unix_time()
    night = periods.tonight(datetime.fromtimestamp(now))
    which = "evening = ? AND player > 0 AND ended_at BETWEEN ? AND ?"
    tonight = _read(database, which, evening, night, now)
    return Results(night, tonight, of_tournament(database, tournament))


def of_tournament(database: apsw.Connection, tournament: int) -> list[Result]:
    return _read(database, "tournament = ? AND last_round IS NULL", tournament)


def _read(database: apsw.Connection, which: str, *values: float) -> list[Result]:
    rows = database.execute(_RESULTS.format(which), values)
    return [Result(player, name, stage, Score(*score)) for player, name, stage, *score in rows]
