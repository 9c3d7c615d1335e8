"""The results of the daily challenge: everyone's for a day, and one player's streak."""

from datetime import date, timedelta

import apsw
from msgspec import json

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.store.database import all_rows, first_row

_LEADERS = 50
_RESULTS = "SELECT id, name, result FROM challenges CROSS JOIN players ON id = player"


def first_try(database: apsw.Connection, player: int, day: date) -> events.Challenge | None:
    row = first_row(database, f"{_RESULTS} WHERE player = ? AND date = ?", player, str(day))
    return json.decode(row[2], type=events.Challenge) if row else None


def results(database: apsw.Connection, player: int, day: date, today: date) -> events.DailyResults:
    return events.DailyResults(
        str(day),
        _best(database, player, day),
        _streak(database, player, today),
        own=first_try(database, player, day),
        is_today=day == today,
    )


def _best(database: apsw.Connection, asker: int, day: date) -> list[events.DailyResult]:
    """Return the day's best, and the asker wherever they stand."""
    best = f"{_RESULTS} WHERE date = ? ORDER BY score DESC LIMIT ?"
    rows = all_rows(database, best, str(day), _LEADERS)
    if all(id != asker for id, _name, _result in rows):
        rows += all_rows(database, f"{_RESULTS} WHERE date = ? AND player = ?", str(day), asker)
    shared = shared_names(name for _id, name, _result in rows)
    found = []
    for id, name, stored in rows:
        result = json.decode(stored, type=events.Challenge)
        figures = result.choices, result.good, result.chips
        found.append(events.DailyResult(name, *figures, id == asker, id if name in shared else 0))
    return sorted(found, key=lambda each: (-each.good / max(1, each.choices), -each.chips))


def _streak(database: apsw.Connection, player: int, today: date) -> int:
    """Count the days in a row whose challenge was played on the day. Today's may still be due."""
    query = "SELECT date FROM challenges WHERE player = ? AND on_the_day"
    played = {day for (day,) in all_rows(database, query, player)}
    last = today if str(today) in played else today - timedelta(days=1)
    days = 0
    while str(last - timedelta(days=days)) in played:
        days += 1
    return days
