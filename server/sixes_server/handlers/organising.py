"""Opening a tournament, and what its organiser may ask."""

from dataclasses import dataclass

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.options import changed_fields
from sixes_server.handlers.entering import check_unbound, entered
from sixes_server.handlers.hosting import check_between_games, setup_from
from sixes_server.handlers.making_room import Room
from sixes_server.handlers.sender import Sender, in_a_tournament
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.table.changes import people
from sixes_server.tournament import games, members
from sixes_server.tournament.entries import Entries
from sixes_server.tournament.tournament import Tournament
from sixes_server.tournament.tournaments import Tournaments


@dataclass(frozen=True, kw_only=True)
class Organising:
    lobby: Lobby
    tournaments: Tournaments
    entries: Entries
    room: Room
    outbox: Outbox

    def create(self, sender: Sender, request: requests.CreateTournament, now: float) -> None:
        player = sender.player
        check_unbound(self.entries, player)
        self.room.for_table(player, now)
        code = self.lobby.codes.unused(request.private)
        setup = setup_from(request, player)
        self.entries.follow(self.tournaments.open(code, setup, request.games, player), player, now)

    def make(self, sender: Sender, request: requests.MakeTournament, now: float) -> None:
        """Turn the sender's table into a tournament.

        It keeps the code, so invitations that are out still hold.
        """
        table = sender.table
        host = sender.player
        check_unbound(self.entries, host)
        check_between_games(table)
        here = [each for each in table.seating.everyone() if not self.entries.is_bound(each)]
        watching = {each for each in here if each.screen or table.queue.only_watches(each)}
        for player in here:
            self.outbox.tell(player.link, events.Left("tournament"))
            table.tell(player, "tournament")
        invited = list(table.invited)
        table.invited.clear()
        self.lobby.close(table, "closed", untold=here)  # Those who are offline keep their names.
        tournament = self.tournaments.open(table.code, table.setup, request.games, host)
        self.tournaments.change(tournament, games.carry_score, table)
        for id in table.kicked:
            self.tournaments.change(tournament, members.bar, id)
        for id in invited:
            self.tournaments.change(tournament, members.invite, id)
        for player in here:
            if player in watching or not self._has_room_for(player, tournament, now):
                self.entries.follow(tournament, player, now)
            else:
                self.entries.enter(tournament, player, now)
                self.outbox.tell(player.link, entered(tournament))

    def _has_room_for(self, player: Player, tournament: Tournament, now: float) -> bool:
        try:
            self.room.for_entrant(player, tournament, now)
        except Refusal:
            return False
        return True

    def organiser(self, sender: Sender) -> None:
        """Refuse anyone else. The routing table uses it."""
        self.organised_by(sender)

    def next_game(self, sender: Sender, request: requests.NextGame, now: float) -> None:
        self.tournaments.next_game(self.organised_by(sender), now)

    def remove(self, sender: Sender, request: requests.RemoveEntrant, now: float) -> None:
        tournament = self._unfinished(sender)
        id = tournament.called(request.name)
        if id is None or id == sender.player.id:
            raise Refusal(Code.NO_SUCH_PLAYER, "No other entrant has that name.")
        self.entries.remove(tournament, id, now)

    def hold(self, sender: Sender, request: requests.Hold, now: float) -> None:
        tournament = self._unfinished(sender)
        if tournament.begun == tournament.games:
            raise Refusal(Code.NOT_NOW, "This is the last game, so there is no next one to hold.")
        self.tournaments.change(tournament, games.hold, request.hold)
        self.tournaments.show(tournament, sender.player)

    def configure(self, sender: Sender, request: requests.ConfigureTournament, now: float) -> None:
        tournament = self._unfinished(sender)
        if tournament.phase == "playing":
            raise Refusal(Code.NOT_NOW, "That has to wait until this game is over.")
        count = request.games or tournament.games
        if count <= tournament.begun:
            raise Refusal(Code.NOT_NOW, "That leaves no game to play. End the tournament instead.")
        setup = replace(tournament.setup, **changed_fields(tournament.setup, request))
        if setup.private != tournament.setup.private or setup.take_turns:
            raise Refusal(Code.NOT_NOW, "A tournament cannot change `private` or `take_turns`.")
        self.tournaments.change(tournament, games.configure, setup, count)
        self.tournaments.show(tournament, sender.player)

    def stand_in(self, sender: Sender, request: requests.StandIn, now: float) -> None:
        tournament = self._unfinished(sender)
        player = self.lobby.players.by_id.get(tournament.called(request.name) or 0)
        table = self.lobby.table_of(player) if player else None
        if not (player and table and tournament.entrants[player.id].playing):
            raise Refusal(Code.NO_SUCH_PLAYER, "No entrant of that name is playing now.")
        seat = table.seating.seat_of(player)
        if seat and not seat.away:
            self.lobby.change(table, now, people.call_stand_in, table, player)
        self.tournaments.show(tournament, sender.player)

    def end(self, sender: Sender, request: requests.EndTournament, now: float) -> None:
        self.tournaments.end(self._unfinished(sender))

    def organised_by(self, sender: Sender) -> Tournament:
        in_a_tournament(sender)
        tournament = self.tournaments.of(sender.player)
        if tournament is None or tournament.organiser is not sender.player:
            raise Refusal(Code.NOT_HOST, "Only the tournament's organiser can do that.")
        return tournament

    def _unfinished(self, sender: Sender) -> Tournament:
        tournament = self.organised_by(sender)
        if tournament.over:
            raise Refusal(Code.NOT_NOW, "The tournament is over.")
        return tournament
