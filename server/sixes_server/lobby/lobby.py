"""Opens, changes and closes tables, and knows which one each player is at."""

import logging
from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Protocol, TypeVar, TypeVarTuple

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Refusal
from sixes_protocol.text import name_key
from sixes_server.chat.feed import LOBBY
from sixes_server.lobby.codes_in_use import CodesInUse, for_log
from sixes_server.players.players import Player, Players
from sixes_server.results.ledger import Result
from sixes_server.settings import in_seconds
from sixes_server.store.outbox import Link
from sixes_server.tables import messages, saving
from sixes_server.tables.changes import clock, identities, people, playing
from sixes_server.tables.context import Context
from sixes_server.tables.kinds import Setup
from sixes_server.tables.saving import StoredTable
from sixes_server.tables.settling import note_who_is_trusted, settle
from sixes_server.tables.table import Table

_SEEN = """
    UPDATE players SET
        name = :name, name_key = :key, script = :script, seen_at = :now, seen_uptime = :uptime
    WHERE id = :player
"""
_PLACED = "UPDATE players SET room = :room WHERE id = :player"

log = logging.getLogger("sixes")

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


class Observer(Protocol):
    """A listener to the lobby.

    It is called in the midst of a change, so it may take note, but must change no table.
    """

    def came_online(self, player: Player) -> None: ...

    def went_offline(self, player: Player, now: float) -> None: ...

    def renamed(self, player: Player) -> None: ...

    def came_to(self, player: Player, table: Table) -> None: ...

    def leaving(self, player: Player, table: Table) -> None: ...

    def giving_seat(self, table: Table, holder: Player, newcomer: Player, now: float) -> None: ...

    def table_closed(self, table: Table) -> None: ...

    def game_ended(self, table: Table, results: list[Result]) -> None: ...


class Lobby:
    def __init__(self, context: Context, players: Players) -> None:
        self._context = context
        self._outbox = context.outbox
        self._feed = context.feed
        self.codes = CodesInUse(context.settings, context.randomness)
        self.players = players
        self.tables: dict[str, Table] = {}
        self.observer: Observer  # The tournaments need the lobby, and so are added afterwards.
        self._settled: dict[Table, None] = {}  # These have changed since `let_sleep` last looked.

    def find(self, code: str) -> Table | None:
        return self.tables.get(plain_code(code))

    def table_of(self, player: Player) -> Table | None:
        return self.tables.get(player.room)

    def is_playing(self, player: Player) -> bool:
        table = self.table_of(player)
        return bool(table and table.phase == "playing" and table.seating.seat_of(player))

    def table_claimed_by(self, player: Player) -> Table | None:
        """Return the table that holds a seat under the name that this player asked for."""
        holder = self.players.by_name.get(player.asked_for or "")
        if holder is None or holder.link:
            return None
        table = self.table_of(holder)
        return table if table and table.seating.seat_of(holder) else None

    @property
    def moves_made(self) -> int:
        return self._context.moves_made

    # Changing a table

    def change(
        self,
        table: Table,
        now: float,
        action: Callable[[*_Arguments], _Result],
        *arguments: *_Arguments,
        is_move: bool = False,
    ) -> _Result | None:
        """Run an action, then settle and save the table. This is the only way to change one.

        A move stores and announces itself, and comes too often to settle each time. It is settled
        only if it has called `show_to_all`. A fault closes this table and no other.
        """
        try:
            result = action(*arguments)
            if self.tables.get(table.code) is table:
                if table.shown.stale or not is_move:
                    settle(table, now)
                    self._settled[table] = None
                    self._outbox.wake()
                self._set_alarm(table)
            while table.ended:
                self.observer.game_ended(table, table.ended.pop())
            return result
        except Refusal:
            raise
        except Exception:
            log.exception("table %s failed and was closed", _for_log(table))
            self.close(table, "fault")
            return None

    # Opening and closing

    def open(self, setup: Setup, host: Player | None, now: float) -> Table:
        """Open a table. With no host, the caller also seats people and starts its games."""
        table = Table.open(self._context, self.codes.unused(setup.private), setup)
        self._add(table)
        log.info("%s opened table %s", host.name if host else "the server", _for_log(table))
        if host:
            table.host.open_for(host)
            self.join(host, table, 0, now)
        else:
            self.change(table, now, table.show_to_all)
        return table

    def seat_and_start(
        self, table: Table, players: Mapping[Player, float | None], now: float
    ) -> None:
        """Move players to a new table and deal. With each comes since when they are offline."""
        for player in players:
            self._leave_table(player, now)
            self._place(player, table)
            table.tell(player, "drawn")

        def begin() -> None:
            people.seat_all(table, players, now)
            table.absence.holds_others_up = True
            playing.start(table, now)

        self.change(table, now, begin)

    def start(self, table: Table, now: float) -> None:
        self.change(table, now, playing.start, table, now)

    def restore(self, stored: StoredTable, now: float) -> None:
        """Open a stored table again. One that makes no sense raises, and leaves no trace."""
        table = saving.restore(stored, self._context, self.players.owner, now)
        note_who_is_trusted(table)
        messages.show_table(table)
        messages.for_seat(table, None)
        self._add(table)
        self._feed.recent[table.code].extend(stored.lines)
        for player in table.seating.everyone():
            player.room = table.code
            player.is_elsewhere = player.id not in stored.present or player.id in self.players.by_id
            if not player.is_elsewhere:
                self.players.restore(player)
        can_expire = table.phase == "playing" and not table.kind.is_kept_on_leaving
        if can_expire and stored.idle > in_seconds(table.settings.keep_paused_days):
            self.close(table, "expired")
        else:
            self.change(table, now, self._do_what_is_due, table, now)

    def let_sleep(self, now: float) -> None:
        """Store each table that nobody has need of now, and drop it from memory."""
        while self._settled:
            table, _ = self._settled.popitem()
            everyone = table.seating.everyone()
            is_running = table.phase == "playing" and not table.paused
            in_use = any(each.link or each.tournament for each in everyone) or table.host.nobody
            if self.tables.get(table.code) is table and not (is_running or in_use):
                saving.sleep(table, now)
                self._remove(table, is_asleep=True)
                for player in everyone:
                    self.players.remove(player)

    def _add(self, table: Table) -> None:
        self.tables[table.code] = table
        self.codes.reserve(table.code, table.setup.origin)

    def _remove(self, table: Table, *, is_asleep: bool = False) -> None:
        del self.tables[table.code]
        self.codes.free(table.code, is_asleep=is_asleep)
        self._context.alarms.cancel(table)
        self._feed.recent.pop(table.code, None)
        if not is_asleep:
            self._outbox.write(saving.DELETE, table.code, code=table.code)

    def close(self, table: Table, reason: events.Closing, untold: Container[Player] = ()) -> None:
        """Close a table. Those who are about to be placed elsewhere can be left `untold`."""
        if self.tables.get(table.code) is not table:
            return
        self._remove(table)
        if table.match:
            table.match.abandon(is_left=reason == "empty")
        for player in table.seating.everyone():
            if player in untold:
                self._place(player, None)
            elif player.room == table.code:  # The last to leave has gone already.
                self._send_away(player, table, reason)
        for invited in table.invited:
            self.uninvite(invited, table.code)
        self.observer.table_closed(table)
        log.info("table %s closed: %s", _for_log(table), reason)

    def hide(self, table: Table) -> None:
        """Give a table that is now private a code that was never listed. Run it in a `change`."""
        old = table.code
        lines = self._feed.recent[old]
        self._remove(table)
        table.code = self.codes.unused(private=True)
        self._add(table)
        self._feed.recent[table.code] = lines
        table.chat_since = self._feed.latest
        while table.invited:
            self.uninvite(table.invited.pop(), old)
        for player in table.seating.everyone():
            self._place(player, table)
            table.tell(player, "made_private")
        log.info("table %s is now the private table %s", old, _for_log(table))

    def uninvite(self, id: int, code: str) -> None:
        self._feed.notify(self.players.by_id.get(id) or Player(id, ""), "uninvited", code)

    # Coming and going

    def join(self, player: Player, table: Table, seat: int | None, now: float) -> None:
        """Seat a player. A seat that is named must be among `table.seats_for(player)`."""
        self._enter(player, table, lambda: people.join(table, player, seat, now), now)

    def watch(self, player: Player, table: Table, now: float) -> None:
        self._enter(player, table, lambda: people.watch(table, player), now)

    def _enter(self, player: Player, table: Table, arrive: Callable[[], None], now: float) -> None:
        if self.table_of(player) is not table:
            self._leave_table(player, now)
            self._place(player, table)
            self.observer.came_to(player, table)
        if holder := table.seating.held_for(player):
            self._place(holder, None)
            self.release(holder)
            self.change(table, now, people.swap, table, holder, player, now)
        else:
            self.change(table, now, arrive)
        failed = table.code not in self.tables
        if failed and player.room == table.code:  # It failed before it knew of them.
            self._send_away(player, table, "fault")

    def leave(self, player: Player, now: float, *, set_aside: bool = False) -> None:
        """Give up a player's place at any table. A seat in mid-game can be `set_aside` instead."""
        self._leave_table(player, now, set_aside=set_aside)
        self.release(player)

    def remove(self, player: Player, reason: events.Parting, now: float) -> None:
        """Take a player from any table against their will, and tell them why."""
        if table := self.table_of(player):
            self.leave(player, now)
            self._outbox.tell(player.link, events.Left(reason))
            table.tell(player, reason)

    def _leave_table(self, player: Player, now: float, *, set_aside: bool = False) -> None:
        table = self.table_of(player)
        if table is None:
            return
        is_kept = (set_aside and table.kind.is_recorded) or table.kind.is_kept_on_leaving
        is_kept = is_kept and self.is_playing(player) and not player.is_elsewhere
        self._place(player, None)
        self.observer.leaving(player, table)
        if is_kept:
            self.change(table, now, people.swap, table, player, player.placeholder(table.code), now)
        elif table.seating.is_only_person(player):
            self.close(table, "empty")
        else:
            self.change(table, now, people.leave, table, player, now)

    def _send_away(self, player: Player, table: Table, reason: events.Parting) -> None:
        """Tell a player that a table has no place for them any more."""
        self._place(player, None)
        self._outbox.tell(player.link, events.Left(reason))
        table.tell(player, reason)
        self.release(player)

    def _place(self, player: Player, table: Table | None) -> None:
        player.room = table.code if table else LOBBY
        if not (player.is_elsewhere or player.screen):
            self.store_place(player)

    def store_place(self, player: Player) -> None:
        self._outbox.write(_PLACED, player.id, player=player.id, room=player.room)
        self._feed.note_room(player)

    def _store_name(self, player: Player) -> None:
        seen = {"player": player.id, "name": player.name, "script": player.script}
        self._outbox.write(_SEEN, player.id, key=name_key(player.name), **seen)

    def give_seat(self, table: Table, newcomer: Player, host: Player | None, now: float) -> None:
        """Give a newcomer the held seat that they claim, with its name. Run this in a `change`.

        With host=None it is the administrator who gives it. A Refusal comes before any change.
        """
        number = identities.seat_to_give(table, newcomer, host)
        holder = table.seating[number].player
        assert holder is not None
        self.observer.giving_seat(table, holder, newcomer, now)
        self._send_away(holder, table, "seat_given")
        self.players.rename(newcomer, holder.name)
        self._store_name(newcomer)
        self._outbox.tell(newcomer.link, events.You(newcomer.name, table.code))
        identities.give(table, newcomer, number, now)
        self._context.recount(newcomer.record)
        log.info("a newcomer was given the seat of %s at %s", holder.name, _for_log(table))

    def rename(self, player: Player, name: str, now: float) -> None:
        """Give a player a name, tell them which they got, and show it wherever they are."""
        self.players.rename(player, name)
        self._store_name(player)
        self._context.recount(player.record)
        self._outbox.tell(player.link, events.You(player.name, player.room or None))
        if table := self.table_of(player):
            self.change(table, now, people.rename, table, player)
        self.observer.renamed(player)

    def come_online(self, player: Player, link: Link, address: str, now: float) -> None:
        self.players.set_link(player, link)
        player.address = address
        if not player.screen:
            self._store_name(player)
        if table := self.table_of(player):
            self.change(table, now, people.come_back, table, player, now)
        self.observer.came_online(player)

    def go_offline(self, player: Player, now: float) -> None:
        """Hold a player's place for them. A script or a screen that only watches has none."""
        self.players.set_link(player, None)
        self.observer.went_offline(player, now)
        table = self.table_of(player)
        is_person = not (player.script or player.screen)
        if table and (is_person or table.seating.seat_of(player)):
            self.change(table, now, people.drop, table, player, now)
        else:
            self.leave(player, now)

    def release(self, player: Player) -> None:
        """Forget a player who is offline and holds no place, and so free their name."""
        if player.link is None and player.tournament is None and not player.room:
            self.players.remove(player)

    # Time

    def _set_alarm(self, table: Table) -> None:
        self._context.alarms.ring_by(table, clock.deadline(table), partial(self._ring, table))

    def _ring(self, table: Table, now: float) -> None:
        self.change(table, now, self._do_what_is_due, table, now, is_move=True)

    def _do_what_is_due(self, table: Table, now: float) -> None:
        """Do what is due, but at most one move, so that quick bots cannot hog the server."""
        # People go one at a time, since a game may start when one has gone.
        while table.code in self.tables and (overdue := clock.overdue(table, now)):
            self.remove(overdue[0], "absent", now)
        if table.code in self.tables and now >= table.absence.due:
            self.change(table, now, clock.let_bots_stand_in, table, now)
        if table.code not in self.tables or not clock.is_due(table, now):
            return
        if table.turn_open:
            clock.move_when_due(table, now)
        else:
            self.change(table, now, playing.deal, table, now)

    def restart_clocks(self, now: float) -> None:
        for table in list(self.tables.values()):
            self.change(table, now, clock.restart, table, now)


def _for_log(table: Table) -> str:
    return for_log(table.code, table.setup)
