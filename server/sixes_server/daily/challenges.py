"""The results of the daily challenge: everyone's for a day, and one player's streak."""

from datetime import date, timedelta

import apsw
from msgspec import json
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.store.database import all_rows, first_row

_LEADERS = 50
_OF_THE_DAY = """
    SELECT id, name, game, challenge FROM records CROSS JOIN players ON id = player
    WHERE date = ?1 AND counts
"""
_BEST_FIRST = """
    ORDER BY 1.0 * (challenge ->> 'good') / max(1, challenge ->> 'choices') DESC,
        challenge ->> 'chips' DESC, ended_at
"""


def has_played(database: apsw.Connection, player: int, day: date) -> bool:
    query = "SELECT 1 FROM records WHERE date = ? AND player = ?"
    return bool(first_row(database, query, str(day), player))


def results(database: apsw.Connection, player: int, day: date, today: date) -> events.DailyResults:
    """Return the day's best, and the asker wherever they stand."""
    rows = all_rows(database, f"{_OF_THE_DAY} {_BEST_FIRST} LIMIT {_LEADERS}", str(day))
    if all(id != player for id, *_ in rows):
        rows += all_rows(database, f"{_OF_THE_DAY} AND player = ?2", str(day), player)
    shared = shared_names(name for _id, name, *_ in rows)
    best = []
    own = None
    for id, name, game, stored in rows:
        result = json.decode(stored, type=events.Challenge)
        figures = result.choices, result.good, result.chips
        best.append(events.DailyResult(name, *figures, id == player, id if name in shared else 0))
        if id == player:
            own = replace(result, game=game)
    streaks = _streaks(database, player)
    streak = streaks.get(today) or streaks.get(today - timedelta(1), 0)  # Today's may still be due.
    longest = max(streaks.values(), default=0)
    return events.DailyResults(str(day), best, streak, own, day == today, longest)


def _streaks(database: apsw.Connection, player: int) -> dict[date, int]:
    """Return each day whose challenge was played on the day, with the streak that it made."""
    query = (
        "SELECT date FROM records WHERE player = ? AND date NOT NULL AND counts"
        " AND challenge ->> 'late' IS NOT 1 ORDER BY 1"
    )
    streaks: dict[date, int] = {}
    for (written,) in all_rows(database, query, player):
        day = date.fromisoformat(written)
        streaks[day] = streaks.get(day - timedelta(1), 0) + 1
    return streaks
