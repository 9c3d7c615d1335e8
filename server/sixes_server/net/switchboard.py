"""The whole server but for its sockets and its clock: commit first, then announce."""

import logging
from itertools import count
from math import inf
from random import Random

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import frame
from sixes_server.lobby.house import House
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.outbox import Outbox
from sixes_server.lobby.players import Player
from sixes_server.net.clerk import Clerk
from sixes_server.net.connection import Connection, Wire
from sixes_server.net.gate import Gate
from sixes_server.settings import DAY, Settings
from sixes_server.store.journal import CannotSave, Journal

_RETRY_SECONDS = 1.0
_PRUNE_SECONDS = 3600.0
_PULSES_AT_ONCE = 1000
_STALLED = "The server cannot save moves; its disk may be full. Play goes on when there is room."

log = logging.getLogger("sixes")


class Switchboard:
    def __init__(self, settings: Settings, journal: Journal, chance: Random, now: float) -> None:
        self.settings, self.journal = settings, journal
        self.outbox = Outbox(settings.event_bytes)
        whim = Random(chance.getrandbits(128))
        self.lobby = Lobby(House(settings, self.outbox, chance, whim, count(journal.last_id() + 1)))
        self.lobby.restore(journal.live_tables(), now)
        self.clerk = Clerk(self)
        self.gate = Gate(self)
        self.stalled = self._stopped = False
        self._retry_at = self._pulse_at = inf
        self._pulse_seconds = min(1.0, settings.ping_seconds / 4, settings.hello_seconds / 4)
        self._unchecked: list[Connection] = []
        self._prune_at = now + 60

    def connect(self, wire: Wire, address: str, now: float) -> Connection:
        connection = Connection(self, wire, address, now)
        self.gate.enter(connection)
        self._pulse_at = min(self._pulse_at, now + self._pulse_seconds)
        return connection

    def disconnect(self, connection: Connection, now: float) -> None:
        connection.lose(now)
        self.gate.leave(connection)

    def depart(self, player: Player, now: float) -> None:
        log.info("%s disconnected", player.name)
        self.lobby.depart(player, now)

    @property
    def deadline(self) -> float:
        if self.stalled:
            return min(self._pulse_at, self._retry_at)
        return min(self._pulse_at, self._prune_at, self.lobby.deadline)

    def step(self, now: float) -> None:
        """Do what is due, save what has happened, and only then tell anyone."""
        if self._stopped:
            return
        if now >= self._pulse_at:
            self._check_pulses(now)
        if self.stalled:
            if now < self._retry_at or not self._flush(now):
                return
            self._recover(now)
        self.lobby.wake(now)
        if self._flush(now) and now >= self._prune_at:
            self._prune(now)

    def refuse_if_stalled(self) -> None:
        if self.stalled:
            raise Refusal(Code.CANNOT_SAVE, _STALLED)

    def stop(self, now: float) -> None:
        self._flush(now)
        self._stopped = True
        self.notify(
            "stopping", "The server is stopping. Games are saved, and go on when it is back."
        )
        for connection in [*self.gate.inside, *self.gate.turned_away]:
            connection.hang_up()

    def notify(self, code: str, message: str) -> None:
        notice = [frame(events.Notice(code, message))]
        for player in self.lobby.players.by_id.values():
            if player.link:
                player.link.deliver(notice)

    def save(self, now: float) -> bool:
        if facts := self.outbox.facts:
            try:
                self.journal.commit(facts)
            except CannotSave as fault:
                self._stall(fault, now)
                return False
            facts.clear()
        return True

    def _flush(self, now: float) -> bool:
        if not self.save(now):
            return False
        outbox = self.outbox
        for link, frames in outbox.frames.items():
            link.deliver(frames)
        outbox.frames.clear()
        while outbox.goodbyes:
            outbox.goodbyes.pop().hang_up()
        return True

    def _stall(self, fault: CannotSave, now: float) -> None:
        self._retry_at = now + _RETRY_SECONDS
        if not self.stalled:
            self.stalled = True
            log.error("cannot save (%s): play is paused until the disk has room", fault)
            self.notify("cannot_save", _STALLED)

    def _recover(self, now: float) -> None:
        self.stalled = False
        log.warning("saving again: play goes on")
        self.notify("saving_again", "The server can save again. Play goes on.")
        for table in list(self.lobby.tables.values()):
            self.lobby.at(table, table.restart_clocks, now)

    def _check_pulses(self, now: float) -> None:
        """Everyone once in `_pulse_seconds`, but a crowd in batches, so that no move waits long."""
        gate = self.gate
        due = self._unchecked or [*gate.inside, *gate.turned_away]
        batch, self._unchecked = due[:_PULSES_AT_ONCE], due[_PULSES_AT_ONCE:]
        for connection in batch:
            connection.check_pulse(now)
        # Those who left since the sweep began are still due, so it can outnumber the gate.
        crowd = max(len(gate.inside) + len(gate.turned_away), len(due))
        self._pulse_at = now + self._pulse_seconds * len(batch) / crowd if crowd else inf

    def _prune(self, now: float) -> None:
        settings = self.settings
        try:
            more = self.journal.prune(
                settings.keep_games_days * DAY, settings.keep_players_days * DAY
            )
        except CannotSave as fault:
            log.warning("cannot remove old games: %s", fault)
            more = False
        self._prune_at = now + (_RETRY_SECONDS if more else _PRUNE_SECONDS)
