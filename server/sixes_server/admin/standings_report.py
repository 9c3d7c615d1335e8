"""`sixes-server admin standings`. It reads the database itself, so no server need be running."""

from datetime import date, datetime
from pathlib import Path
from typing import Any

from sixes_protocol import periods, spreadsheet
from sixes_server.admin.reading import database_in
from sixes_server.results import standings

_FIGURES = (
    "name",
    "games",
    "wins",
    "best",
    "chips",
    "rounds_won",
    "choices",
    "loss",
    "player",
    "script",
)

Row = dict[str, Any]


def start_of(period: str, now: datetime) -> int | None:
    """Return when a period began, in Unix seconds. All time has no beginning."""
    named = {"all": None, "tonight": periods.tonight(now), "month": periods.this_month(now)}
    if period in named:
        return named[period]
    try:
        return periods.start_of(date.fromisoformat(period))
    except (ValueError, OverflowError, OSError):
        raise ValueError("choose tonight, month, all, or a date such as 2026-09-01") from None


def read(directory: Path, since: int | None) -> list[Row]:
    """Return everyone's record since a moment. Raises CommandError."""
    with database_in(directory) as database:
        return [
            {"against": against, **{name: getattr(record, name) for name in _FIGURES}}
            for against in ("people", "bots")
            for record in standings.in_full(database, since, with_people=against == "people")
        ]


def as_csv(rows: list[Row]) -> bytes:
    cells = [list((row | {"script": int(row["script"])}).values()) for row in rows]
    return spreadsheet.as_csv(["against", *_FIGURES], cells)
