"""People entering, following and leaving tournaments, and what the lobby reports of them."""

from sixes_protocol import events
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.store.facts import FORGOTTEN_NAME
from sixes_server.table.table import Table
from sixes_server.tournament.tournament import Entrant, Tournament
from sixes_server.tournament.tournaments import Tournaments


class Entries:
    """It refuses nothing: that is for the handlers."""

    def __init__(self, tournaments: Tournaments, lobby: Lobby, outbox: Outbox) -> None:
        self._tournaments, self._lobby, self._outbox = tournaments, lobby, outbox

    def is_bound(self, player: Player) -> bool:
        """Whether they organise or have entered a tournament that is not over."""
        tournament = self._tournaments.of(player)
        return tournament is not None and tournament.binds(player)

    def follow(self, tournament: Tournament, player: Player, now: float) -> None:
        if (other := self._tournaments.of(player)) is not tournament:
            player.tournament = tournament.code
            tournament.members[player] = None if player.link else now
            if other:
                self._remove_member(other, player)
        self._tournaments.mark(tournament, asker=player)

    def enter(self, tournament: Tournament, player: Player, now: float) -> None:
        self.follow(tournament, player, now)
        entrant = tournament.entrants.setdefault(player.id, Entrant(player.name))
        entrant.name, entrant.withdrawn = player.name, False

    def withdraw(self, player: Player, now: float, reason: str | None = None) -> None:
        """From any tournament, and from their seat in it."""
        tournament, table = self._tournaments.of(player), self._lobby.table_of(player)
        if tournament is None:
            return
        self._tournaments.mark(tournament, asker=player)
        here = table if table and table.setup.tournament == tournament.code else None
        stands_up = here and (reason or here.seating.seat_of(player))
        if stands_up or (reason and not table):
            self._outbox.tell(player.link, events.Left(reason))
        self._strike(tournament, player)
        if stands_up:
            self._lobby.leave(player, now)

    def remove(self, tournament: Tournament, id: str, now: float) -> None:
        """For good, and from the standings too."""
        player = self._lobby.players.by_id.get(id)
        if player and player in tournament.members:
            self.withdraw(player, now, "kicked")
        tournament.entrants.pop(id, None)
        tournament.removed.append(id)
        self._tournaments.mark(tournament)

    def stop_following(self, player: Player) -> None:
        """Nothing happens to someone who is bound to it."""
        tournament = self._tournaments.of(player)
        if tournament and not tournament.binds(player):
            self._remove_member(tournament, player)

    def _strike(self, tournament: Tournament, player: Player) -> None:
        """Whoever has a result stays in the standings."""
        if not tournament.over and (entrant := tournament.entrants.get(player.id)):
            entrant.withdrawn, entrant.playing = True, False
            if not entrant.games:
                del tournament.entrants[player.id]
        if not tournament.binds(player):
            self._remove_member(tournament, player)

    def _remove_member(self, tournament: Tournament, player: Player) -> None:
        del tournament.members[player]
        if player is tournament.organiser:
            tournament.organiser = None
        if player.tournament == tournament.code:
            player.tournament = None
            self._lobby.release(player)
        self._tournaments.mark(tournament)

    # A player's identity

    def renamed(self, player: Player) -> None:
        if tournament := self._tournaments.of(player):
            if entrant := tournament.entrants.get(player.id):
                entrant.name = player.name
            if player is tournament.organiser:
                tournament.organiser_name = player.name
            self._tournaments.mark(tournament)

    def follow_move(self, id: str, to: str) -> None:
        for tournament in self._tournaments.by_code.values():
            if id in tournament.entrants:
                tournament.entrants[to] = tournament.entrants.pop(id)
                self._tournaments.mark(tournament)
            if id in tournament.removed:
                tournament.removed[tournament.removed.index(id)] = to
                self._tournaments.mark(tournament)
            if id == tournament.organiser_id:
                tournament.organiser_id = to
                self._tournaments.mark(tournament)

    def forget(self, player: Player) -> None:
        """A tournament whose organiser is forgotten goes on by itself."""
        if tournament := self._tournaments.of(player):
            self._remove_member(tournament, player)
        for each in self._tournaments.by_code.values():
            if each.organiser_id == player.id:
                each.organiser_id, each.organiser_name = "", FORGOTTEN_NAME
                self._tournaments.mark(each)
            if each.entrants.pop(player.id, None):
                self._tournaments.mark(each)

    # As the lobby's observer

    def came_online(self, player: Player) -> None:
        if tournament := self._tournaments.of(player):
            tournament.members[player] = None
            self._tournaments.mark(tournament, asker=player)

    def went_offline(self, player: Player, now: float) -> None:
        if tournament := self._tournaments.of(player):
            tournament.members[player] = now
            self._tournaments.mark(tournament)
            if not tournament.belongs(player):
                self._remove_member(tournament, player)

    def came_to(self, player: Player, table: Table) -> None:
        if table.setup.tournament != player.tournament:
            self.stop_following(player)

    def leaving(self, player: Player, table: Table) -> None:
        tournament = self._tournaments.of_table(table)
        entrant = tournament.entrants.get(player.id) if tournament else None
        if tournament and entrant and tournament.table_of(entrant) == table.code:
            self._tournaments.mark(tournament, asker=player)
            self._strike(tournament, player)

    def giving_seat(self, table: Table, holder: Player, newcomer: Player, now: float) -> None:
        """The newcomer is taken for the holder, in that table's own tournament too."""
        tournament = self._tournaments.of(holder)
        if tournament is None or tournament.code != table.setup.tournament:
            self.stop_following(holder)  # Any other table's host may be a stranger to it.
            return
        entrant = tournament.entrants.get(holder.id)
        if (other := self._tournaments.of(newcomer)) and other is not tournament:
            self._strike(tournament, holder)
        else:
            self.follow(tournament, newcomer, now)
            if entrant:
                tournament.entrants[newcomer.id] = tournament.entrants.pop(holder.id)
            if holder is tournament.organiser:
                tournament.organiser, tournament.organiser_id = newcomer, newcomer.id
        if holder in tournament.members:
            self._remove_member(tournament, holder)

    def table_closed(self, table: Table) -> None:
        self._tournaments.table_closed(table)
