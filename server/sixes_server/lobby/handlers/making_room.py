"""Whether there is room for a table or an entrant. An entrant who never came gives way."""

from math import inf

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback
from sixes_server.game_server import GameServer
from sixes_server.players.players import Player
from sixes_server.tournaments.tournament import Tournament


def for_table(server: GameServer, opener: Player, now: float) -> None:
    """Raise a Refusal unless there is room for a table or a tournament."""
    server.storage_limit.check(opener.address, now)
    server.lobby.codes.check_room(address=opener.address)


def check_entrant(server: GameServer, player: Player, tournament: Tournament) -> None:
    """Raise a Refusal unless the player can enter, perhaps in place of someone who is gone."""
    _who_gives_way(server, player, tournament)


def for_entrant(server: GameServer, player: Player, tournament: Tournament, now: float) -> None:
    for entered_in, id in _who_gives_way(server, player, tournament):
        server.entries.drop_abandoned(entered_in, id, now)


def _who_gives_way(
    server: GameServer, player: Player, tournament: Tournament
) -> set[tuple[Tournament, int]]:
    if player.id in tournament.entrants:
        return set()
    going = set()
    most = server.settings.entrants_per_address
    if not is_loopback(player.address):
        neighbours = [
            (each, id)
            for each in server.tournaments.by_code.values()
            for id, entrant in each.entrants.items()
            if entrant.address == player.address and not (each.over or entrant.withdrawn)
        ]
        if len(neighbours) >= most:
            limit = f"The limit is {most} entrants from one address."
            going.add(_longest_gone(server, neighbours, Code.SERVER_FULL, limit))
    others = [(tournament, id) for id in tournament.entrants if (tournament, id) not in going]
    if len(others) >= events.MOST_ENTRANTS:
        limit = f"The limit is {events.MOST_ENTRANTS} entrants."
        going.add(_longest_gone(server, others, Code.TABLE_FULL, limit))
    return going


def _longest_gone(
    server: GameServer, entries: list[tuple[Tournament, int]], code: Code, limit: str
) -> tuple[Tournament, int]:
    """Choose among the entrants who are offline, and were never there for a game.

    With none, refuse with this code and this limit.
    """
    gone = {}
    for tournament, id in entries:
        entrant = tournament.entrants[id]
        player = server.lobby.players.by_id.get(id)
        offline_since = tournament.members.get(player, -inf) if player else -inf
        if offline_since is not None and not (entrant.attended or entrant.playing):
            gone[tournament, id] = offline_since
    if not gone:
        raise Refusal(code, limit)
    return min(gone, key=gone.__getitem__)
