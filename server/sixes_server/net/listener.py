"""Listening sockets, and a task for each socket that they accept."""

import errno
import logging
import socket
import ssl
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

import trio

from sixes_protocol import events
from sixes_protocol.errors import Code
from sixes_protocol.framing import frame
from sixes_protocol.ip_addresses import plain_address
from sixes_server import serving
from sixes_server.command_errors import CommandError
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.net.socket_wire import SocketWire

_BACKLOG = 4096
_FULL = events.Error(Code.SERVER_FULL, "This server is at its limit of connections.")

log = logging.getLogger("sixes")
TURNED_AWAY_AT_ONCE = 16


def listen(host: str, port: int) -> list[socket.socket]:
    """Listen on one port, at every address of `host`.

    With no host, that is every interface. Raises CommandError.
    """
    try:
        return _listen(host, port)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"{host!r} is not an address or a known name. Check --host.") from None
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            taken = f"Port {port} is taken. Choose another with --port."
            raise CommandError(taken, "port_taken") from None
        cause = str(fault.strerror).partition(" (while")[0]  # What follows repeats the address.
        where = f"{host or 'this machine'}, port {port}"
        raise CommandError(f"Cannot listen on {where}: {cause}. Check --host and --port.") from None


def _listen(host: str, port: int) -> list[socket.socket]:
    if host in ("", "::") and socket.has_dualstack_ipv6():
        both = socket.create_server(
            ("", port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True
        )
        return [both]
    found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, type=socket.SOCK_STREAM)
    listeners = []
    with ExitStack() as undo:
        for family, (address, _, *scope) in dict.fromkeys((each[0], each[4]) for each in found):
            try:
                sock = socket.create_server(
                    (address, port, *scope), family=family, backlog=_BACKLOG
                )
            except OSError as fault:
                # `localhost` may name an IPv6 address on a machine that has none.
                if fault.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT) and len(found) > 1:
                    continue
                raise
            listeners.append(undo.enter_context(sock))
            port = sock.getsockname()[1]
        if not listeners:
            raise OSError(errno.EADDRNOTAVAIL, "it is no address of this machine")
        undo.pop_all()
    return listeners


async def accept_forever(
    listener: socket.socket, admit: Callable[[socket.socket, str], None]
) -> None:
    listener.setblocking(False)
    # A spare descriptor lets us accept and refuse a connection after EMFILE.
    spare = socket.socket()
    try:
        while True:
            await trio.lowlevel.wait_readable(listener)
            try:
                sock, peer = listener.accept()
            except (BlockingIOError, ConnectionError):
                continue
            except OSError as fault:
                log.warning("refused a connection: %s", fault.strerror)
                spare.close()
                with suppress(OSError):
                    turn_away(listener.accept()[0])
                with suppress(OSError):
                    spare = socket.socket()
                await trio.sleep(0.05)
                continue
            if peer:
                admit(sock, plain_address(peer[0]))
            else:  # On macOS and under Wine, one that was reset while it waited has no address.
                sock.close()
    finally:
        spare.close()


def turn_away(sock: socket.socket) -> None:
    with sock, suppress(OSError):
        sock.setblocking(False)
        sock.send(frame(_FULL))
        sock.recv(65536)  # Closing on unread input would reset the answer away.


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
