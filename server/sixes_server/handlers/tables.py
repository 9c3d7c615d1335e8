"""Finding, opening, entering and leaving tables."""

import heapq

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, machine_at
from sixes_server.handlers.sender import Sender, not_playing, someone_else
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.rate_limit import GuessLimit
from sixes_server.settings import Settings
from sixes_server.store.facts import Setup
from sixes_server.table import lesson, snapshot, turns
from sixes_server.table.table import Table


class Tables:
    def __init__(
        self, settings: Settings, lobby: Lobby, outbox: Outbox, code_guesses: GuessLimit
    ) -> None:
        self._settings, self._lobby, self._outbox = settings, lobby, outbox
        self._code_guesses = code_guesses

    def list(self, sender: Sender, request: requests.List, now: float) -> events.Tables:
        lobby, after = self._lobby, request.after.upper()
        public = (code for code, table in lobby.tables.items() if not table.setup.private)
        codes = heapq.nsmallest(events.TABLES_A_PAGE + 1, (each for each in public if each > after))
        page = [snapshot.listing(lobby.tables[code]) for code in codes[: events.TABLES_A_PAGE]]
        return events.Tables(page, len(codes) > len(page), online=lobby.players.online)

    def create(self, sender: Sender, request: requests.Create, now: float) -> None:
        self._open(sender.player, request, now, is_lesson=False)

    def lesson(self, sender: Sender, request: requests.Lesson, now: float) -> None:
        table = self._open(sender.player, lesson.TABLE, now, is_lesson=True)
        self._lobby.run(table, turns.start, table, now)

    def _open(self, host: Player, wish: requests.Create, now: float, *, is_lesson: bool) -> Table:
        self._check_room(host.address)
        setup = Setup(
            rules=wish.rules,
            private=wish.private,
            turn_seconds=wish.turn_seconds,
            pace=wish.pace,
            bots=wish.bots,
            hints=wish.hints,
            lesson=is_lesson,
            origin=host.address,
            take_turns=wish.take_turns,
        )
        return self._lobby.open(setup, host, now)

    def _check_room(self, address: str) -> None:
        most = self._settings.tables
        if len(self._lobby.tables) >= most:
            raise Refusal(Code.SERVER_FULL, f"This server's limit is {most} tables.")
        most = self._settings.tables_per_address
        if self._lobby.tables_from[address] >= most and not is_loopback(address):
            raise Refusal(Code.SERVER_FULL, f"The limit is {most} tables from one address.")

    def check_entry(
        self, sender: Sender, request: requests.Join | requests.Watch, now: float
    ) -> None:
        table, player = self._find(sender, request.table, now), sender.player
        if table.seating.seat_of(player):
            return
        if player.screen:
            screens, most = table.seating.screens, self._settings.screens
            if player not in screens and len(screens) >= most:
                raise Refusal(Code.TABLE_FULL, f"The limit is {most} screens at a table.")
            return
        if player.id in table.kicked:
            raise Refusal(Code.KICKED, "The host has removed you from that table.")
        if isinstance(request, requests.Join):
            _check_seat(table, player, request.seat)
        if isinstance(request, requests.Watch) or table.phase == "playing":
            spectators, most = table.seating.spectators, self._settings.spectators
            if player not in spectators and len(spectators) >= most:
                raise Refusal(Code.TABLE_FULL, f"The limit is {most} spectators at a table.")
        not_playing(sender)

    def join(self, sender: Sender, request: requests.Join, now: float) -> None:
        self._lobby.join(sender.player, self._find(sender, request.table, now), request.seat, now)

    def watch(self, sender: Sender, request: requests.Watch, now: float) -> None:
        self._lobby.watch(sender.player, self._find(sender, request.table, now), now)

    def _find(self, sender: Sender, code: str, now: float) -> Table:
        table = self._lobby.find(code)
        if table and (not table.setup.private or table is sender.at):
            return table
        guesser = machine_at(sender.player.address)
        self._code_guesses.check(guesser, now)
        if table is None:
            self._code_guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")
        return table

    def leave(self, sender: Sender, request: requests.Leave, now: float) -> events.Left:
        self._lobby.leave(sender.player, now)
        return events.Left()

    def kick(self, sender: Sender, request: requests.Kick, now: float) -> None:
        table, other = sender.table, someone_else(sender, request.name)
        seat, owner = table.seating.seat_of(other), table.seating.owner
        if seat and owner == table.seating.number_of(other) and seat.offline and not seat.away:
            # The role is lent at once, but a moment offline must not cost anyone their own table.
            raise Refusal(Code.NOT_HOST, f"{other.name} has only just dropped. Try again shortly.")
        if not seat and other.id == table.seating.rightful_owner:
            raise Refusal(Code.NOT_HOST, f"This is {other.name}'s table, once they have a seat.")
        table.kicked.append(other.id)
        self._lobby.leave(other, now)
        self._outbox.tell(other.link, events.Left("kicked"))

    def give_seat(self, sender: Sender, request: requests.GiveSeat, now: float) -> None:
        # Never to the sender: whoever hosts for the moment would get a seat by its name alone.
        self._lobby.give_seat(sender.table, someone_else(sender, request.name), now)


def _check_seat(table: Table, player: Player, wanted: int | None) -> None:
    seats = table.seats_for(player)
    if not seats:
        raise Refusal(Code.TABLE_FULL, "Every seat is taken. You can watch.")
    if wanted is not None and wanted not in seats:
        raise Refusal(Code.TABLE_FULL, "That seat is taken.")
