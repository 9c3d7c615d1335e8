"""People entering, following and leaving tournaments, and what the lobby reports of them."""

from dataclasses import dataclass

from sixes_protocol import events
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.tables.context import Context
from sixes_server.tables.table import Table
from sixes_server.tournaments import games
from sixes_server.tournaments.tournament import Entrant, Tournament
from sixes_server.tournaments.tournaments import Tournaments


@dataclass
class Entries:
    """Everything that people do to enter or leave.

    The handlers have allowed it, so nothing is refused.
    """

    context: Context
    tournaments: Tournaments
    lobby: Lobby

    def is_bound(self, player: Player) -> bool:
        """Return whether a player organises or has entered a tournament that is not over."""
        tournament = self.tournaments.of(player)
        return tournament is not None and tournament.binds(player)

    def follow(self, tournament: Tournament, player: Player, now: float) -> None:
        self.tournaments.show(tournament, player)
        if (other := self.tournaments.of(player)) is not tournament:
            player.tournament = tournament.code
            tournament.members[player] = None if player.link else now
            if other:
                self.tournaments.let_go(other, player)

    def enter(self, tournament: Tournament, player: Player, now: float) -> None:
        self.follow(tournament, player, now)
        entrant = tournament.entrants.setdefault(player.id, Entrant(player.name))
        entrant.name = player.name
        entrant.withdrawn = False
        entrant.address = player.address or entrant.address

    def withdraw(self, player: Player, now: float, *, kicked: bool = False) -> None:
        """Take a player out of any tournament, and from their seat in it."""
        tournament = self.tournaments.of(player)
        table = self.lobby.table_of(player)
        if tournament is None:
            return
        here = table if table and table.kind.tournament == tournament.code else None
        stands_up = here and (kicked or here.seating.seat_of(player))
        if stands_up or (kicked and not table):
            self.context.outbox.tell(player.link, events.Left("kicked" if kicked else None))
        if kicked:
            self.context.feed.notify(player, "tournament_removed", tournament.code)
        self._take_out(tournament, player)
        if stands_up:
            self.lobby.leave(player, now)

    def _take_out(self, tournament: Tournament, player: Player) -> None:
        """Take a player out of the games to come. Whoever has a result stays in the standings."""
        self.tournaments.show(tournament, player)
        if not tournament.over and (entrant := tournament.entrants.get(player.id)):
            entrant.withdrawn = True
            entrant.playing = False
            if not entrant.sat_at:
                del tournament.entrants[player.id]
        if not tournament.binds(player):
            self.tournaments.let_go(tournament, player)

    def strike(self, tournament: Tournament, id: int, now: float, *, kicked: bool) -> None:
        """Take an entrant off the standings too.

        Unless they are `kicked`, their place is going to someone else, and they may enter again.
        """
        player = self.lobby.players.by_id.get(id)
        if player and player in tournament.members:
            if not kicked:
                self.context.feed.notify(player, "tournament_full", tournament.code)
            self.withdraw(player, now, kicked=kicked)
        tournament.entrants.pop(id, None)
        self.tournaments.note_change(tournament)

    def stop_following(self, player: Player) -> None:
        """Stop telling a player of a tournament, unless they are bound to it."""
        tournament = self.tournaments.of(player)
        if tournament and not tournament.binds(player):
            self.tournaments.let_go(tournament, player)

    # As the lobby's observer

    def came_online(self, player: Player) -> None:
        if tournament := self.tournaments.of(player):
            tournament.members[player] = None
            self.tournaments.show(tournament, player)

    def went_offline(self, player: Player, now: float) -> None:
        if tournament := self.tournaments.of(player):
            tournament.members[player] = now
            self.tournaments.note_change(tournament)
            if (player.screen or player.script) and not tournament.belongs(player):
                self.tournaments.let_go(tournament, player)

    def renamed(self, player: Player) -> None:
        if tournament := self.tournaments.of(player):
            if entrant := tournament.entrants.get(player.id):
                entrant.name = player.name
            if player is tournament.organiser:
                tournament.organiser_name = player.name
            self.tournaments.note_change(tournament)

    def came_to(self, player: Player, table: Table) -> None:
        if table.kind.tournament != player.tournament:
            self.stop_following(player)

    def leaving(self, player: Player, table: Table) -> None:
        tournament = self.tournaments.of_table(table)
        entrant = tournament.entrants.get(player.id) if tournament else None
        if tournament and entrant and tournament.table_of(entrant) == table.code:
            self._take_out(tournament, player)

    def giving_seat(self, table: Table, holder: Player, newcomer: Player, now: float) -> None:
        """Give a newcomer the holder's place in the table's own tournament, along with the seat."""
        tournament = self.tournaments.of(holder)
        if tournament is None or tournament.code != table.kind.tournament:
            self.stop_following(holder)  # Any other table's host may be a stranger to it.
            return
        if (other := self.tournaments.of(newcomer)) and other is not tournament:
            self._take_out(tournament, holder)
        else:
            self.follow(tournament, newcomer, now)
            tournament.give_place(holder, newcomer)
        if holder in tournament.members:
            self.tournaments.let_go(tournament, holder)

    def table_closed(self, table: Table) -> None:
        if tournament := self.tournaments.of_table(table):
            games.end_at(tournament, table.code)
            self.tournaments.note_change(tournament)

    def game_ended(self, table: Table, results: list[Result]) -> None:
        if tournament := self.tournaments.of_table(table):
            tournament.results += results
            if tournament.tonight.id:
                tournament.tonight.add(results, self.context.night)
            games.end_at(tournament, table.code)
            self.tournaments.note_change(tournament)
