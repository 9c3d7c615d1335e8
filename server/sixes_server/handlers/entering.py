"""Entering, following and leaving a tournament."""

from dataclasses import dataclass

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.handlers.finding_codes import Codes
from sixes_server.handlers.making_room import Room
from sixes_server.handlers.sender import Sender
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.settings import Settings
from sixes_server.tournament.entries import Entries
from sixes_server.tournament.tournament import Tournament
from sixes_server.tournament.tournaments import Tournaments


@dataclass(frozen=True, kw_only=True)
class Entering:
    settings: Settings
    codes: Codes
    tournaments: Tournaments
    entries: Entries
    room: Room
    outbox: Outbox

    def check_code(self, sender: Sender, request: requests.Enter, now: float) -> None:
        self.check_entry(sender.player, self._find(sender, request, now))

    def enter(self, sender: Sender, request: requests.Enter, now: float) -> None:
        self._enter(sender.player, self._find(sender, request, now), now)

    def withdraw(self, sender: Sender, request: requests.Withdraw, now: float) -> None:
        self.entries.withdraw(sender.player, now)

    def _find(self, sender: Sender, request: requests.Enter, now: float) -> Tournament:
        found = self.codes.find(sender, request.tournament, now)
        if not isinstance(found, Tournament):
            raise Refusal(Code.NO_SUCH_TABLE, "That is a table's code, which is for `join`.")
        return found

    # `join` and `watch`, given a tournament's code

    def check_entry(self, player: Player, tournament: Tournament) -> None:
        self.room.check_entrant(player, tournament)
        self._check_free(player, tournament)

    def check_following(self, player: Player, tournament: Tournament) -> None:
        most = self.settings.screens if player.screen else self.settings.spectators
        alike = sum(each.screen == player.screen for each in tournament.followers() if each.link)
        if player not in tournament.members and alike >= most:
            what = "screens" if player.screen else "spectators"
            raise Refusal(Code.TABLE_FULL, f"The limit is {most} {what} at a tournament.")
        self._check_free(player, tournament)

    def _check_free(self, player: Player, tournament: Tournament) -> None:
        if player not in tournament.members:
            check_unbound(self.entries, player)
        if player.id in tournament.removed:
            raise Refusal(Code.KICKED, "The organiser has removed you from that tournament.")

    def join(self, player: Player, tournament: Tournament, now: float) -> None:
        self._enter(player, tournament, now)
        self.outbox.tell(player.link, entered(tournament))

    def follow(self, player: Player, tournament: Tournament, now: float) -> None:
        """Let a player follow. A place that is only held gives way, if there is no other."""
        self.entries.follow(tournament, player, now)
        people = [each for each in tournament.followers() if not each.screen]
        offline = [each for each in people if each.link is None]
        if offline and len(people) > self.settings.spectators:
            self.tournaments.dismiss(tournament, offline[0])

    def _enter(self, player: Player, tournament: Tournament, now: float) -> None:
        too_late = tournament.over or tournament.begun == tournament.games
        if too_late and not tournament.is_entered(player):
            raise Refusal(Code.NOT_NOW, "That tournament has no game left to start. You can watch.")
        self.room.for_entrant(player, tournament, now)
        self.entries.enter(tournament, player, now)


def check_unbound(entries: Entries, player: Player) -> None:
    if entries.is_bound(player):
        told = f"You are in tournament {player.tournament}. Withdraw from it, or end it, first."
        raise Refusal(Code.ALREADY_SEATED, told)


def entered(tournament: Tournament) -> events.Notice:
    """Return the notice for a client that knows no tournaments, which would otherwise show nothing
    until the first deal.
    """
    told = f"You are in tournament {tournament.code}. You are seated for each game."
    return events.Notice("entered", told)
