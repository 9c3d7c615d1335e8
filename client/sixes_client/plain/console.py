"""Standard input and output, a line at a time."""

import asyncio
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sixes_client.system import set_echo

LONGEST_LINE = 4096


class Lines:
    """Cuts a stream into lines. What is beyond the longest line is dropped as it arrives."""

    def __init__(self, read: Callable[[], Awaitable[bytes]]) -> None:
        self._read, self._rest = read, b""

    async def read_line(self) -> str | None:
        while b"\n" not in self._rest:
            more = await self._read()
            if not more and not self._rest:
                return None
            self._rest = self._rest[:LONGEST_LINE] + (more or b"\n")
        line, _, self._rest = self._rest.partition(b"\n")
        return line[:LONGEST_LINE].decode("utf-8-sig", errors="replace")


class OwnConsole(Lines):
    def __init__(self, on_closed: Callable[[], None]) -> None:
        super().__init__(_read_stdin)
        self.interactive = os.isatty(0)
        self._on_closed, self._hidden = on_closed, False

    def write(self, text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
            self._on_closed()

    def hide_typing(self, hidden: bool) -> None:
        if self.interactive and hidden != self._hidden:
            self._hidden = hidden
            set_echo(not hidden)


async def _read_stdin() -> bytes:
    """In a thread that need not be waited for: a read cannot be cancelled, or polled on Windows."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[bytes] = loop.create_future()

    def hand_over(received: bytes) -> None:
        if not future.done():
            future.set_result(received)

    def read() -> None:
        received = b""
        with suppress(OSError):
            received = os.read(0, 65536)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(hand_over, received)

    threading.Thread(target=read, daemon=True).start()
    return await future
