"""Opening a tournament, and what its organiser may ask."""

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.options import changed_fields
from sixes_server.game_server import GameServer
from sixes_server.lobby.handlers import entering
from sixes_server.lobby.handlers.entering import check_unbound, entered
from sixes_server.players.players import Player
from sixes_server.sender import Sender, in_a_tournament
from sixes_server.tables.changes import people
from sixes_server.tables.handlers import check_between_games, setup_from
from sixes_server.tournaments import games, members
from sixes_server.tournaments.tournament import Tournament


def create(sender: Sender, request: requests.CreateTournament) -> None:
    server = sender.server
    player = sender.player
    check_unbound(server.entries, player)
    entering.check_room_for_table(server, player, sender.now)
    code = server.lobby.codes.unused(request.private)
    setup = setup_from(request, player)
    server.entries.follow(
        server.tournaments.open(code, setup, request.games, player), player, sender.now
    )


def make(sender: Sender, request: requests.MakeTournament) -> None:
    """Turn the sender's table into a tournament.

    It keeps the code, so invitations that are out still hold.
    """
    server = sender.server
    table = sender.table
    host = sender.player
    check_unbound(server.entries, host)
    check_between_games(table)
    present = (each for each in table.seating.everyone() if not each.is_elsewhere)
    here = [each for each in present if not server.entries.is_bound(each)]
    watching = {each for each in here if each.screen or table.queue.only_watches(each)}
    for player in here:
        server.outbox.tell(player.link, events.Left("tournament"))
        table.tell(player, "tournament")
    invited = list(table.invited)
    table.invited.clear()
    server.lobby.close(table, "closed", untold=here)  # Those who are offline keep their names.
    tournament = server.tournaments.open(table.code, table.setup, request.games, host)
    server.tournaments.change(tournament, games.carry_score, table)
    for id in table.kicked:
        server.tournaments.change(tournament, members.bar, id)
    for id in invited:
        server.tournaments.change(tournament, members.invite, id)
    for player in here:
        if player in watching or not _has_room_for(server, player, tournament, sender.now):
            server.entries.follow(tournament, player, sender.now)
        else:
            server.entries.enter(tournament, player, sender.now)
            server.outbox.tell(player.link, entered(tournament))


def _has_room_for(server: GameServer, player: Player, tournament: Tournament, now: float) -> bool:
    try:
        entering.make_room(server, player, tournament, now)
    except Refusal:
        return False
    return True


def organiser(sender: Sender) -> None:
    """Refuse anyone else. The routing table uses it."""
    organised_by(sender)


def next_game(sender: Sender, request: requests.NextGame) -> None:
    sender.server.tournaments.next_game(organised_by(sender), sender.now)


def remove(sender: Sender, request: requests.RemoveEntrant) -> None:
    tournament = _unfinished(sender)
    id = tournament.called(request.name)
    if id is None or id == sender.player.id:
        raise Refusal(Code.NO_SUCH_PLAYER, "No other entrant has that name.")
    sender.server.entries.remove(tournament, id, sender.now)
    sender.server.tournaments.show(tournament, sender.player)


def hold(sender: Sender, request: requests.Hold) -> None:
    tournament = _unfinished(sender)
    if tournament.begun == tournament.games:
        raise Refusal(Code.NOT_NOW, "This is the last game, so there is no next one to hold.")
    sender.server.tournaments.change(tournament, games.hold, request.hold)
    sender.server.tournaments.show(tournament, sender.player)


def configure(sender: Sender, request: requests.ConfigureTournament) -> None:
    tournament = _unfinished(sender)
    if tournament.phase == "playing":
        raise Refusal(Code.NOT_NOW, "That has to wait until this game is over.")
    count = request.games or tournament.games
    if count <= tournament.begun:
        raise Refusal(Code.NOT_NOW, "That leaves no game to play. End the tournament instead.")
    setup = replace(tournament.setup, **changed_fields(tournament.setup, request))
    if setup.private != tournament.setup.private or setup.take_turns:
        raise Refusal(Code.NOT_NOW, "A tournament cannot change `private` or `take_turns`.")
    sender.server.tournaments.change(tournament, games.configure, setup, count)
    sender.server.tournaments.show(tournament, sender.player)


def stand_in(sender: Sender, request: requests.StandIn) -> None:
    server = sender.server
    tournament = _unfinished(sender)
    player = server.lobby.players.by_id.get(tournament.called(request.name) or 0)
    table = server.lobby.table_of(player) if player else None
    if not (player and table and tournament.entrants[player.id].playing):
        raise Refusal(Code.NO_SUCH_PLAYER, "No entrant of that name is playing now.")
    seat = table.seating.seat_of(player)
    if seat and not seat.away:
        server.lobby.change(table, sender.now, people.call_stand_in, table, player)
    server.tournaments.show(tournament, sender.player)


def end(sender: Sender, request: requests.EndTournament) -> None:
    sender.server.tournaments.end(_unfinished(sender))


def organised_by(sender: Sender) -> Tournament:
    in_a_tournament(sender)
    tournament = sender.server.tournaments.of(sender.player)
    if tournament is None or tournament.organiser is not sender.player:
        raise Refusal(Code.NOT_HOST, "Only the tournament's organiser can do that.")
    return tournament


def _unfinished(sender: Sender) -> Tournament:
    tournament = organised_by(sender)
    if tournament.over:
        raise Refusal(Code.NOT_NOW, "The tournament is over.")
    return tournament
