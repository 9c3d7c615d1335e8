"""`sixes-server admin standings` and `games`. They read the database, so need no running server."""

from datetime import datetime
from pathlib import Path
from typing import Any

from sixes_server.admin.reading import database_in
from sixes_server.results import past_games, standings
from sixes_server.store.database import all_rows

_FIGURES = (
    "name", "games", "wins", "best", "chips", "rounds_won", "choices", "loss", "player", "script",
    "graded", "good",
)  # fmt: skip
STANDINGS_COLUMNS = "against", *_FIGURES
GAMES_COLUMNS = "game", "ended", "table", "names", "winners", "void", "note"

_GAMES = """
    SELECT id, games.ended_at, code, result, max(void), max(again), max(date)
    FROM games JOIN ledger ON game = id
    WHERE games.ended_at >= ? AND games.ended_at < ? AND part IN ('played', 'stood_in', 'left')
    GROUP BY id ORDER BY games.ended_at DESC, id DESC
"""

Row = dict[str, Any]


def read_standings(directory: Path, period: standings.Period) -> list[Row]:
    """Return everyone's record. Raises CommandError."""
    with database_in(directory) as database:
        return [
            {"against": against, **{name: getattr(record, name) for name in _FIGURES}}
            for against, records in standings.in_full(database, period).items()
            for record in records
        ]


def read_games(directory: Path, period: standings.Period) -> list[Row]:
    """Return the games that anyone took part in, newest first. Raises CommandError."""
    rows = []
    with database_in(directory) as database:
        for game, ended, code, stored, void, again, date in all_rows(database, _GAMES, *period):
            result = past_games.result_of(database, game, stored)
            notes = {
                f"challenge of {date}": date,
                "second try": again,
                "left unfinished": stored is None,
            }
            cells = (
                game,
                datetime.fromtimestamp(ended).isoformat(" ", "minutes"),
                code,
                result.names,
                [result.names[seat] for seat in result.winners],
                bool(void),
                ", ".join(note for note, applies in notes.items() if applies),
            )
            rows.append(dict(zip(GAMES_COLUMNS, cells, strict=True)))
    return rows
