"""From a connection's bytes to its handlers: a move at once, and all else in its fair turn."""

import logging
from collections.abc import Callable
from typing import Any

import msgspec

from sixes_protocol.errors import Refusal
from sixes_protocol.requests import Request
from sixes_server.connections.connection import Connection, LongAnswer
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.connections.request_limit import RequestLimit
from sixes_server.connections.request_queue import RequestQueue, Stopwatch
from sixes_server.handlers.admission import Admission
from sixes_server.handlers.router import Router, Timing
from sixes_server.store.storage_errors import StorageError

log = logging.getLogger("sixes")


class Intake:
    def __init__(
        self,
        admission: Admission,
        router: Router,
        connections: Connections,
        output: Output,
        limit: RequestLimit,
        stopwatch: Stopwatch,
        after: Callable[[float], None],
    ) -> None:
        """`after` finishes what a request has set going, before the next one is looked at."""
        self._admission = admission
        self._router = router
        self._connections = connections
        self._output = output
        self._after = after
        self._limit = limit
        self._at_once = router.types_with(Timing.AT_ONCE)
        self._paced = router.types_with(Timing.PACED)
        self.queue = RequestQueue(self._serve, stopwatch)

    def receive(self, connection: Connection, received: bytes, now: float) -> None:
        inbox = connection.inbox
        queued = bool(inbox)
        first = not inbox
        try:
            for fields in connection.unframer.feed(received):
                if first and fields.get("type") in self._at_once:
                    self._handle(connection, fields, now)
                elif not connection.closed:
                    inbox.append(fields)
                first = False
        except Refusal as bad_frame:
            inbox.append(bad_frame)
        if inbox and not queued:
            self.queue.add(connection)

    def _serve(self, connection: Connection, now: float) -> float:
        message = connection.inbox[0]
        if isinstance(message, Refusal):
            connection.inbox.clear()
            self._connections.close(connection, message, now)
            return 0
        is_long = isinstance(message, LongAnswer) or message.get("type") in self._paced
        if is_long and (wait := self._limit.pace(connection.payer, now)):
            return wait
        del connection.inbox[0]
        self._handle(connection, message, now)
        return 0

    def _go_on_with(self, answer: LongAnswer, connection: Connection) -> None:
        try:
            next(answer.slices)
        except StopIteration as finished:
            if isinstance(finished.value, Request):  # Anything may have changed meanwhile.
                connection.inbox.insert(0, msgspec.to_builtins(finished.value))
            else:
                self._output.reply(connection, finished.value)
        else:
            connection.inbox.insert(0, answer)

    def _handle(
        self, connection: Connection, message: dict[str, Any] | LongAnswer, now: float
    ) -> None:
        connection.heard_at = now
        first = len(self._output.frames_for(connection))
        if not isinstance(message, LongAnswer):
            connection.request_id = message.get("id")
        try:
            if isinstance(message, LongAnswer):
                self._go_on_with(message, connection)
            elif player := connection.player:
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
        self._after(now)
        if type(connection.request_id) is int:
            last = not isinstance(message, LongAnswer) and message.get("type") == "say"
            self._output.mark_answer(connection, first, connection.request_id, last=last)
