"""Everyone's games, wins, chips and good choices in a period."""

from typing import Any

import apsw

from sixes_protocol import events
from sixes_server.bots.accuracy import FEWEST_CHOICES
from sixes_server.results.ledger import as_sent

LEADERS = 50

# The inner query is answered from an index alone, in its order.
_TOTALS = """
    SELECT with_people, name, sum(games), sum(wins), sum(rounds_won), min(best), sum(chips),
        sum(choices), sum(loss), sum(graded), sum(good), id, script
    FROM (
        SELECT alias, with_people, sum(games) AS games, sum(wins) AS wins,
            sum(rounds_won) AS rounds_won, min(place) AS best, sum(chips) AS chips,
            sum(choices) AS choices, sum(loss) AS loss, sum(graded) AS graded, sum(good) AS good
        FROM ledger INDEXED BY ledger_totals
        WHERE counts AND ended_at >= ? AND ended_at < ? GROUP BY alias, with_people
    ) JOIN aliases USING (alias) JOIN players ON id = player
    GROUP BY id, with_people HAVING sum(games) > 0
    ORDER BY sum(wins) DESC, min(best) NULLS LAST, sum(chips) DESC, sum(rounds_won) DESC, name, id
"""

Period = tuple[float, float]  # It includes its beginning, and not its end.


def period(since: int | None, until: int | None, now: float) -> Period:
    """Return a period. One with no end stops now, which leaves out games whose clock was fast."""
    if until is None and since:
        until = int(now)
    return since or 0, float("inf") if until is None else until + 1


def in_full(database: apsw.Connection, period: Period) -> dict[str, list[events.Record]]:
    """Return everyone's record, best first, against people and against bots."""
    records: dict[str, list[events.Record]] = {"people": [], "bots": []}
    for with_people, *row in database.execute(_TOTALS, period):
        records["people" if with_people else "bots"].append(_record(*row))
    return records


def leaders(
    database: apsw.Connection, asker: int, period: Period, skip: int | None
) -> events.Standings:
    """Return a page of the standings. Without `skip`, it also has the asker wherever they stand."""
    first = skip or 0
    pages = []
    more = False
    for records in in_full(database, period).values():
        page = records[first : first + LEADERS]
        more |= len(records) > first + LEADERS
        if skip is None:
            page += [each for each in records[LEADERS:] if each.player == asker]
        pages.append(as_sent(page, asker))
    return events.Standings(pages[0], pages[1], more)


def _record(*row: Any) -> events.Record:
    name, games, wins, rounds_won, best, chips, choices, loss, graded, good, id, script = row
    mean = round(loss / choices, 3) if choices >= FEWEST_CHOICES else None
    results = games, wins, rounds_won, best
    accuracy = choices, mean, graded, good
    return events.Record(name, *results, False, chips, *accuracy, id, bool(script))
