"""Emptying the outbox: commit first, then announce. While it cannot commit, it is stalled."""

import logging
from math import inf

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import frame
from sixes_server.connections.connection import Connection, Wire
from sixes_server.outbox import Outbox
from sixes_server.players import Players
from sixes_server.store.journal import CannotSave, Journal

_RETRY_SECONDS = 1.0
_STALLED = "The server cannot save moves; its disk may be full. Play goes on when there is room."

log = logging.getLogger("sixes")


class Output:
    def __init__(self, outbox: Outbox, journal: Journal, players: Players) -> None:
        self._outbox, self._journal, self._players = outbox, journal, players
        self._hang_ups: list[Wire] = []
        self.stalled = False
        self.retry_at = inf

    def flush(self, now: float) -> bool:
        """False, with nothing sent, if the facts could not be stored."""
        if not self.commit(now):
            return False
        frames = self._outbox.frames
        for link, waiting in frames.items():
            link.send(waiting)
        frames.clear()
        while self._hang_ups:
            self._hang_ups.pop().close()
        return True

    def commit(self, now: float) -> bool:
        if facts := self._outbox.facts:
            try:
                self._journal.commit(facts)
            except CannotSave as fault:
                self._stall(fault, now)
                return False
            facts.clear()
        return True

    def reply(self, connection: Connection, answer: Refusal | events.Event) -> None:
        if isinstance(answer, Refusal):
            answer = events.Error(answer.code, answer.message)
        if self.stalled:  # The outbox is held up behind facts that cannot be stored.
            connection.wire.send([frame(answer)])
        else:
            self._outbox.tell(connection.wire, answer)

    def hang_up(self, connection: Connection) -> None:
        """After its last reply. Only `Connections.close` calls this."""
        if self.stalled:
            connection.wire.close()
        else:
            self._hang_ups.append(connection.wire)

    def notify(self, code: str, message: str) -> None:
        """A notice to everyone, at once."""
        notice = [frame(events.Notice(code, message))]
        for link in self._players.links():
            link.send(notice)

    def refuse_if_stalled(self) -> None:
        if self.stalled:
            raise Refusal(Code.CANNOT_SAVE, _STALLED)

    def recover(self, now: float) -> bool:
        """Try again, if it is time to. True if the stall is over."""
        if now < self.retry_at or not self.flush(now):
            return False
        self.stalled = False
        log.warning("saving again: play goes on")
        self.notify("saving_again", "The server can save again. Play goes on.")
        return True

    def _stall(self, fault: CannotSave, now: float) -> None:
        self.retry_at = now + _RETRY_SECONDS
        if not self.stalled:
            self.stalled = True
            log.error("cannot save (%s): play is paused until the disk has room", fault)
            self.notify("cannot_save", _STALLED)
