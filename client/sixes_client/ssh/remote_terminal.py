"""A visitor's SSH channel as a terminal that holds a bounded amount in either direction."""

import asyncio
from collections import deque
from contextlib import suppress

import asyncssh
from prompt_toolkit.data_structures import Size

from sixes_client.terminal.device import Terminal

_LARGEST = Size(rows=100, columns=250)


class RemoteTerminal(Terminal):
    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        connection: asyncssh.SSHServerConnection,
        limit: int,
    ) -> None:
        super().__init__(interactive=False)  # until it asks for a terminal
        self._channel, self._connection, self._limit = channel, connection, limit
        self._unread: deque[bytes] = deque()
        self._arrived = asyncio.Event()

    def size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(min(rows or 24, _LARGEST.rows), min(columns or 80, _LARGEST.columns))

    def received(self, data: bytes) -> None:
        self._unread.append(data)
        self._arrived.set()
        if len(self._unread) > 4:
            self._channel.pause_reading()

    async def read(self) -> bytes:
        while not self._unread:
            self._arrived.clear()
            self._channel.resume_reading()
            if not self._unread:
                await self._arrived.wait()
        return self._unread.popleft() if self._unread[0] else b""

    def allow(self, more: int) -> None:
        self._limit += 4 * more

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))
        # A visitor may grant a huge window and then not read, so the socket's backlog counts too.
        transport = self._connection._transport
        unsent = transport.get_write_buffer_size() if transport else 0
        if self._channel.get_write_buffer_size() + unsent > self._limit:
            self._connection.abort()
