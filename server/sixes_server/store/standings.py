"""Reading the standings: of all time from the running totals, or of the games since some moment."""

import heapq
from collections.abc import Generator, Iterable
from dataclasses import astuple, dataclass
from math import inf
from typing import Any

import apsw
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.accuracy import FEWEST_CHOICES
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.storage_errors import reading

LEADERS = 50
MOST_RESULTS = 10_000  # One player's request adds up no more than these.
_RESULTS_A_SLICE = 500  # A move waits for one slice at most.

_ORDER = "wins DESC, best IS NULL, best, chips DESC, rounds_won DESC"
_FIGURES = "games, wins, rounds_won, best, chips, choices, loss, graded, good, id, script"
# Adds the rows that a SELECT gives to the running totals.
ADD_ROWS = """
    INSERT INTO standings {rows} ON CONFLICT DO UPDATE SET
        games = games + excluded.games,
        wins = wins + excluded.wins,
        rounds_won = rounds_won + excluded.rounds_won,
        best = coalesce(min(best, excluded.best), best, excluded.best),
        chips = chips + excluded.chips,
        choices = choices + excluded.choices,
        loss = loss + excluded.loss,
        graded = graded + excluded.graded,
        good = good + excluded.good
"""
_PLAYERS = "players ON id = player AND name != ''"
_SLICE = """
    SELECT counted_at, game, player, with_people, place, rounds_won, chips,
        choices, loss, graded, good
    FROM attendance INDEXED BY attendance_by_time
    WHERE counted_at >= ? AND (counted_at, game, player) < (?, ?, ?)
    ORDER BY counted_at DESC, game DESC, player DESC LIMIT ?
"""
_SINCE = """(
    SELECT player, with_people, count(*) AS games, sum(place IS 1) AS wins,
        sum(rounds_won) AS rounds_won, min(place) AS best, sum(chips) AS chips,
        sum(choices) AS choices, sum(loss) AS loss, sum(graded) AS graded, sum(good) AS good
    FROM attendance INDEXED BY attendance_by_time WHERE counted_at >= :since
    GROUP BY player, with_people
)"""


@reading()
def of_all_time(database: apsw.Connection, player: int) -> events.Standings:
    """Return the leaders, and the asker wherever they stand. Raises StorageError."""
    with_people = _all_time(database, player, with_people=True)
    with_bots = _all_time(database, player, with_people=False)
    return events.Standings(_as_sent(with_people), _as_sent(with_bots))


def since(
    database: apsw.Connection, player: int, moment: int
) -> Generator[None, None, events.Standings]:
    """Do the same for the games since a moment, and pause after each slice of the work."""
    with reading():
        later = _later_start(database, moment)
    totals: dict[tuple[int, int], _Total] = {}
    before = inf, 0, 0
    while True:
        with reading():
            rows = all_rows(database, _SLICE, later or moment, *before, _RESULTS_A_SLICE)
        for _at, _game, id, with_people, *result in rows:
            totals.setdefault((with_people, id), _Total()).add(*result)
        if len(rows) < _RESULTS_A_SLICE:
            break
        before = rows[-1][:3]
        yield
    groups = []
    for with_people in (True, False):
        group = {id: total for (kind, id), total in totals.items() if kind == with_people}
        if len(group) > _RESULTS_A_SLICE:
            yield
        groups.append(_leaders(database, group, player))
    return events.Standings(groups[0], groups[1], later)


@dataclass(slots=True)
class _Total:
    games: int = 0
    wins: int = 0
    rounds_won: int = 0
    best: int | None = None
    chips: int = 0
    choices: int = 0
    loss: float = 0
    graded: int = 0
    good: int = 0

    def add(
        self,
        place: int | None,
        rounds_won: int,
        chips: int,
        choices: int,
        loss: float,
        graded: int,
        good: int,
    ) -> None:
        self.games += 1
        self.wins += place == 1
        self.rounds_won += rounds_won
        if place and (self.best is None or place < self.best):
            self.best = place
        self.chips += chips
        self.choices += choices
        self.loss += loss
        self.graded += graded
        self.good += good

    @property
    def rank(self) -> tuple[float, ...]:
        """A sort key that puts the best first, as `_ORDER` does."""
        return -self.wins, self.best or inf, -self.chips, -self.rounds_won


@reading()
def _leaders(
    database: apsw.Connection, totals: dict[int, _Total], asker: int
) -> list[events.Record]:
    ids = heapq.nsmallest(LEADERS, totals, key=lambda id: (totals[id].rank, id))
    if asker in totals and asker not in ids:
        ids.append(asker)
    records = []
    for id in ids:
        # A player may have been deleted between two slices.
        query = "SELECT name, script FROM players WHERE id = ? AND name != ''"
        if found := first_row(database, query, id):
            name, script = found
            records.append(_record((name, *astuple(totals[id]), id, script, id == asker)))
    return _as_sent(records)


def _as_sent(records: list[events.Record]) -> list[events.Record]:
    """Leave out the ids, but for those of namesakes."""
    shared = shared_names(each.name for each in records)
    return [each if each.name in shared else replace(each, player=0) for each in records]


@reading()
def in_full(database: apsw.Connection, since: int | None) -> events.Standings:
    """Return everyone's record, over any number of games.

    It is too slow for a server's own thread.
    """
    rows = database.execute(
        f"SELECT with_people, name, {_FIGURES}, 0 FROM {'standings' if since is None else _SINCE}"
        f" JOIN {_PLAYERS} ORDER BY {_ORDER}, name",
        {"since": since},
    )
    return _in_groups(rows)


def _all_time(database: apsw.Connection, player: int, with_people: bool) -> list[events.Record]:
    select = (
        f"SELECT name, {_FIGURES}, id = ?1 FROM standings CROSS JOIN {_PLAYERS}"
        " WHERE with_people = ?2"
    )
    asked = player, with_people
    rows = database.execute(f"{select} ORDER BY {_ORDER} LIMIT {LEADERS}", asked).fetchall()
    if not any(row[-1] for row in rows):
        rows += database.execute(f"{select} AND player = ?1", asked)
    return [_record(row) for row in rows]


def _later_start(database: apsw.Connection, since: int) -> int | None:
    """Return a later moment to count from, if there have been too many results since this one."""
    first_too_many = database.execute(
        "SELECT counted_at FROM attendance WHERE counted_at >= ?"
        " ORDER BY counted_at DESC LIMIT 1 OFFSET ?",
        (since, MOST_RESULTS),
    ).fetchone()
    return int(first_too_many[0]) + 1 if first_too_many else None


def _in_groups(rows: Iterable[tuple[Any, ...]]) -> events.Standings:
    standings = events.Standings([], [])
    for row in rows:
        (standings.with_people if row[0] else standings.with_bots).append(_record(row[1:]))
    return standings


def _record(row: tuple[Any, ...]) -> events.Record:
    name, games, wins, rounds_won, best, chips, choices, loss, graded, good, id, script, you = row
    mean = round(loss / choices, 3) if choices >= FEWEST_CHOICES else None
    return events.Record(
        name,
        games,
        wins,
        rounds_won,
        best,
        bool(you),
        chips,
        choices,
        mean,
        graded,
        good,
        id,
        bool(script),
    )
