"""The final standings of tournaments. They are kept for as long as any of their entrants is."""

import apsw

from sixes_protocol import events
from sixes_server.store.database import all_rows, first_row

_OF_PLAYER = (
    "SELECT result FROM placings WHERE player = ?1"
    " UNION SELECT id FROM results WHERE organiser = ?1"
)


def of_player(database: apsw.Connection, player: int) -> list[events.PastTournament]:
    """Return the latest tournaments that a player entered or organised, the newest first."""
    rows = all_rows(
        database,
        "SELECT id, code, ended_at, (SELECT count(*) FROM placings WHERE result = id),"
        " (SELECT min(place) FROM placings WHERE result = id AND player = ?1)"
        f" FROM results WHERE id IN ({_OF_PLAYER}) ORDER BY id DESC LIMIT ?2",
        player,
        events.TOURNAMENTS_A_PAGE,
    )
    return [events.PastTournament(id, code, int(ended), *rest) for id, code, ended, *rest in rows]


def is_of(database: apsw.Connection, id: int, player: int) -> bool:
    """Return whether a player entered or organised that tournament."""
    return bool(first_row(database, f"SELECT ?2 IN ({_OF_PLAYER})", player, id)[0])


def ids(database: apsw.Connection, code: str | None = None) -> list[int]:
    """Return the tournaments that have had this code, or else all of them, the newest first."""
    query = "SELECT id FROM results WHERE code = coalesce(?, code) ORDER BY id DESC"
    return [id for (id,) in all_rows(database, query, code)]


def read(database: apsw.Connection, id: int) -> events.Results | None:
    """Return a tournament's results.

    Every row has its player's id, unless they have been deleted.
    """
    found = first_row(database, "SELECT code, ended_at FROM results WHERE id = ?", id)
    if not found:
        return None
    rows = all_rows(
        database,
        "SELECT name, place, points, chips, games, stood_in, withdrawn, coalesce(player, 0)"
        " FROM placings WHERE result = ? ORDER BY number",
        id,
    )
    standings = [
        events.Entrant(
            name,
            place,
            points,
            chips,
            games,
            stood_in=stood_in,
            withdrawn=bool(left),
            player=player,
        )
        for name, place, points, chips, games, stood_in, left, player in rows
    ]
    return events.Results(id, found[0], int(found[1]), standings)
