"""The game's listeners, and a task for each socket that they accept."""

import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress

import trio

from sixes_server import serving
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.net.listener import accept_forever, turn_away
from sixes_server.net.socket_wire import SocketWire

TURNED_AWAY_AT_ONCE = 16


async def serve_sockets(
    server: GameServer,
    listeners: Sequence[socket.socket],
    context: ssl.SSLContext,
    stop: trio.Event,
) -> None:
    """Serve until `stop` is set, then tell everyone and wait for them to hang up."""
    async with trio.open_nursery() as connections:
        connections.start_soon(serving.run, server, stop)

        def admit(sock: socket.socket, address: str) -> None:
            connections.start_soon(serve_socket, server, context, connections, sock, address)

        async with trio.open_nursery() as accepting:
            for listener in listeners:
                accepting.start_soon(accept_forever, listener, admit)
            await stop.wait()
            accepting.cancel_scope.cancel()


async def serve_socket(
    server: GameServer,
    context: ssl.SSLContext,
    writers: trio.Nursery,
    sock: socket.socket,
    address: str,
) -> None:
    capacity = server.capacity
    with sock, suppress(OSError):  # It may have been reset already.
        if capacity.is_flooding(address, trio.current_time()):
            turn_away(sock)
            return
        wire = SocketWire(sock, context, server.settings.unsent_bytes, writers)
        connection = Connection(wire, address)
        capacity.add(connection)
        try:
            turned_away = capacity.turned_away
            if connection in turned_away and len(turned_away) > TURNED_AWAY_AT_ONCE:
                turn_away(sock)
            else:
                await serving.serve_connection(server, connection)
                await wire.aclose()
        finally:
            capacity.remove(connection)
