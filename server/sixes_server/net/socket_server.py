"""The game server on trio: read what has arrived, then commit and send, all at once.

This owns every socket from `admit` on. However a connection ends, it ends in `_end`.
"""

import logging
import socket
import ssl
from collections.abc import Sequence
from functools import partial
from math import inf

import trio

from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.net import poller
from sixes_server.net.listener import accept_forever, turn_away
from sixes_server.net.socket_wire import SocketWire

TURNED_AWAY_AT_ONCE = 16

log = logging.getLogger("sixes")


class SocketServer:
    def __init__(self, server: GameServer, context: ssl.SSLContext) -> None:
        self._server = server
        self._context = context
        self._alarm = trio.CancelScope(deadline=-inf)
        self._open: dict[SocketWire, Connection] = {}
        self._unread: set[SocketWire] = set()  # These are not read until their inboxes are empty.
        self._all_gone = trio.Event()

    async def run(self, listeners: Sequence[socket.socket], stop: trio.Event) -> None:
        """Serve until `stop` is set, then tell everyone and wait for them to hang up."""
        try:
            async with trio.open_nursery() as self._wires:
                self._poller = poller.BEST(self._wires, self._step)
                async with trio.open_nursery() as nursery:
                    for listener in listeners:
                        nursery.start_soon(accept_forever, listener, self.admit)
                    nursery.start_soon(self._keep_time)
                    await stop.wait()
                    nursery.cancel_scope.cancel()
                self._server.stop(trio.current_time())
                if self._open:
                    self._all_gone = trio.Event()
                    await self._all_gone.wait()
                self._wires.cancel_scope.cancel()
        finally:
            for wire in self._open:
                wire.release()

    def admit(self, sock: socket.socket, address: str) -> None:
        server = self._server
        now = trio.current_time()
        if server.capacity.is_flooding(address, now):
            turn_away(sock)
            return
        wire = SocketWire(sock, self._context, self._wires, server.settings.unsent_bytes, self._end)
        connection = server.connect(wire, address, now)
        turned_away = server.capacity.turned_away
        if connection in turned_away and len(turned_away) > TURNED_AWAY_AT_ONCE:
            server.disconnect(connection, now)
            turn_away(sock)
        else:
            self._open[wire] = connection
            self._watch(wire)
            self.step_soon()

    def step_soon(self) -> None:
        self._alarm.cancel()

    def _watch(self, wire: SocketWire) -> None:
        self._poller.watch(wire.socket, partial(self._read, wire, self._open[wire]))

    def _read(self, wire: SocketWire, connection: Connection) -> None:
        if connection.inbox:  # The system's buffer fills, and then TCP slows the sender down.
            self._poller.forget(wire.socket)
            self._unread.add(wire)
            return
        try:
            if (received := wire.receive()) is not None:
                self._server.receive(connection, received, trio.current_time())
                return
        except Exception:
            log.exception("the connection from %s failed and was closed", connection.address)
        self._end(wire)

    def _end(self, wire: SocketWire) -> None:
        if connection := self._open.pop(wire, None):
            if wire in self._unread:
                self._unread.remove(wire)
            else:
                self._poller.forget(wire.socket)
            wire.release()
            self._server.disconnect(connection, trio.current_time())
            self.step_soon()
            if not self._open:
                self._all_gone.set()

    def _step(self) -> None:
        self._server.step(trio.current_time())
        if self._unread:
            for wire in [each for each in self._unread if not self._open[each].inbox]:
                self._unread.remove(wire)
                self._watch(wire)
        if (deadline := self._server.deadline) < self._alarm.deadline:
            self._alarm.deadline = deadline

    async def _keep_time(self) -> None:
        """Step the server whenever something is due.

        One cancel scope serves for long, since making one for each move would cost as much as the
        move.
        """
        while True:
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            self._poller.read_now()  # A move that came during one slice goes before the next.
            self._step()
