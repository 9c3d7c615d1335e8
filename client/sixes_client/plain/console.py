"""Standard input and output, a line at a time."""

import os
import sys
from collections.abc import Awaitable, Callable

from sixes_client.system import read_stdin, set_echo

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
        super().__init__(read_stdin)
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
