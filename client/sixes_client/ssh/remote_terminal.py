"""A visitor's SSH channel as a terminal that holds a bounded amount in either direction."""

import asyncio
import socket
from collections import deque
from contextlib import suppress

import asyncssh
from prompt_toolkit.data_structures import Size

from sixes_client.doors.metering import Meter
from sixes_client.ssh import load
from sixes_client.ssh.asyncssh_internals import socket_backlog
from sixes_client.terminal.device import Terminal

_LARGEST = Size(rows=100, columns=250)
_PIECE_BYTES = 32 * 1024


class RemoteTerminal(Terminal):
    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        connection: asyncssh.SSHServerConnection,
        limit: int,
        meter: Meter,
    ) -> None:
        super().__init__(interactive=False)  # until it asks for a terminal
        self._channel, self._connection, self._limit = channel, connection, limit
        self._meter = meter
        self._has_acted = False  # The visitor has typed or resized since the last frame.
        self._unread: deque[bytes] = deque()
        self._arrived = asyncio.Event()
        with suppress(OSError):  # or the system would hide megabytes of a slow link's backlog
            connection.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, 32768
            )

    def size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(min(rows or 24, _LARGEST.rows), min(columns or 80, _LARGEST.columns))

    def received(self, data: bytes) -> None:
        self._unread.append(data)
        self._arrived.set()
        if len(self._unread) > 4:
            self._channel.pause_reading()

    def resized(self) -> None:
        self._has_acted = True
        self.on_reset()

    async def after_keys(self, seconds: float) -> None:
        self._has_acted = True
        await self._meter.pay(seconds)

    async def after_frame(self, seconds: float) -> None:
        """A frame that other players or the clock have caused is not this visitor's to pay for."""
        is_theirs, self._has_acted = self._has_acted, False
        await (self._meter.pay(seconds) if is_theirs else asyncio.sleep(0))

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
        if self._unsent() > self._limit:
            self._connection.abort()

    @property
    def behind(self) -> bool:
        return self._unsent() > 0 or load.DOOR.busy()

    async def send_file(self, file: bytes) -> None:
        """A piece at a time, so that a slow reader costs no more memory than any other."""
        with suppress(OSError):
            for start in range(0, len(file), _PIECE_BYTES):
                # asyncssh gives no signal when the socket has drained.
                while self._unsent() > _PIECE_BYTES:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
                self._channel.write(file[start : start + _PIECE_BYTES])
                await asyncio.sleep(0)

    def complain(self, sentence: str) -> None:
        """On standard error, which still reaches someone who has redirected the output."""
        with suppress(OSError):
            self._channel.write_stderr(f"{sentence}\n".encode())

    def _unsent(self) -> int:
        # A visitor may grant a huge window and then not read, so the socket's backlog counts too.
        return self._channel.get_write_buffer_size() + socket_backlog(self._connection)
