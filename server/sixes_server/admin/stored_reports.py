"""The administrator's reports on results. They read the database, so need no running server."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import apsw

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.spreadsheet import RESULTS_COLUMNS
from sixes_protocol.text import printable
from sixes_server.command_errors import CommandError
from sixes_server.results import past_games, standings, tournament_results
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.directory import DATABASE, snapshot
from sixes_server.store.schema import VERSION
from sixes_server.store.storage_errors import explained, reading
from sixes_server.tables import saving
from sixes_server.tournaments.tournament import Tournament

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


@contextmanager
def database_in(directory: Path) -> Iterator[apsw.Connection]:
    """Open the database of a data directory, only to read it. Raises CommandError."""
    path = directory / DATABASE
    with snapshot(directory) as database, explained("read", path), reading():
        version = database.pragma("user_version")
        if version != VERSION:
            way_out = "Start this server on it" if version < VERSION else "Upgrade Sixes"
            raise CommandError(f"{path} is in another release's format. {way_out} first.")
        yield database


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


def find_results(directory: Path, typed: str) -> Row:
    """Return the latest tournament that had this code. While it goes on, `ended` is None."""

    def found(ended: int | None, entrants: list[events.Entrant]) -> Row:
        rows = [{name: getattr(each, name) for name in RESULTS_COLUMNS} for each in entrants]
        return {"code": code, "ended": ended, "standings": rows}

    code = plain_code(typed)
    with database_in(directory) as database:
        if row := first_row(database, "SELECT state FROM tournaments WHERE code = ?", code):
            live = saving.decode(row[0], Tournament)[0]
            live.results = past_games.of_tournament(database, live.number)
            if not (live.results_kept and live.results):
                return found(None, live.standings())
        ids = tournament_results.ids(database, code)
        stored = tournament_results.read(database, ids[0]) if ids else None
    if stored is None:
        raise CommandError(
            f"No tournament with the code {printable(typed)[:20]} has any results."
            " `sixes-server admin results` lists those that have."
        )
    return found(stored.ended, stored.standings)


def list_results(directory: Path) -> list[dict[str, Any]]:
    with database_in(directory) as database:
        every = [tournament_results.read(database, id) for id in tournament_results.ids(database)]
    return [
        {
            "code": each.code,
            "ended": datetime.fromtimestamp(each.ended).isoformat(" ", "minutes"),
            "entrants": len(each.standings),
            "winners": [row.name for row in each.standings if row.place == 1],
        }
        for each in filter(None, every)
    ]
