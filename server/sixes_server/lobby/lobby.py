"""Opens, wakes and closes tables, and knows which one each player is at."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Container, Mapping
from math import inf
from typing import TypeVar, TypeVarTuple

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback
from sixes_protocol.text import plain_code
from sixes_server.lobby.alarms import Alarms
from sixes_server.lobby.observer import Observer
from sixes_server.outbox import Link
from sixes_server.players import Player, Players
from sixes_server.store import facts
from sixes_server.table import saving
from sixes_server.table.changes import claims, clock, former_players, people, turns
from sixes_server.table.context import Context
from sixes_server.table.messages import broadcast
from sixes_server.table.table import Table

PUBLIC_CODE_LETTERS, PRIVATE_CODE_LETTERS = 4, 6

log = logging.getLogger("sixes")

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


class Lobby:
    def __init__(self, context: Context, players: Players) -> None:
        self._context, self._outbox = context, context.outbox
        self._table_of: dict[Player, Table] = {}
        self._alarms = Alarms()
        self._to_wake: deque[str] = deque()  # Their alarms have rung.
        self._origins: dict[str, str] = {}  # the creator's address, for each code that is in use
        self._codes_from: Counter[str] = Counter()
        self.players = players
        self.tables: dict[str, Table] = {}
        self.observers: list[Observer] = []

    def find(self, code: str) -> Table | None:
        return self.tables.get(plain_code(code))

    def table_of(self, player: Player) -> Table | None:
        return self._table_of.get(player)

    def code_of(self, player: Player) -> str | None:
        table = self._table_of.get(player)
        return table.code if table else None

    def is_playing(self, player: Player) -> bool:
        table = self._table_of.get(player)
        return bool(table and table.phase == "playing" and table.seating.seat_of(player))

    def at_no_table(self) -> list[Player]:
        seated = self._table_of
        return [each for each in self.players.by_id.values() if each.link and each not in seated]

    def table_claimed_by(self, player: Player) -> Table | None:
        """Where a seat is held for an offline player whose name this one asked for."""
        holder = self.players.by_name.get(player.asked_for or "")
        return self.table_of(holder) if holder and holder.link is None else None

    @property
    def moves_made(self) -> int:
        return self._context.moves_made

    def run(
        self, table: Table, action: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result | None:
        """Every change to a table goes through here. A fault closes that table and no other."""
        try:
            result = action(*arguments)
            while table.unseated:
                self._send_away(table.unseated.pop(), "turns")
            if table.code in self.tables:
                self._alarms.ring_by(table.code, clock.deadline(table))
            return result
        except Refusal:
            raise
        except Exception:
            log.exception("table %s failed and was closed", _for_log(table))
            self.close(table, "fault")
            return None
        finally:
            self._context.game_endings.deliver()

    # Codes, which tables share with tournaments

    def check_room(self, wanted: int = 1, address: str | None = None) -> None:
        settings = self._context.settings
        if wanted > 0 and len(self._origins) + wanted > settings.tables:
            raise Refusal(Code.SERVER_FULL, f"This server's limit is {settings.tables} tables.")
        most = settings.tables_per_address
        if address and self._codes_from[address] >= most and not is_loopback(address):
            raise Refusal(Code.SERVER_FULL, f"The limit is {most} tables from one address.")

    def unused_code(self, private: bool) -> str:
        letters = PRIVATE_CODE_LETTERS if private else PUBLIC_CODE_LETTERS
        while (code := self._context.randomness.code(letters)) in self._origins:
            pass
        return code

    def reserve(self, code: str, origin: str) -> None:
        self._origins[code] = origin
        self._codes_from[origin] += 1

    def unreserve(self, code: str) -> None:
        origin = self._origins.pop(code)
        self._codes_from[origin] -= 1
        if not self._codes_from[origin]:
            del self._codes_from[origin]

    # Tables

    def open(self, setup: facts.Setup, host: Player | None, now: float) -> Table:
        """With no host, whoever opens the table also seats people, and starts its games."""
        table = Table(self._context, self.unused_code(setup.private), setup)
        self._add(table)
        log.info("%s opened table %s", host.name if host else "the server", _for_log(table))
        if host:
            table.seating.maker = table.seating.rightful_owner = host.id
            self.join(host, table, 0, now)
        else:
            saving.save(table)
        return table

    def seat(self, table: Table, players: Mapping[Player, float | None], now: float) -> None:
        """At a new table, each with since when they are offline. They hear of it at the `start`."""
        for number, (player, dropped_at) in enumerate(players.items()):
            self._leave_table(player, now)
            self._table_of[player] = table
            table.seating.sit(player, number)
            table.seating[number].dropped_at = dropped_at

    def start(self, table: Table, now: float) -> None:
        self.run(table, turns.start, table, now)

    def restore(self, live_tables: list[facts.LiveTable], now: float) -> None:
        for live in live_tables:
            for seat in live.table.seats:
                if seat and seat.player:
                    player = self.players.add(seat.player, seat.name)
                    player.asked_for, player.script = seat.asked_for, seat.script
            table = saving.restore(self._context, live, self.players.by_id, now)
            self._add(table)
            self._table_of.update((player, table) for player, _ in table.seating.audience())
            broadcast.show_table(table)
            self._alarms.ring_by(table.code, clock.deadline(table))

    def _add(self, table: Table) -> None:
        self.tables[table.code] = table
        self.reserve(table.code, table.setup.origin)

    def close(self, table: Table, reason: str, untold: Container[Player] = ()) -> None:
        """Those who are about to be seated elsewhere need not be told."""
        if self.tables.pop(table.code, None) is None:
            return
        self.unreserve(table.code)
        self._alarms.cancel(table.code)
        self._outbox.record(facts.TableClosed(table.code))
        if table.match:
            table.match.abandon()
        for player in table.seating.everyone():
            if player in untold:
                del self._table_of[player]
            else:
                self._send_away(player, reason)
        for observer in self.observers:
            observer.table_closed(table)
        log.info("table %s closed: %s", _for_log(table), reason)

    # Players

    def join(self, player: Player, table: Table, seat: int | None, now: float) -> None:
        """The seat, if one is named, must be among `table.seats_for(player)`."""
        self._enter(player, table, lambda: people.join(table, player, seat, now), now)

    def watch(self, player: Player, table: Table, now: float) -> None:
        self._enter(player, table, lambda: people.watch(table, player, now), now)

    def _enter(self, player: Player, table: Table, arrive: Callable[[], None], now: float) -> None:
        if self.table_of(player) is not table:
            self._leave_table(player, now)
            self._table_of[player] = table
            for observer in self.observers:
                observer.came_to(player, table)
        self.run(table, arrive)
        if table.code not in self.tables:  # It failed, perhaps before it knew of them.
            self._send_away(player, "fault")

    def leave(self, player: Player, now: float) -> None:
        """Give up their place at any table."""
        self._leave_table(player, now)
        self.release(player)

    def _leave_table(self, player: Player, now: float) -> None:
        table = self._table_of.pop(player, None)
        if table is None:
            return
        for observer in self.observers:
            observer.leaving(player, table)
        if table.seating.is_only_person(player):
            self.close(table, "empty")
        else:
            self.run(table, people.leave, table, player, now)

    def give_seat(self, table: Table, newcomer: Player, now: float) -> None:
        """The held seat that they claim, with its name. Raises a Refusal before any change."""
        number = claims.seat_to_give(table, newcomer)
        holder = table.seating[number].player
        assert holder is not None
        del self._table_of[holder]
        for observer in self.observers:
            observer.giving_seat(table, holder, newcomer, now)
        self.release(holder)
        self.players.rename(newcomer, holder.name)
        self._outbox.record(facts.PlayerSeen(newcomer.id, newcomer.name))
        self._outbox.tell(newcomer.link, events.You(newcomer.name, table.code))
        claims.give(table, newcomer, number, now)
        log.info("a newcomer was given the seat of %s at %s", holder.name, _for_log(table))

    def come_online(self, player: Player, link: Link, address: str, now: float) -> None:
        self.players.set_link(player, link)
        player.address = address
        if not player.screen:
            self._outbox.record(facts.PlayerSeen(player.id, player.name))
        if table := self.table_of(player):
            self.run(table, people.come_back, table, player, now)
        for observer in self.observers:
            observer.came_online(player)

    def go_offline(self, player: Player, now: float) -> None:
        """A seat is held for them, but not a spectator's place."""
        self.players.set_link(player, None)
        for observer in self.observers:
            observer.went_offline(player, now)
        table = self.table_of(player)
        if table and table.seating.seat_of(player):
            self.run(table, people.drop, table, player, now)
        else:
            self.leave(player, now)

    def follow_move(self, id: str, to: str) -> None:
        for table in self.tables.values():
            former_players.follow_move(table, id, to)

    def forget(self, id: str, seats_in_results: dict[str, int]) -> None:
        """Take a player's chat and score off every table, and their name off these results."""
        for table in self.tables.values():
            table.chat.forget(id)
        for table in [each for each in self.tables.values() if former_players.remembers(each, id)]:
            self.run(table, former_players.forget, table, id)
        for code, seat in seats_in_results.items():
            if showing := self.tables.get(code):
                self.run(showing, former_players.strike_from_result, showing, seat)

    def _send_away(self, player: Player, reason: str) -> None:
        """From a table that has closed or has no place for them, unless they have just left."""
        if self._table_of.pop(player, None):
            self._outbox.tell(player.link, events.Left(reason))
            self.release(player)

    def release(self, player: Player) -> None:
        """Forget a player who is offline and holds no place, and so free their name."""
        if player.link is None and player.tournament is None and player not in self._table_of:
            self.players.remove(player)

    # Time

    @property
    def deadline(self) -> float:
        return -inf if self._to_wake else self._alarms.earliest

    def wake(self, now: float, has_time: Callable[[], bool]) -> None:
        """Each table that is due, once. Those for which there is no time go first next time."""
        if not self._to_wake:
            self._to_wake.extend(self._alarms.take_due(now))
        while self._to_wake:
            if table := self.tables.get(self._to_wake.popleft()):
                self.run(table, self._wake, table, now)
            if not has_time():
                return

    def _wake(self, table: Table, now: float) -> None:
        # One at a time, since a game may start when one has gone.
        while table.code in self.tables and (overdue := clock.overdue(table, now)):
            self.leave(overdue[0], now)
        if clock.expired(table, now):
            self.close(table, "expired")
        if table.code in self.tables:
            clock.wake(table, now)

    def restart_clocks(self, now: float) -> None:
        for table in list(self.tables.values()):
            self.run(table, clock.restart, table, now)


def for_log(code: str, setup: facts.Setup) -> str:
    """A private code is a key."""
    return f"{code[:2]}****" if setup.private else code


def _for_log(table: Table) -> str:
    return for_log(table.code, table.setup)
