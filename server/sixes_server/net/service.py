"""The switchboard on trio: a task that reads each socket, and one that commits and sends."""

import logging
import socket
import ssl
from collections.abc import Sequence

import trio

from sixes_server.net.connection import Connection
from sixes_server.net.listener import accept_forever, turn_away
from sixes_server.net.switchboard import Switchboard
from sixes_server.net.wire import SocketWire

TURNED_AWAY_AT_ONCE = 16

log = logging.getLogger("sixes")


class Service:
    def __init__(self, board: Switchboard, context: ssl.SSLContext) -> None:
        self.board, self._context = board, context
        self._stirred = True
        self._rest = trio.lowlevel.ParkingLot()
        self._alarm = trio.CancelScope()

    async def run(self, listeners: Sequence[socket.socket], stop: trio.Event) -> None:
        """Serve until `stop` is set, then tell everyone and wait for them to hang up."""
        async with trio.open_nursery() as self._wires, trio.open_nursery() as nursery:
            for listener in listeners:
                nursery.start_soon(accept_forever, listener, self.admit)
            nursery.start_soon(self._step_forever)
            nursery.start_soon(self._keep_time)
            await stop.wait()
            nursery.cancel_scope.cancel()
            self.board.stop(trio.current_time())

    def admit(self, sock: socket.socket, address: str) -> None:
        gate = self.board.gate
        wire = SocketWire(sock, self._context, self._wires, self.board.settings.unsent_bytes)
        connection = self.board.connect(wire, address, trio.current_time())
        if connection in gate.turned_away and len(gate.turned_away) > TURNED_AWAY_AT_ONCE:
            gate.leave(connection)
            turn_away(sock)
        else:
            self._wires.start_soon(self._read, wire, connection)
            self.stir()

    def stir(self) -> None:
        """Have the switchboard stepped, once for all that arrived together."""
        self._stirred = True
        if self._rest:
            self._rest.unpark_all()

    async def _read(self, wire: SocketWire, connection: Connection) -> None:
        try:
            with wire.scope:
                while (received := await wire.receive()) is not None:
                    connection.receive(received, trio.current_time())
                    self.stir()
                # A client may stop sending and still want its answers.
                self.board.step(trio.current_time())
        except Exception:
            log.exception("the connection from %s failed and was closed", connection.address)
        finally:
            wire.release()
            self.board.disconnect(connection, trio.current_time())
            self.stir()

    async def _step_forever(self) -> None:
        while True:
            if self._stirred:
                await trio.lowlevel.checkpoint()
            else:
                await self._rest.park()
            self._stirred = False
            self.board.step(trio.current_time())
            if self.board.deadline < self._alarm.deadline:
                self._alarm.deadline = self.board.deadline

    async def _keep_time(self) -> None:
        """One long-lived scope, since making one for each move would cost as much as the move."""
        while True:
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            self.stir()
