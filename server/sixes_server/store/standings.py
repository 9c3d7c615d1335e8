"""Reading the standings: of all time from the running totals, or of the games since some moment."""

import sqlite3
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.accuracy import FEWEST_CHOICES
from sixes_server.store.errors import reading

LEADERS = 50
MOST_RESULTS = 10_000  # that one player's request may add up, so that no move waits long for it

_ORDER = "wins DESC, best IS NULL, best, chips DESC, rounds_won DESC"
_FIGURES = "games, wins, rounds_won, best, chips, choices, loss, id"
# Adds the rows that a SELECT gives to the running totals.
ADD_ROWS = """
    INSERT INTO standings {rows} ON CONFLICT DO UPDATE SET
        games = games + excluded.games,
        wins = wins + excluded.wins,
        rounds_won = rounds_won + excluded.rounds_won,
        best = coalesce(min(best, excluded.best), best, excluded.best),
        chips = chips + excluded.chips,
        choices = choices + excluded.choices,
        loss = loss + excluded.loss
"""
_PLAYERS = "players ON id = player AND name != ''"
_SINCE = """(
    SELECT player, with_people, count(*) AS games, sum(place IS 1) AS wins,
        sum(rounds_won) AS rounds_won, min(place) AS best, sum(chips) AS chips,
        sum(choices) AS choices, sum(loss) AS loss
    FROM attendance INDEXED BY attendance_by_time WHERE counted_at >= :since
    GROUP BY player, with_people
)"""


@reading()
def for_player(database: sqlite3.Connection, player: int, since: int | None) -> events.Standings:
    """Return the leaders, and the asker wherever they stand. Only namesakes keep their ids."""
    if since is None:
        found = events.Standings(
            _all_time(database, player, with_people=True),
            _all_time(database, player, with_people=False),
        )
    else:
        found = _since(database, player, since)
    for group in (found.with_people, found.with_bots):
        shared = shared_names(each.name for each in group)
        group[:] = [each if each.name in shared else replace(each, player=0) for each in group]
    return found


def _since(database: sqlite3.Connection, player: int, since: int) -> events.Standings:
    later = _later_start(database, since)
    ranked = f"SELECT *, row_number() OVER (PARTITION BY with_people ORDER BY {_ORDER}) AS rank"
    rows = database.execute(
        f"SELECT with_people, name, {_FIGURES}, id = :player FROM ({ranked} FROM {_SINCE})"
        f" CROSS JOIN {_PLAYERS} WHERE rank <= {LEADERS} OR player = :player"
        " ORDER BY rank",
        {"player": player, "since": later or since},
    )
    return _in_groups(rows, later)


@reading()
def in_full(database: sqlite3.Connection, since: int | None) -> events.Standings:
    """Everyone, over any number of games. It is too slow for a server's own thread."""
    rows = database.execute(
        f"SELECT with_people, name, {_FIGURES}, 0 FROM {'standings' if since is None else _SINCE}"
        f" JOIN {_PLAYERS} ORDER BY {_ORDER}, name",
        {"since": since},
    )
    return _in_groups(rows, None)


def _all_time(database: sqlite3.Connection, player: int, with_people: bool) -> list[events.Record]:
    select = (
        f"SELECT name, {_FIGURES}, id = ?1 FROM standings CROSS JOIN {_PLAYERS}"
        " WHERE with_people = ?2"
    )
    asked = player, with_people
    rows = database.execute(f"{select} ORDER BY {_ORDER} LIMIT {LEADERS}", asked).fetchall()
    if not any(row[-1] for row in rows):
        rows += database.execute(f"{select} AND player = ?1", asked)
    return [_record(row) for row in rows]


def _later_start(database: sqlite3.Connection, since: int) -> int | None:
    """From when to count instead, if there have been too many results."""
    first_too_many = database.execute(
        "SELECT counted_at FROM attendance WHERE counted_at >= ?"
        " ORDER BY counted_at DESC LIMIT 1 OFFSET ?",
        (since, MOST_RESULTS),
    ).fetchone()
    return int(first_too_many[0]) + 1 if first_too_many else None


def _in_groups(rows: Iterable[tuple[Any, ...]], since: int | None) -> events.Standings:
    standings = events.Standings([], [], since)
    for row in rows:
        (standings.with_people if row[0] else standings.with_bots).append(_record(row[1:]))
    return standings


def _record(row: tuple[Any, ...]) -> events.Record:
    name, games, wins, rounds_won, best, chips, choices, loss, id, you = row
    mean = round(loss / choices, 3) if choices >= FEWEST_CHOICES else None
    return events.Record(name, games, wins, rounds_won, best, bool(you), chips, choices, mean, id)
