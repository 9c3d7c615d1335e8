"""`sixes-server admin results`. It reads the database itself, so no server need be running."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.spreadsheet import RESULTS_COLUMNS
from sixes_protocol.text import printable
from sixes_server.admin.reading import database_in
from sixes_server.command_errors import CommandError
from sixes_server.results import scores, tournament_results
from sixes_server.store.database import first_row
from sixes_server.tables import saved_state
from sixes_server.tournaments.tournament import Tournament


class Found(NamedTuple):
    code: str
    ended: int | None  # It is None while the tournament goes on.
    standings: list[events.Entrant]

    def rows(self) -> list[dict[str, Any]]:
        return [{name: getattr(row, name) for name in RESULTS_COLUMNS} for row in self.standings]


def find(directory: Path, typed: str) -> Found:
    """Return the latest tournament that had this code, whether it is open or closed."""
    code = plain_code(typed)
    with database_in(directory) as database:
        if row := first_row(database, "SELECT state FROM tournaments WHERE code = ?", code):
            live = saved_state.decode(row[0], Tournament)[0]
            live.results = scores.of_tournament(database, live.number)
            if not (live.results_kept and live.results):
                return Found(code, None, live.standings())
        ids = tournament_results.ids(database, code)
        stored = tournament_results.read(database, ids[0]) if ids else None
    if stored is None:
        raise CommandError(
            f"No tournament with the code {printable(typed)[:20]} has any results."
            " `sixes-server admin results` lists those that have."
        )
    return Found(code, stored.ended, stored.standings)


def list_all(directory: Path) -> list[dict[str, Any]]:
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
