"""Emptying the outbox: commit first, then announce. While it cannot commit, it is stalled."""

import logging
from math import inf

from sixes_protocol import events
from sixes_protocol.errors import Refusal
from sixes_protocol.framing import fields_of, frame, with_fields
from sixes_server.command_errors import EVERY_TIME
from sixes_server.connections import bad_facts
from sixes_server.connections.connection import Connection, Wire
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.store.journal import BadFact, Journal
from sixes_server.store.storage_errors import StorageError

_RETRY_SECONDS = 1.0

log = logging.getLogger("sixes")


class Output:
    def __init__(self, outbox: Outbox, journal: Journal, lobby: Lobby) -> None:
        self._outbox = outbox
        self._journal = journal
        self._lobby = lobby
        self._hang_ups: list[Wire] = []
        self._obstacle: StorageError | None = None
        self.stalled = False
        self.retry_at = inf

    def flush(self, now: float) -> bool:
        """Commit, and then send.

        Return False, with nothing sent, if the facts could not be stored.
        """
        if not self.commit(now):
            return False
        frames = self._outbox.frames
        for link, waiting in frames.items():
            link.send(waiting)
        frames.clear()
        self._outbox.askers.clear()
        while self._hang_ups:
            self._hang_ups.pop().close()
        return True

    def commit(self, now: float) -> bool:
        facts = self._outbox.facts
        try:
            while facts:
                try:
                    self._journal.commit(facts)
                    facts.clear()
                except BadFact as bad:
                    bad_facts.discard(bad, self._outbox, self._journal, self._lobby)
        except StorageError as error:
            self._stall(error, now)
            return False
        return True

    def frames_for(self, connection: Connection) -> list[bytes]:
        return self._outbox.frames.get(connection.wire, [])

    def mark_answer(self, connection: Connection, first: int, id: int, *, last: bool) -> None:
        """Repeat a request's `id` in its answer, among the frames from `first` on."""
        frames = self.frames_for(connection)
        new = [n for n in range(first, len(frames)) if fields_of(frames[n])["type"] != "news"]
        for number in new[-1:] if last else new[:1]:
            frames[number] = with_fields(frames[number], re=id)

    def note_asker(self, connection: Connection) -> None:
        """Note who is asking, so that they are told if something about them cannot be stored."""
        if connection.player:
            self._outbox.askers[connection.player.id] = connection.wire

    def reply(self, connection: Connection, answer: Refusal | events.Event) -> None:
        if isinstance(answer, Refusal):
            answer = events.Error(answer.code, answer.message, answer.cause)
        if self.stalled:  # The outbox is held up behind facts that cannot be stored.
            connection.wire.send([frame(answer)])
        else:
            self._outbox.tell(connection.wire, answer)

    def hang_up(self, connection: Connection) -> None:
        """Close a wire once its last reply has gone. Only `Connections.close` calls this."""
        if self.stalled:
            connection.wire.close()
        else:
            self._hang_ups.append(connection.wire)

    def notify(self, code: str, message: str, cause: str | None = None) -> None:
        """Send a notice to everyone, at once."""
        notice = [frame(events.Notice(code, message, cause))]
        players = self._lobby.players
        for link in [*players.links(), *(each.link for each in players.screens if each.link)]:
            link.send(notice)

    def announce(self, news: events.News) -> None:
        """Tell everyone the owner's words: as news if their client takes that, or as a notice."""
        notice = events.Notice(news.code, news.text or "")
        players = self._lobby.players
        for player in [*players.by_id.values(), *players.screens]:
            if player.link and self.stalled:  # It cannot wait until it has been stored.
                player.link.send([frame(notice)])
            else:
                self._outbox.tell(player.link, news if player.catches_up else notice)

    def refuse_if_stalled(self) -> None:
        if self._obstacle:
            raise self._obstacle.refusing_to_save()

    def recover(self, now: float) -> bool:
        """Try again, if it is time to. True if the stall is over."""
        if now < self.retry_at or not self.flush(now):
            return False
        self.stalled = False
        self._obstacle = None
        log.warning("saving again: play goes on", extra=EVERY_TIME)
        self.notify("saving_again", "The server can save again. Play goes on.")
        return True

    def _stall(self, error: StorageError, now: float) -> None:
        self.retry_at = now + _RETRY_SECONDS
        if self._obstacle is None or self._obstacle.cause != error.cause:
            self.stalled = True
            self._obstacle = error
            log.error("cannot save, so play is paused: %s", error)
            self.notify("cannot_save", error.refusing_to_save().message, error.cause)
