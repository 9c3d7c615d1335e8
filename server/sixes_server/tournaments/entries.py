"""People entering, following and leaving tournaments, and what the lobby reports of them."""

from sixes_protocol import events
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.tables.context import Context
from sixes_server.tables.table import Table
from sixes_server.tournaments import games, members
from sixes_server.tournaments.tournament import Tournament
from sixes_server.tournaments.tournaments import Tournaments


class Entries:
    """Everything that people do to enter or leave.

    The handlers have allowed it, so nothing is refused.
    """

    def __init__(self, context: Context, tournaments: Tournaments, lobby: Lobby) -> None:
        self._outbox = context.outbox
        self._feed = context.feed
        self._tournaments = tournaments
        self._lobby = lobby
        self._change = tournaments.change

    def is_bound(self, player: Player) -> bool:
        """Return whether a player organises or has entered a tournament that is not over."""
        tournament = self._tournaments.of(player)
        return tournament is not None and tournament.binds(player)

    def follow(self, tournament: Tournament, player: Player, now: float) -> None:
        if (other := self._tournaments.of(player)) is not tournament:
            self._change(tournament, members.add, player, now)
            if other:
                self._change(other, members.remove, player, self._lobby)
        self._tournaments.show(tournament, player)

    def enter(self, tournament: Tournament, player: Player, now: float) -> None:
        self.follow(tournament, player, now)
        self._change(tournament, members.enter, player)

    def withdraw(self, player: Player, now: float, *, kicked: bool = False) -> None:
        """Take a player out of any tournament, and from their seat in it."""
        tournament = self._tournaments.of(player)
        table = self._lobby.table_of(player)
        if tournament is None:
            return
        self._tournaments.show(tournament, player)
        here = table if table and table.kind.tournament == tournament.code else None
        stands_up = here and (kicked or here.seating.seat_of(player))
        if stands_up or (kicked and not table):
            self._outbox.tell(player.link, events.Left("kicked" if kicked else None))
        if kicked:
            self._feed.notify(player, "tournament_removed", tournament.code)
        self._change(tournament, members.withdraw, player, self._lobby)
        if stands_up:
            self._lobby.leave(player, now)

    def remove(self, tournament: Tournament, id: int, now: float) -> None:
        """Remove an entrant for good, and from the standings too."""
        player = self._lobby.players.by_id.get(id)
        if player and player in tournament.members:
            self.withdraw(player, now, kicked=True)
        self._change(tournament, members.bar, id)

    def drop_abandoned(self, tournament: Tournament, id: int, now: float) -> None:
        """Give the place of an entrant who never came to someone else. They may enter again."""
        player = self._lobby.players.by_id.get(id)
        if player and player in tournament.members:
            self._feed.notify(player, "tournament_full", tournament.code)
            self.withdraw(player, now)
        self._change(tournament, members.strike, id)

    def stop_following(self, player: Player) -> None:
        """Stop telling a player of a tournament, unless they are bound to it."""
        tournament = self._tournaments.of(player)
        if tournament and not tournament.binds(player):
            self._change(tournament, members.remove, player, self._lobby)

    # As the lobby's observer

    def came_online(self, player: Player) -> None:
        if tournament := self._tournaments.of(player):
            self._change(tournament, members.note_link, player, None)
            self._tournaments.show(tournament, player)

    def went_offline(self, player: Player, now: float) -> None:
        if tournament := self._tournaments.of(player):
            self._change(tournament, members.note_link, player, now)
            if (player.screen or player.script) and not tournament.belongs(player):
                self._change(tournament, members.remove, player, self._lobby)

    def renamed(self, player: Player) -> None:
        if tournament := self._tournaments.of(player):
            self._change(tournament, members.rename, player)

    def came_to(self, player: Player, table: Table) -> None:
        if table.kind.tournament != player.tournament:
            self.stop_following(player)

    def leaving(self, player: Player, table: Table) -> None:
        tournament = self._tournaments.of_table(table)
        entrant = tournament.entrants.get(player.id) if tournament else None
        if tournament and entrant and tournament.table_of(entrant) == table.code:
            self._tournaments.show(tournament, player)
            self._change(tournament, members.withdraw, player, self._lobby)

    def giving_seat(self, table: Table, holder: Player, newcomer: Player, now: float) -> None:
        """Give a newcomer the holder's place in the table's own tournament, along with the seat."""
        tournament = self._tournaments.of(holder)
        if tournament is None or tournament.code != table.kind.tournament:
            self.stop_following(holder)  # Any other table's host may be a stranger to it.
            return
        if (other := self._tournaments.of(newcomer)) and other is not tournament:
            self._change(tournament, members.withdraw, holder, self._lobby)
        else:
            self.follow(tournament, newcomer, now)
            self._change(tournament, members.give_place, holder, newcomer)
        if holder in tournament.members:
            self._change(tournament, members.remove, holder, self._lobby)

    def table_closed(self, table: Table) -> None:
        if tournament := self._tournaments.of_table(table):
            self._change(tournament, games.end_at, table.code)

    def game_ended(self, table: Table, results: list[Result]) -> None:
        if tournament := self._tournaments.of_table(table):
            self._change(tournament, games.score, results, table.context.night)
            self._change(tournament, games.end_at, table.code)
