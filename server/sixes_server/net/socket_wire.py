"""One socket, plain or TLS, that never makes the server wait for it.

This is the one place that goes around trio: frames are written straight to a plain socket, and a
task is started only for TLS, or for what would block. docs/performance.md has what that saves.
"""

import socket
import ssl
from contextlib import suppress

import trio

_READ_BYTES = 4096
_LINGER_SECONDS = 1.0
_TLS_HANDSHAKE = b"\x16"
_BROKEN = OSError, trio.BrokenResourceError, trio.ClosedResourceError


class SocketWire:
    def __init__(
        self, sock: socket.socket, context: ssl.SSLContext, limit: int, writers: trio.Nursery
    ) -> None:
        self._socket = sock
        self._transport = trio.SocketStream(trio.socket.from_stdlib_socket(sock))
        self._stream: trio.SocketStream | trio.SSLStream[trio.SocketStream] = self._transport
        self._context: ssl.SSLContext | None = context  # It is kept until the first byte.
        self._limit = limit
        self._writers = writers
        self._unsent = bytearray()
        self._largest = 0
        self._written: trio.Event | None = None  # It is there while a task is writing.
        self.encrypted = False

    async def receive(self) -> bytes:
        try:
            if self._context:
                first = await self._transport.socket.recv(1, socket.MSG_PEEK)
                self.encrypted = first == _TLS_HANDSHAKE
                if self.encrypted:
                    self._stream = trio.SSLStream(self._transport, self._context, server_side=True)
                self._context = None
            return bytes(await self._stream.receive_some(_READ_BYTES))
        except _BROKEN:
            return b""

    def send(self, frames: list[bytes]) -> None:
        outgoing = b"".join(frames)
        if self._written is None and not self.encrypted:
            try:
                outgoing = outgoing[self._socket.send(outgoing) :]
            except BlockingIOError:
                pass
            except OSError:  # Reading finds that it has gone.
                return
        if not outgoing or self._socket.fileno() < 0:
            return
        self._unsent += outgoing
        self._largest = max(self._largest, *map(len, frames))
        if self._written is None:
            self._written = trio.Event()
            self._writers.start_soon(self._write, self._written)
        elif len(self._unsent) > self._limit + self._largest:
            self._transport.socket.close()

    async def _write(self, written: trio.Event) -> None:
        try:
            while self._unsent:
                part = self._unsent[: 4 * _READ_BYTES]
                await self._stream.send_all(part)
                del self._unsent[: len(part)]
        except _BROKEN:
            self._transport.socket.close()
        self._written = None
        self._largest = 0
        written.set()

    async def aclose(self) -> None:
        """Send what is left, and read on for a moment: unread input would reset that away."""
        with self._transport.socket, suppress(*_BROKEN), trio.move_on_after(_LINGER_SECONDS):
            while self._written is not None:
                await self._written.wait()
            if isinstance(self._stream, trio.SSLStream):
                with suppress(*_BROKEN):
                    await self._stream.unwrap()
            await self._transport.send_eof()
            async for _ in self._transport:
                pass
