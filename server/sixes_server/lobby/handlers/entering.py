"""Entering, following and leaving a tournament. An entrant who never came gives way."""

from math import inf

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback
from sixes_server.game_server import GameServer
from sixes_server.lobby.handlers import finding_codes
from sixes_server.players.players import Player
from sixes_server.sender import Sender
from sixes_server.tournaments.entries import Entries
from sixes_server.tournaments.tournament import Tournament


def check_code(sender: Sender, request: requests.Enter) -> None:
    check_entry(sender.server, sender.player, _find(sender, request))


def enter(sender: Sender, request: requests.Enter) -> None:
    _enter(sender.server, sender.player, _find(sender, request), sender.now)


def withdraw(sender: Sender, request: requests.Withdraw) -> None:
    sender.server.entries.withdraw(sender.player, sender.now)


def _find(sender: Sender, request: requests.Enter) -> Tournament:
    found = finding_codes.find(sender, request.tournament)
    if not isinstance(found, Tournament):
        raise Refusal(Code.NO_SUCH_TABLE, "That is a table's code, which is for `join`.")
    return found


# `join` and `watch`, given a tournament's code


def check_entry(server: GameServer, player: Player, tournament: Tournament) -> None:
    check_entrant(server, player, tournament)
    _check_free(server, player, tournament)


def check_following(server: GameServer, player: Player, tournament: Tournament) -> None:
    most = server.settings.screens if player.screen else server.settings.spectators
    alike = sum(each.screen == player.screen for each in tournament.followers() if each.link)
    if player not in tournament.members and alike >= most:
        what = "screens" if player.screen else "spectators"
        raise Refusal(Code.TABLE_FULL, f"The limit is {most} {what} at a tournament.")
    _check_free(server, player, tournament)


def _check_free(server: GameServer, player: Player, tournament: Tournament) -> None:
    if player not in tournament.members:
        check_unbound(server.entries, player)
    if player.id in tournament.removed:
        raise Refusal(Code.KICKED, "The organiser has removed you from that tournament.")


def join(server: GameServer, player: Player, tournament: Tournament, now: float) -> None:
    _enter(server, player, tournament, now)
    server.outbox.tell(player.link, entered(tournament))


def follow(server: GameServer, player: Player, tournament: Tournament, now: float) -> None:
    """Let a player follow. A place that is only held gives way, if there is no other."""
    server.entries.follow(tournament, player, now)
    people = [each for each in tournament.followers() if not each.screen]
    offline = [each for each in people if each.link is None]
    if offline and len(people) > server.settings.spectators:
        server.tournaments.dismiss(tournament, offline[0])


def _enter(server: GameServer, player: Player, tournament: Tournament, now: float) -> None:
    too_late = tournament.over or tournament.begun == tournament.games
    if too_late and not tournament.is_entered(player):
        raise Refusal(Code.NOT_NOW, "That tournament has no game left to start. You can watch.")
    make_room(server, player, tournament, now)
    server.entries.enter(tournament, player, now)


def check_unbound(entries: Entries, player: Player) -> None:
    if entries.is_bound(player):
        message = f"You are in tournament {player.tournament}. Withdraw from it, or end it, first."
        raise Refusal(Code.ALREADY_SEATED, message)


def entered(tournament: Tournament) -> events.Notice:
    """Return the notice for a client that knows no tournaments, which would otherwise show nothing
    until the first deal.
    """
    message = f"You are in tournament {tournament.code}. You are seated for each game."
    return events.Notice("entered", message)


def check_room_for_table(server: GameServer, opener: Player, now: float) -> None:
    """Raise a Refusal unless there is room for a table or a tournament."""
    server.storage_limit.check(opener.address, now)
    server.lobby.codes.check_room(address=opener.address)


def check_entrant(server: GameServer, player: Player, tournament: Tournament) -> None:
    """Raise a Refusal unless the player can enter, perhaps in place of someone who is gone."""
    _who_gives_way(server, player, tournament)


def make_room(server: GameServer, player: Player, tournament: Tournament, now: float) -> None:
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
