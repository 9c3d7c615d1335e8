"""Making room for a table or an entrant: at a limit, what is abandoned gives way."""

from math import inf

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback
from sixes_server.game_server import GameServer
from sixes_server.players.players import Player
from sixes_server.tables.table import Table
from sixes_server.tournaments import timing
from sixes_server.tournaments.tournament import Tournament


def for_table(server: GameServer, opener: Player, now: float) -> None:
    """Make room for a table or a tournament, or raise a Refusal."""
    codes = server.lobby.codes
    address = opener.address
    server.storage_limit.check(address, now)
    while codes.address_is_full(address) and _close_one(server, codes.opened_from(address)):
        pass
    if not codes.address_is_full(address) and codes.server_is_full():
        _close_one(server, [*server.lobby.tables, *server.tournaments.by_code])
    codes.check_room(address=address)


def _close_one(server: GameServer, codes: list[str]) -> bool:
    """Close whichever abandoned one of these is the least loss. Return False if none is."""
    lobby = server.lobby
    by_code = server.tournaments.by_code
    tables = [lobby.tables[code] for code in codes if code in lobby.tables]
    if table := min(filter(_is_abandoned, tables), key=_loss_in_closing, default=None):
        lobby.close(table, "abandoned")
        return True
    for tournament in (by_code[code] for code in codes if code in by_code):
        if not timing.under_way(tournament) and not any(it.link for it in tournament.members):
            server.tournaments.close(tournament, "abandoned")
            return True
    return False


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


def _is_abandoned(table: Table) -> bool:
    """Return whether nobody is at a table, and it has no unfinished game between two people or
    more.
    """
    seating = table.seating
    if table.kind.tournament or any(player.link for player, _seat in seating.audience()):
        return False
    return table.phase != "playing" or len(seating.people()) <= 1


def _loss_in_closing(table: Table) -> tuple[bool, bool, float]:
    """Rank tables: a group's go last, and before them a game in play. The longest left go first."""
    people = table.seating.people().values()
    has_game = table.phase == "playing" and table.kind.is_recorded
    return len(people) > 1, has_game, max((seat.dropped_at or 0 for seat in people), default=0)
