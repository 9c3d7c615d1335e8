"""Storing a tournament and its final standings, and taking one up again."""

from sixes_server.players.players import Players
from sixes_server.store.outbox import Outbox, as_json
from sixes_server.tables import saved_state
from sixes_server.tournaments import timing
from sixes_server.tournaments.tournament import Tournament

_SAVE = "REPLACE INTO tournaments VALUES (:code, :state, :uptime)"
DELETE = "DELETE FROM tournaments WHERE code = :code"
_KEEP_RESULTS = """
    INSERT INTO results VALUES (NULL, :code, :now, :organiser, :tournament);
    INSERT INTO placings (result, player, name, withdrawn)
    SELECT (SELECT max(id) FROM results), value ->> 0, value ->> 1, value ->> 2
    FROM json_each(:rows);
"""


def save(tournament: Tournament, outbox: Outbox) -> None:
    if (state := saved_state.encode(tournament)) != tournament.saved:
        outbox.write(_SAVE, tournament.code, code=tournament.code, state=state)
        tournament.saved = state


def restore(state: str, players: Players, idle: float, now: float) -> Tournament:
    """Rebuild a stored tournament, with everyone offline. It keeps its age."""
    tournament, people = saved_state.decode(state, Tournament, players.by_id.get)
    tournament.members = {each: now for each in tournament.members if not each.screen}
    for player in people:
        if not (player.screen or player.id in players.by_id):
            players.restore(player)
        player.tournament = tournament.code
    # One that is not under way is kept only briefly, and people need time to come back to it.
    tournament.deserted_since = now - idle * timing.under_way(tournament)
    tournament.saved = saved_state.encode(tournament)
    return tournament


def keep_results(tournament: Tournament, outbox: Outbox) -> None:
    """Store who entered, so that the standings outlast the tournament. It is done once."""
    if not tournament.results_kept and any(each.games for each in tournament.standings()):
        tournament.results_kept = True
        rows = [(id, each.name, each.withdrawn) for id, each in tournament.entrants.items()]
        whose = {"organiser": tournament.organiser_id, "tournament": tournament.number}
        outbox.write(_KEEP_RESULTS, code=tournament.code, rows=as_json(rows), **whose)
