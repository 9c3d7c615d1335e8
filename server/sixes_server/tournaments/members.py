"""Changes to who is in a tournament. Each is run by `Tournaments.change`."""

from msgspec.structs import replace

from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.tables.table import remember
from sixes_server.tournaments.tournament import Entrant, Tournament


def add(tournament: Tournament, player: Player, now: float) -> None:
    player.tournament = tournament.code
    tournament.members[player] = None if player.link else now


def note_link(tournament: Tournament, player: Player, offline_since: float | None) -> None:
    tournament.members[player] = offline_since


def remove(tournament: Tournament, player: Player, lobby: Lobby) -> None:
    """Tell a player no more of this tournament. Any row that they have in the standings stays."""
    del tournament.members[player]
    if player is tournament.organiser:
        tournament.organiser = None
    if player.tournament == tournament.code:
        player.tournament = None
        lobby.release(player)


def enter(tournament: Tournament, player: Player) -> None:
    entrant = tournament.entrants.setdefault(player.id, Entrant(player.name))
    entrant.name = player.name
    entrant.withdrawn = False
    entrant.address = player.address or entrant.address


def withdraw(tournament: Tournament, player: Player, lobby: Lobby) -> None:
    """Take a player out of the games to come. Whoever has a result stays in the standings."""
    if not tournament.over and (entrant := tournament.entrants.get(player.id)):
        entrant.withdrawn = True
        entrant.playing = False
        if not entrant.sat_at:
            del tournament.entrants[player.id]
    if not tournament.binds(player):
        remove(tournament, player, lobby)


def strike(tournament: Tournament, id: int) -> None:
    tournament.entrants.pop(id, None)


def bar(tournament: Tournament, id: int) -> None:
    """Keep a player out for good, and take them off the standings."""
    strike(tournament, id)
    remember(tournament.removed, id)


def invite(tournament: Tournament, id: int) -> None:
    remember(tournament.invited, id)


def rename(tournament: Tournament, player: Player) -> None:
    if entrant := tournament.entrants.get(player.id):
        entrant.name = player.name
    if player is tournament.organiser:
        tournament.organiser_name = player.name


def give_place(tournament: Tournament, holder: Player, newcomer: Player) -> None:
    """Give a newcomer the holder's place in the games to come. Points stay with who won them."""
    if entry := tournament.entrants.get(holder.id):
        tournament.entrants[newcomer.id] = replace(entry, sat_at=dict(entry.sat_at))
        entry.withdrawn = True
        entry.playing = False
    if holder is tournament.organiser:
        tournament.organiser = newcomer
        tournament.organiser_id = newcomer.id


def remembers(tournament: Tournament, id: int) -> bool:
    lists = tournament.entrants, tournament.removed, tournament.invited
    return id == tournament.organiser_id or any(id in each for each in lists)


def merge(tournament: Tournament, keep: int, other: int) -> None:
    if entry := tournament.entrants.pop(other, None):
        kept = tournament.entrants.get(keep)
        tournament.entrants[keep] = _joined(kept, entry) if kept else entry
    for ids in (tournament.removed, tournament.invited):
        if other in ids:
            ids[ids.index(other)] = keep
    if tournament.organiser_id == other:
        tournament.organiser_id = keep


def _joined(one: Entrant, other: Entrant) -> Entrant:
    current = other if one.withdrawn else one
    sat_at = one.sat_at | other.sat_at | current.sat_at
    return replace(current, name=one.name, sat_at=sat_at, attended=one.attended or other.attended)


def forget(tournament: Tournament, id: int) -> None:
    """Take a deleted player's name away. Their results stay, as they do in the ledger.

    A tournament goes on by itself without its organiser.
    """
    if entry := tournament.entrants.pop(id, None):
        is_out = entry.withdrawn or not tournament.over
        tournament.entrants[-id] = Entrant(FORGOTTEN_NAME, withdrawn=is_out)
    if tournament.organiser_id == id:
        tournament.organiser_id = 0
        tournament.organiser_name = FORGOTTEN_NAME
