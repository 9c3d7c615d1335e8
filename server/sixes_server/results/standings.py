"""Reading the standings: of all time from the running totals, or of the games since some moment."""

from typing import Any

import apsw
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.bots.accuracy import FEWEST_CHOICES
from sixes_server.store.database import first_row

LEADERS = 50
MOST_RESULTS = 10_000  # One player's request adds up no more than these.

_ORDER = "wins DESC, best IS NULL, best, chips DESC, rounds_won DESC"
_RECORDS = """
    SELECT name, games, wins, rounds_won, best, chips, choices, loss, graded, good, id, script
    FROM {totals} CROSS JOIN players ON id = player AND name != '' WHERE with_people = :with_people
"""
_SINCE = """(
    SELECT player, with_people, count(*) AS games, sum(place IS 1) AS wins,
        sum(rounds_won) AS rounds_won, min(place) AS best, sum(chips) AS chips,
        sum(choices) AS choices, sum(loss) AS loss, sum(graded) AS graded, sum(good) AS good
    FROM attendance INDEXED BY {index}
    WHERE counted_at >= :since AND with_people = :with_people {only} GROUP BY player
)"""
_EVERYONE_SINCE = _SINCE.format(index="attendance_by_time", only="")
_ASKER_SINCE = _SINCE.format(index="attendance_by_player", only="AND player = :asker")


def leaders(database: apsw.Connection, asker: int, since: int | None) -> events.Standings:
    """Return the best players, and the asker wherever they stand."""
    later = None if since is None else _later_start(database, since)
    best = _RECORDS.format(totals="standings" if since is None else _EVERYONE_SINCE)
    own = _RECORDS.format(totals="standings" if since is None else _ASKER_SINCE)
    groups = []
    for with_people in (True, False):
        values = {"asker": asker, "since": later or since, "with_people": with_people}
        rows = database.execute(f"{best} ORDER BY {_ORDER}, player LIMIT {LEADERS}", values)
        records = [_record(row, asker) for row in rows]
        if not any(each.you for each in records):
            rows = database.execute(f"{own} AND player = :asker", values)
            records += [_record(row, asker) for row in rows]
        shared = shared_names(each.name for each in records)
        groups.append([it if it.name in shared else replace(it, player=0) for it in records])
    return events.Standings(groups[0], groups[1], later)


def in_full(database: apsw.Connection, since: int | None, with_people: bool) -> list[events.Record]:
    """Return everyone's record, over any number of games."""
    query = _RECORDS.format(totals="standings" if since is None else _EVERYONE_SINCE)
    values = {"since": since, "with_people": with_people}
    return [_record(row, 0) for row in database.execute(f"{query} ORDER BY {_ORDER}, name", values)]


def _later_start(database: apsw.Connection, since: int) -> int | None:
    """Return a later moment to count from, if there have been too many results since this one."""
    query = "SELECT counted_at FROM attendance WHERE counted_at >= ? ORDER BY 1 DESC LIMIT 1"
    first_too_many = first_row(database, f"{query} OFFSET ?", since, MOST_RESULTS)
    return int(first_too_many[0]) + 1 if first_too_many else None


def _record(row: tuple[Any, ...], asker: int) -> events.Record:
    name, games, wins, rounds_won, best, chips, choices, loss, graded, good, id, script = row
    mean = round(loss / choices, 3) if choices >= FEWEST_CHOICES else None
    results = games, wins, rounds_won, best
    accuracy = choices, mean, graded, good
    return events.Record(name, *results, id == asker, chips, *accuracy, id, bool(script))
