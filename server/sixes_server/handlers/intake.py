"""From a connection's bytes to its handlers: a move at once, and all else in its fair turn."""

import logging
from typing import Any

from sixes_protocol.errors import Refusal
from sixes_server.connections.connection import Connection
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.connections.request_queue import RequestQueue, Stopwatch
from sixes_server.handlers.admission import Admission
from sixes_server.handlers.router import Router, Timing
from sixes_server.store.errors import StorageError

log = logging.getLogger("sixes")


class Intake:
    def __init__(
        self,
        admission: Admission,
        router: Router,
        connections: Connections,
        output: Output,
        stopwatch: Stopwatch,
    ) -> None:
        self._admission, self._router, self._connections = admission, router, connections
        self._output = output
        self.queue = RequestQueue(self._serve, stopwatch)

    def receive(self, connection: Connection, received: bytes, now: float) -> None:
        inbox, queued = connection.inbox, bool(connection.inbox)
        try:
            inbox.extend(connection.unframer.feed(received))
        except Refusal as bad_frame:
            inbox.append(bad_frame)
        if queued or not inbox:
            return
        if self._router.timing_of(inbox[0]) is Timing.AT_ONCE:
            self._handle(connection, inbox.pop(0), now)
        if inbox:
            self.queue.add(connection)

    def _serve(self, connection: Connection, now: float) -> float:
        paced = self._router.timing_of(connection.inbox[0]) is Timing.PACED
        if paced and (wait := connection.limit.pace(now)):
            return wait
        self._handle(connection, connection.inbox.pop(0), now)
        return 0

    def _handle(
        self, connection: Connection, message: dict[str, Any] | Refusal, now: float
    ) -> None:
        connection.heard_at = now
        try:
            if isinstance(message, Refusal):
                raise message
            if player := connection.player:
                self._router.handle(connection, player, message, now)
            else:
                self._admission.greet(connection, message, now)
        except Refusal as refusal:
            self._connections.close(connection, refusal, now)
        except StorageError as error:
            log.error("cannot read: %s", error)
            if connection.player:
                self._output.reply(connection, error.failing_to_read())
            else:
                self._connections.close(connection, error.failing_to_read(), now)
        except Exception:
            log.exception("the connection from %s failed and was closed", connection.address)
            self._connections.close(connection, None, now)
