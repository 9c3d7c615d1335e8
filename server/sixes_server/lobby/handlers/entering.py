"""Entering, following and leaving a tournament."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.game_server import GameServer
from sixes_server.lobby.handlers import finding_codes, making_room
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
    making_room.check_entrant(server, player, tournament)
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
    making_room.for_entrant(server, player, tournament, now)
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
