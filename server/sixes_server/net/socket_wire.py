"""One socket, plain or TLS, that never makes the server wait for it.

Sending tries the socket at once, and starts a task only for what would block. docs/performance.md
has what that saves over trio's streams, which need a writer task for each connection.
"""

import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

import trio

from sixes_server.net.tls import Tls

_READ_BYTES = 4096  # A connection's inbox holds at most this and one TLS record.
_LINGER_SECONDS = 1.0
_TLS_HANDSHAKE = 0x16


class SocketWire:
    __slots__ = (
        "_closing", "_context", "_largest", "_limit", "_nursery", "_on_end", "_tls", "_unsent",
        "encrypted", "socket",
    )  # fmt: skip

    def __init__(
        self,
        sock: socket.socket,
        context: ssl.SSLContext,
        nursery: trio.Nursery,
        limit: int,
        on_end: Callable[["SocketWire"], None],
    ) -> None:
        self._on_end = on_end  # It is called when there is no point in reading on.
        self.socket = sock
        self._nursery = nursery
        self._limit = limit
        # It is kept until the first byte shows whether this is TLS.
        self._context: ssl.SSLContext | None = context
        self._tls: Tls | None = None
        self._unsent: bytearray | None = None
        self._largest = 0
        self._closing = False
        self.encrypted = False

    def receive(self) -> bytes | None:
        """Return what has arrived, or None at the end.

        It is empty if only TLS's own records came.
        """
        try:
            received = self.socket.recv(_READ_BYTES)
            if not received:
                return None
            if self._context:
                self.encrypted = received[0] == _TLS_HANDSHAKE
                self._tls = Tls(self._context) if self.encrypted else None
                self._context = None
            if self._tls and not self._closing:
                received = self._tls.decrypt(received)
                self._write(self._tls.encrypt(b""))
        except BlockingIOError:
            return b""
        except OSError:
            return None
        return received

    def send(self, frames: list[bytes]) -> None:
        if self._closing:
            return
        outgoing = b"".join(frames)
        try:
            self._write(self._tls.encrypt(outgoing) if self._tls else outgoing)
        except OSError:
            self._abort()
        if self._unsent is not None:
            self._largest = max(self._largest, *map(len, frames))
            if len(self._unsent) > self._limit + self._largest:
                self._abort()

    def close(self) -> None:
        """End soon, but read on for a moment: unread input would reset our last words away."""
        if not self._closing:
            self._closing = True
            if self._tls:
                with suppress(OSError):
                    self._write(self._tls.close_notify())
            self._nursery.start_soon(self._end_in, _LINGER_SECONDS)
            if self._unsent is None:
                self._finish_sending()

    def release(self) -> None:
        """Close the socket. Its owner calls this, when `on_end` asks them to."""
        if self._tls and not self._closing and self._unsent is None:
            with suppress(OSError):  # This answers the other side's.
                self.socket.send(self._tls.close_notify())
        self._closing = True
        trio.lowlevel.notify_closing(self.socket)
        self.socket.close()

    def _write(self, outgoing: bytes) -> None:
        if self._unsent is not None:
            self._unsent += outgoing
        elif outgoing:
            try:
                sent = self.socket.send(outgoing)
            except BlockingIOError:
                sent = 0
            if sent < len(outgoing):
                self._unsent = bytearray(outgoing[sent:])
                self._nursery.start_soon(self._drain, self._unsent)

    async def _drain(self, unsent: bytearray) -> None:
        try:
            while unsent and self.socket.fileno() >= 0:
                await trio.lowlevel.wait_writable(self.socket)
                with suppress(BlockingIOError):
                    del unsent[: self.socket.send(unsent)]
        except (OSError, trio.ClosedResourceError):
            self._abort()
        self._unsent = None
        self._largest = 0
        if self._closing:
            self._finish_sending()

    def _finish_sending(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def _abort(self) -> None:
        self._closing = True
        # It must not end in the midst of sending to everyone.
        self._nursery.start_soon(self._end_in, 0)

    async def _end_in(self, seconds: float) -> None:
        await trio.sleep(seconds)
        self._on_end(self)
