"""The final standings of tournaments. They are kept for as long as any of their entrants is."""

from collections import defaultdict

import apsw
from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.results import past_games
from sixes_server.results.tournament_standings import merit, standings
from sixes_server.store.database import all_rows, first_row

_OF_PLAYER = (
    "SELECT result FROM placings WHERE player = ?1"
    " UNION SELECT id FROM results WHERE organiser = ?1"
)


def of_player(database: apsw.Connection, player: int) -> list[events.PastTournament]:
    """Return the latest tournaments that a player entered or organised, the newest first."""
    query = f"{_OF_PLAYER} ORDER BY 1 DESC LIMIT {events.TOURNAMENTS_A_PAGE}"
    found = []
    for (id,) in all_rows(database, query, player):
        if results := read(database, id):
            rows = results.standings
            place = next((each.place for each in rows if each.player == player), None)
            found.append(events.PastTournament(id, results.code, results.ended, len(rows), place))
    return found


def is_of(database: apsw.Connection, id: int, player: int) -> bool:
    """Return whether a player entered or organised that tournament."""
    return bool(first_row(database, f"SELECT ?2 IN ({_OF_PLAYER})", player, id)[0])


def ids(database: apsw.Connection, code: str | None = None) -> list[int]:
    """Return the tournaments that have had this code, or else all of them, the newest first."""
    query = "SELECT id FROM results WHERE code = coalesce(?, code) ORDER BY id DESC"
    return [id for (id,) in all_rows(database, query, code)]


def read(database: apsw.Connection, id: int) -> events.Results | None:
    """Return a tournament's results. Each row has its player's id, negative if deleted."""
    found = first_row(database, "SELECT code, ended_at, tournament FROM results WHERE id = ?", id)
    if not found:
        return None
    code, ended_at, tournament = found
    rows = all_rows(
        database,
        "SELECT player, coalesce(nullif(players.name, ''), placings.name), points, chips, games,"
        " stood_in, withdrawn FROM placings LEFT JOIN players ON id = player WHERE result = ?",
        id,
    )
    entries = defaultdict(list)
    for player, name, points, chips, games, stood_in, left in rows:
        row = events.Entrant(name, 0, points, chips, games, player=player, stood_in=stood_in)
        entries[player].append(replace(row, withdrawn=bool(left)))
    most_games = max(games for _player, _name, _points, _chips, games, *_ in rows)
    entrants = [_joined(each, most_games) for each in entries.values()]
    results = past_games.of_tournament(database, tournament or 0)
    return events.Results(id, code, int(ended_at), standings(entrants, results))


def _joined(rows: list[events.Entrant], most_games: int) -> events.Entrant:
    """Join the entries of one player, whose figures are from before the ledger if they have any.

    Their games are not known, so they are added up only if they could all be different ones.
    """
    rows = sorted(rows, key=merit)
    parts = rows if sum(each.games for each in rows) <= most_games else rows[:1]
    figures = "points", "chips", "games", "stood_in"
    sums = {name: sum(getattr(each, name) for each in parts) for name in figures}
    return replace(rows[0], withdrawn=all(each.withdrawn for each in rows), **sums)
