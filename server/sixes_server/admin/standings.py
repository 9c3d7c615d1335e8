"""`sixes-server admin standings`. It reads the database itself, so no server need be running."""

import csv
import io
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from sixes_protocol import periods
from sixes_server.errors import CommandError
from sixes_server.store import standings
from sixes_server.store.directory import DATABASE, snapshot
from sixes_server.store.errors import explained
from sixes_server.store.schema import STEPS

_FIGURES = ("name", "games", "wins", "best", "chips", "rounds_won", "choices", "loss", "player")
# A spreadsheet takes a cell that begins with one of these for a formula, in either width.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")

Row = dict[str, Any]


def start_of(period: str, now: datetime) -> int | None:
    """In Unix seconds; None for all time."""
    named = {"all": None, "tonight": periods.tonight(now), "month": periods.this_month(now)}
    if period in named:
        return named[period]
    try:
        return int(datetime.combine(date.fromisoformat(period), time()).timestamp())
    except (ValueError, OverflowError, OSError):
        raise ValueError("choose tonight, month, all, or a date such as 2026-09-01") from None


def read(directory: Path, since: int | None) -> list[Row]:
    """Raises CommandError."""
    path = directory / DATABASE
    with snapshot(directory) as database, explained("read", path):
        version = database.pragma("user_version")
        if version != len(STEPS):
            way_out = "Start this server on it" if version < len(STEPS) else "Upgrade Sixes"
            raise CommandError(f"{path} is in another release's format. {way_out} first.")
        found = standings.in_full(database, since)
    return [
        {"against": against, **{name: getattr(record, name) for name in _FIGURES}}
        for against, records in (("people", found.with_people), ("bots", found.with_bots))
        for record in records
    ]


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["against", *_FIGURES], lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {"name": _as_text(row["name"])} for row in rows)
    return text.getvalue().removesuffix("\n")


def _as_text(name: str) -> str:
    """Where the separator is a semicolon, as in Spain, each one in a name begins a cell too."""
    parts = name.split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts
    )
