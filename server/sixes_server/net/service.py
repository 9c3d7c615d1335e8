"""The switchboard on trio: read what has arrived, then commit and send, all at once."""

import logging
import socket
import ssl
from collections.abc import Sequence
from functools import partial
from math import inf

import trio

from sixes_server.net import poller
from sixes_server.net.connection import Connection
from sixes_server.net.listener import accept_forever, turn_away
from sixes_server.net.switchboard import Switchboard
from sixes_server.net.wire import SocketWire

TURNED_AWAY_AT_ONCE = 16

log = logging.getLogger("sixes")


class Service:
    def __init__(self, board: Switchboard, context: ssl.SSLContext) -> None:
        self.board, self._context = board, context
        self._alarm = trio.CancelScope(deadline=-inf)
        self._open: dict[SocketWire, Connection] = {}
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
                self.board.stop(trio.current_time())
                if self._open:
                    self._all_gone = trio.Event()
                    await self._all_gone.wait()
                self._wires.cancel_scope.cancel()
        finally:
            for wire in self._open:
                wire.release()

    def admit(self, sock: socket.socket, address: str) -> None:
        gate, limit = self.board.gate, self.board.settings.unsent_bytes
        wire = SocketWire(sock, self._context, self._wires, limit, self._end)
        connection = self.board.connect(wire, address, trio.current_time())
        if connection in gate.turned_away and len(gate.turned_away) > TURNED_AWAY_AT_ONCE:
            gate.leave(connection)
            turn_away(sock)
        else:
            self._open[wire] = connection
            self._poller.watch(sock, partial(self._read, wire, connection))
            self.stir()

    def stir(self) -> None:
        """Have the switchboard stepped soon."""
        self._alarm.cancel()

    def _read(self, wire: SocketWire, connection: Connection) -> None:
        try:
            if (received := wire.receive()) is not None:
                connection.receive(received, trio.current_time())
                return
        except Exception:
            log.exception("the connection from %s failed and was closed", connection.address)
        self._end(wire)

    def _end(self, wire: SocketWire) -> None:
        if connection := self._open.pop(wire, None):
            self._poller.forget(wire.socket)
            wire.release()
            self.board.disconnect(connection, trio.current_time())
            self.stir()
            if not self._open:
                self._all_gone.set()

    def _step(self) -> None:
        self.board.step(trio.current_time())
        if (deadline := self.board.deadline) < self._alarm.deadline:
            self._alarm.deadline = deadline

    async def _keep_time(self) -> None:
        """One long-lived scope, since making one for each move would cost as much as the move."""
        while True:
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            self._step()
