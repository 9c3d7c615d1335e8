"""Every table and player of one server: routes requests, and wakes tables when they are due."""

import heapq
import logging
from collections import Counter
from collections.abc import Callable
from math import inf
from typing import Any

from sixes_protocol import events, requests
from sixes_protocol.errors import Code
from sixes_protocol.events import Event
from sixes_protocol.text import clean, plain_code
from sixes_server.bots.advice import hint
from sixes_server.lobby import lesson
from sixes_server.lobby.allowance import Guesses
from sixes_server.lobby.house import House
from sixes_server.lobby.outbox import Link
from sixes_server.lobby.players import Player, Players
from sixes_server.lobby.table import Table
from sixes_server.store import facts

PUBLIC_CODE, PRIVATE_CODE = 4, 6

log = logging.getLogger("sixes")


class Lobby:
    def __init__(self, house: House) -> None:
        self.house, self.outbox = house, house.outbox
        self.players = Players(house.settings)
        self.tables: dict[str, Table] = {}
        self.tables_from: Counter[str] = Counter()
        self.code_guesses = Guesses(house.settings.guess_rate, house.settings.guess_burst)
        self._alarms: list[tuple[float, str]] = []

    def restore(self, saved_tables: list[facts.LiveTable], now: float) -> None:
        for saved in saved_tables:
            table = self._open(saved.table.code, saved.table.setup)
            for seat in saved.table.seats:
                if seat and seat.player:
                    self.players.add(seat.player, seat.name)
            table.restore(saved, self.players.by_id, now)
            self._set_alarm(table)

    def find(self, code: str) -> Table | None:
        return self.tables.get(plain_code(code))

    # Connections

    def connect(
        self, link: Link, address: str, player: Player, greeting: Event, now: float
    ) -> None:
        """Give the player to this link, taking them from any other."""
        self.hang_up(player, Code.REPLACED, "This player has connected from somewhere else.")
        player.link, player.address = link, address
        self.outbox.facts.append(facts.PlayerSeen(player.id, player.name))
        self.outbox.tell(link, greeting)
        if table := player.table:
            self.at(table, table.come_back, player, now)

    def hang_up(self, player: Player, code: Code, why: str) -> None:
        if player.link:
            self.outbox.tell(player.link, events.Error(code, why))
            self.outbox.goodbyes.append(player.link)

    def depart(self, player: Player, now: float) -> None:
        player.link = None
        if table := player.table:
            self.at(table, table.drop, player, now)
        self.players.release(player)

    # Requests, once `refusals` has passed them

    def move(self, player: Player, move: requests.Play | requests.Pass, now: float) -> None:
        assert player.table is not None
        card = move.card if isinstance(move, requests.Play) else None
        self.at(player.table, player.table.play, card, now)

    def grant(self, player: Player, request: requests.Request, now: float) -> None:
        match request:
            case requests.List():
                self.outbox.tell(player.link, self._list(request.after.upper()))
            case requests.Create():
                self._create(player, request, now, taught=False)
            case requests.Lesson():
                self._create(player, lesson.TABLE, now, taught=True)
            case requests.Join() | requests.Watch():
                self._enter(player, request, now)
            case requests.Leave():
                self.unseat(player, now)
                self.outbox.tell(player.link, events.Left())
            case requests.Ping():
                self.outbox.tell(player.link, events.Pong())
            case _ if player.table:
                self.at(player.table, self._grant_at, player.table, player, request, now)

    def _grant_at(
        self, table: Table, player: Player, request: requests.Request, now: float
    ) -> None:
        match request:
            case requests.AddBot():
                table.add_bot(request.level, now)
            case requests.RemoveBot():
                table.remove_bot(request.seat, now)
            case requests.Kick():
                if other := table.seating.called(request.name):
                    table.kicked.add(other.id)
                    self.unseat(other, now)
                    self.outbox.tell(other.link, events.Left("kicked"))
            case requests.Contribute():
                table.contribute(player, request.contribution)
            case requests.Hint():
                self.outbox.tell(player.link, hint(table.turn, table.game.view(table.game.seat)))
            case requests.Start():
                table.start(now)
            case requests.Pause():
                table.take_break(now)
            case requests.Resume():
                table.resume(now)
            case requests.Away():
                table.set_away(player, request.away, now)
            case requests.Sync():
                table.herald.update(now, player)
            case requests.Chat():
                table.say(player, clean(request.text))

    def _list(self, after: str) -> events.Tables:
        public = (code for code, table in self.tables.items() if not table.setup.private)
        codes = heapq.nsmallest(events.TABLES_A_PAGE + 1, (each for each in public if each > after))
        page = [self.tables[code].herald.listing() for code in codes[: events.TABLES_A_PAGE]]
        online = sum(player.link is not None for player in self.players.by_id.values())
        return events.Tables(page, len(codes) > len(page), online)

    def _create(self, player: Player, wish: requests.Create, now: float, taught: bool) -> None:
        self.unseat(player, now)
        while (
            code := self.house.code(PRIVATE_CODE if wish.private else PUBLIC_CODE)
        ) in self.tables:
            pass
        setup = facts.Setup(
            wish.rules,
            wish.private,
            wish.turn_seconds,
            wish.pace,
            wish.bots,
            wish.hints,
            taught,
            player.address,
        )
        table = self._open(code, setup)
        log.info("%s opened table %s", player.name, _for_log(table))
        self.at(table, table.join, player, None, now)
        if taught:
            self.at(table, table.start, now)

    def _enter(self, player: Player, request: requests.Join | requests.Watch, now: float) -> None:
        table = self.find(request.table)
        assert table is not None
        if player.table is not table:
            self.unseat(player, now)
        if isinstance(request, requests.Join):
            self.at(table, table.join, player, request.seat, now)
        else:
            self.at(table, table.watch, player, now)

    def unseat(self, player: Player, now: float) -> None:
        if table := player.table:
            self.at(table, table.remove, player, now)
            if not table.seating.people():
                self.close(table, "empty")
        self.players.release(player)

    # Tables

    def at(self, table: Table, action: Callable[..., object], *arguments: Any) -> None:
        """Run a table's code. A fault in it ends that table and no other."""
        try:
            action(*arguments)
            self._set_alarm(table)
        except Exception:
            log.exception("table %s failed and was closed", _for_log(table))
            self.close(table, "fault")

    def _open(self, code: str, setup: facts.Setup) -> Table:
        table = self.tables[code] = Table(self.house, code, setup)
        self.tables_from[setup.origin] += 1
        return table

    def close(self, table: Table, reason: str) -> None:
        if self.tables.pop(table.code, None) is None:
            return
        self.tables_from[table.setup.origin] -= 1
        if not self.tables_from[table.setup.origin]:
            del self.tables_from[table.setup.origin]
        self.outbox.facts.append(facts.TableClosed(table.code))
        if table.match and not table.match.result:
            self.outbox.facts.append(facts.GameEnded(table.match.id, None))
        for player, _ in table.seating.audience():
            player.table = None
            self.outbox.tell(player.link, events.Left(reason))
            self.players.release(player)
        log.info("table %s closed: %s", _for_log(table), reason)

    # Time

    @property
    def deadline(self) -> float:
        return self._alarms[0][0] if self._alarms else inf

    def wake(self, now: float) -> None:
        due = []
        while self._alarms and self._alarms[0][0] <= now:
            alarm, code = heapq.heappop(self._alarms)
            if (table := self.tables.get(code)) and table.alarm == alarm:
                table.alarm = inf
                due.append(table)
        for table in due:
            self.at(table, self._wake, table, now)

    def _wake(self, table: Table, now: float) -> None:
        for player in table.overdue(now):
            self.unseat(player, now)
        if table.expired(now):
            self.close(table, "expired")
        if table.code in self.tables:
            table.wake(now)

    def _set_alarm(self, table: Table) -> None:
        """A later deadline keeps its earlier alarm, so most moves leave the heap alone."""
        deadline = table.deadline()
        if deadline < table.alarm:
            table.alarm = deadline
            heapq.heappush(self._alarms, (deadline, table.code))
            if len(self._alarms) > 4 * len(self.tables) + 64:  # mostly superseded ones
                tables = self.tables.values()
                self._alarms = sorted((each.alarm, each.code) for each in tables)


def _for_log(table: Table) -> str:
    """A private table's code is its key."""
    return f"{table.code[:2]}****" if table.setup.private else table.code
