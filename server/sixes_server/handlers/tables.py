"""Finding, opening, entering and leaving tables. A tournament's code does for a table's."""

import heapq
from dataclasses import dataclass

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.handlers import hosting
from sixes_server.handlers.entering import Entering
from sixes_server.handlers.finding_codes import Codes
from sixes_server.handlers.hosting import setup_from
from sixes_server.handlers.making_room import Room
from sixes_server.handlers.sender import Sender, check_not_daily, not_playing, someone_else
from sixes_server.lobby.lobby import Lobby
from sixes_server.players import Player
from sixes_server.settings import Settings
from sixes_server.store.facts import Setup
from sixes_server.table.changes import held_seats
from sixes_server.table.game import lesson
from sixes_server.table.messages import snapshot
from sixes_server.table.table import Table
from sixes_server.tournament.entries import Entries
from sixes_server.tournament.tournament_snapshot import listing
from sixes_server.tournament.tournaments import Tournaments


@dataclass(frozen=True, kw_only=True)
class Tables:
    settings: Settings
    lobby: Lobby
    tournaments: Tournaments
    entries: Entries
    room: Room
    entering: Entering
    codes: Codes

    def list(self, sender: Sender, request: requests.List, now: float) -> events.Tables:
        tables = self.lobby.tables
        after = request.after.upper()
        most = events.TABLES_A_PAGE
        public = (code for code, each in tables.items() if not each.setup.private)
        listed = (code for code in public if code > after and not tables[code].setup.tournament)
        codes = heapq.nsmallest(most + 1, listed)
        page = [snapshot.listing(tables[code]) for code in codes[:most]]
        tournaments = self.tournaments.by_code
        on = (code for code, each in tournaments.items() if not (each.setup.private or each.over))
        return events.Tables(
            page,
            more=len(codes) > most,
            online=self.lobby.players.online,
            tournaments=[listing(tournaments[code]) for code in heapq.nsmallest(most, on)],
        )

    def create(self, sender: Sender, request: requests.Create, now: float) -> None:
        self._open(setup_from(request, sender.player), sender.player, now)

    def lesson(self, sender: Sender, request: requests.Lesson, now: float) -> None:
        setup = replace(setup_from(lesson.TABLE, sender.player), lesson=True)
        self.lobby.start(self._open(setup, sender.player, now), now)

    def _open(self, setup: Setup, host: Player, now: float) -> Table:
        self.room.for_table(host, now)
        return self.lobby.open(setup, host, now)

    def check_entry(
        self, sender: Sender, request: requests.Join | requests.Watch, now: float
    ) -> None:
        found = self.codes.find(sender, request.table, now)
        if isinstance(found, Table):
            self._check_table(sender, request, found)
        elif isinstance(request, requests.Join):
            self.entering.check_entry(sender.player, found)
        else:
            self.entering.check_following(sender.player, found)

    def _check_table(
        self, sender: Sender, request: requests.Join | requests.Watch, table: Table
    ) -> None:
        player = sender.player
        if table.seating.seat_of(player):
            return
        check_not_daily(table)
        if player.screen:
            screens = table.seating.screens
            most = self.settings.screens
            if player not in screens and len(screens) >= most:
                raise Refusal(Code.TABLE_FULL, f"The limit is {most} screens at a table.")
            return
        tournament = self.tournaments.of_table(table)
        if player.id in (tournament.removed if tournament else table.kicked):
            raise Refusal(Code.KICKED, "The host has removed you from that table.")
        if isinstance(request, requests.Join):
            _check_seat(table, player, request.seat)
        if isinstance(request, requests.Watch) or table.phase == "playing":
            spectators = table.seating.spectators
            most = self.settings.spectators
            online = sum(each.link is not None for each in spectators)
            if player not in spectators and online >= most:
                raise Refusal(Code.TABLE_FULL, f"The limit is {most} spectators at a table.")
        not_playing(sender)

    def join(self, sender: Sender, request: requests.Join, now: float) -> None:
        found = self.codes.find(sender, request.table, now)
        if isinstance(found, Table):
            self.lobby.join(sender.player, found, request.seat, now)
            self._keep_to_the_limit(found, now)
        else:
            self.entering.join(sender.player, found, now)

    def watch(self, sender: Sender, request: requests.Watch, now: float) -> None:
        found = self.codes.find(sender, request.table, now)
        if isinstance(found, Table):
            self.lobby.watch(sender.player, found, now)
            self._keep_to_the_limit(found, now)
        else:
            self.entering.follow(sender.player, found, now)

    def _keep_to_the_limit(self, table: Table, now: float) -> None:
        """Remove an offline spectator, if their held place is needed for someone who is here."""
        spectators = table.seating.spectators
        offline = [each for each in spectators if each.link is None]
        if offline and len(spectators) > self.settings.spectators:
            wanting = table.queue.in_order(table.setup.take_turns)
            self.lobby.remove(min(offline, key=wanting.__contains__), "absent", now)

    def sync(self, sender: Sender, request: requests.Sync, now: float) -> None:
        if sender.at:
            sender.at.show_to(sender.player)
        elif tournament := self.tournaments.of(sender.player):
            self.tournaments.show(tournament, sender.player)

    def leave(self, sender: Sender, request: requests.Leave, now: float) -> events.Left:
        if sender.at is None:
            self.entries.stop_following(sender.player)
        self.lobby.leave(sender.player, now)
        return events.Left()

    def configure(self, sender: Sender, request: requests.Configure, now: float) -> None:
        table = sender.table
        was_private = table.setup.private
        hosting.configure(sender, request, now)
        if table.setup.private and not was_private:
            self.lobby.hide(table)

    def kick(self, sender: Sender, request: requests.Kick, now: float) -> None:
        table = sender.table
        other = someone_else(sender, request.name)
        seat = table.seating.seat_of(other)
        if seat and other is table.host.owner and seat.offline and not seat.away:
            # The role is lent at once, but a moment offline must not cost anyone their own table.
            raise Refusal(Code.NOT_HOST, f"{other.name} has only just dropped. Try again shortly.")
        if not seat and other.id == table.host.rightful_owner:
            raise Refusal(Code.NOT_HOST, f"This is {other.name}'s table, once they have a seat.")
        if (number := table.seating.number_of(other)) is not None:
            held_seats.check_trusted(table, number, sender.player)
        table.kicked.append(other.id)
        self.lobby.remove(other, "kicked", now)

    def give_seat(self, sender: Sender, request: requests.GiveSeat, now: float) -> None:
        # Never to the sender: whoever hosts for the moment would get a seat by its name alone.
        newcomer = someone_else(sender, request.name)
        self.lobby.give_seat(sender.table, newcomer, sender.player, now)


def _check_seat(table: Table, player: Player, wanted: int | None) -> None:
    seats = table.seats_for(player)
    if not seats:
        raise Refusal(Code.TABLE_FULL, "Every seat is taken. You can watch.")
    if wanted is not None and wanted not in seats:
        raise Refusal(Code.TABLE_FULL, "That seat is taken.")
