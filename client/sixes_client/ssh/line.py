"""A visitor's SSH channel, as a bounded stream of keys in and text out."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import asyncssh
from prompt_toolkit.data_structures import Size

from sixes_client.ssh.keys import Keys, Mouse, Paste

_LARGEST = Size(rows=100, columns=250)
_KEYS_A_SECOND = 2000  # beyond any typist, and a bound on what one visitor can cost
_ESCAPE_SECONDS = 0.05


class Line:
    """A channel that holds a bounded amount in either direction."""

    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        connection: asyncssh.SSHServerConnection,
        limit: int,
    ) -> None:
        self._channel, self._connection, self._limit = channel, connection, limit
        self._unread: deque[bytes] = deque()
        self._arrived = asyncio.Event()
        self.on_resize: Callable[[], None] = lambda: None

    @property
    def has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(min(rows or 24, _LARGEST.rows), min(columns or 80, _LARGEST.columns))

    def received(self, data: bytes) -> None:
        self._unread.append(data)
        self._arrived.set()
        if len(self._unread) > 4:
            self._channel.pause_reading()

    async def read(self) -> bytes:
        """Empty at the end."""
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

    def flush(self) -> None:
        """Nothing is held back."""

    def say(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self.has_terminal else text)


async def each_key(line: Line, take: Callable[[str | Paste | Mouse], None]) -> None:
    keys = Keys()
    while True:
        try:
            async with asyncio.timeout(_ESCAPE_SECONDS if keys.unsure else None):
                received = await line.read()
        except TimeoutError:
            for escape in keys.give_up_waiting():
                take(escape)
            continue
        if not received:
            return
        for count, key in enumerate(keys.feed(received), start=1):
            take(key)
            if count % 20 == 0:
                await asyncio.sleep(20 / _KEYS_A_SECOND)
