"""Pinging connections that are quiet, and giving up on those that stay so."""

from math import inf

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_server.connections.connection import Connection
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.settings import Settings

_CHECKED_AT_ONCE = 250


class Heartbeat:
    def __init__(self, settings: Settings, connections: Connections, output: Output) -> None:
        self._settings = settings
        self._connections = connections
        self._output = output
        self._period = min(1.0, settings.ping_seconds / 4, settings.hello_seconds / 4)
        self._unchecked: list[Connection] = []
        self.due = inf  # A server with no connections sleeps.

    def start(self, now: float) -> None:
        self.due = min(self.due, now + self._period)

    def beat(self, now: float) -> None:
        """Check everyone once a period, but a crowd in batches, so that no move waits long."""
        waiting = self._unchecked or self._connections.all()
        batch = waiting[:_CHECKED_AT_ONCE]
        self._unchecked = waiting[_CHECKED_AT_ONCE:]
        for connection in batch:
            if not (connection.closed or connection.inbox):  # Waiting for us is not silence.
                self._check(connection, now)
        # Those who left since the sweep began are still in it, so it can outnumber the rest.
        crowd = max(len(self._connections), len(waiting))
        self.due = now + self._period * len(batch) / crowd if crowd else inf

    def _check(self, connection: Connection, now: float) -> None:
        settings = self._settings
        silence = now - connection.heard_at
        if connection.player is None:
            if silence >= settings.hello_seconds:
                limit = f"The limit for saying `hello` is {settings.hello_seconds:g} s."
                self._connections.close(connection, Refusal(Code.TOO_SLOW, limit), now)
        elif silence >= settings.dead_seconds:
            limit = f"The limit for silence is {settings.dead_seconds:g} s."
            self._connections.close(connection, Refusal(Code.TOO_SLOW, limit), now)
        elif min(silence, now - connection.pinged_at) >= settings.ping_seconds:
            connection.pinged_at = now
            self._output.reply(connection, events.Ping())
