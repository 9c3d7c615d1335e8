"""A remote user's SSH channel as a terminal that holds a bounded amount in either direction."""

import asyncio
import codecs
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import prod
from time import perf_counter
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput, Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.gateways.metering import Meter
from sixes_client.ssh import load
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.keys import GuardedParser

_CHARACTERS_AT_ONCE = 16
_PASTED_AT_ONCE = 1024
_LARGEST = Size(rows=250, columns=1000)  # No display shows more, and each cell costs memory.
_UNSENT_FRAMES = 3  # So many may wait, even if a large window makes that more than the limit.
_PIECE_BYTES = 32 * 1024


class RemoteInput(DummyInput):
    """A remote user's keys, for prompt_toolkit.

    Its own pipe would take two files for each remote user, and hand over any amount at once.
    The user's own `ssh` sets the terminal's mode, so the dummy's methods do for that.
    """

    def __init__(self) -> None:
        self._keys: list[KeyPress] = []
        self._parser = GuardedParser(self._keys.append)
        self._on_keys: Callable[[], None] | None = None
        self.has_more = False

    def hand_over(self, text: str) -> Iterator[None]:
        """Give the application some text, and pause after every few keys of it."""
        for start in range(0, len(text), _CHARACTERS_AT_ONCE):
            end = start + _CHARACTERS_AT_ONCE
            self.has_more = end < len(text)
            self._parser.feed(text[start:end])
            if self._on_keys and (self._keys or not self.has_more or end % _PASTED_AT_ONCE == 0):
                self._on_keys()
                yield

    def read_keys(self) -> list[KeyPress]:
        keys = list(self._keys)
        self._keys.clear()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        if not self.has_more:  # An Esc at the end of a piece is not yet known to be alone.
            self._parser.flush()
        return self.read_keys()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._on_keys = input_ready_callback
        try:
            yield
        finally:
            self._on_keys = None

    def typeahead_hash(self) -> str:
        """Return one hash for all remote users, since the library never forgets any.

        `Keyboard` keeps its store empty.
        """
        return "users"

    @property
    def closed(self) -> bool:
        return False


class RemoteTerminal(Terminal):
    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        connection: asyncssh.SSHServerConnection,
        limit: int,
        meter: Meter,
    ) -> None:
        super().__init__(interactive=False)  # It becomes interactive if it asks for a terminal.
        self._channel = channel
        self._connection = connection
        self._limit = limit
        self._meter = meter
        self._input = RemoteInput()
        self._app: Application[Any] | None = None
        self._has_acted = False  # The remote user has typed or resized since the last frame.
        self._unread: asyncio.Queue[bytes] = asyncio.Queue()
        # Otherwise the system would hide megabytes of a slow link's backlog.
        sock = connection.get_extra_info("socket")
        with suppress(OSError):
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32768)

    def input(self) -> Input:
        return self._input

    def output(self, term: str) -> Output:
        return Vt100_Output(cast(TextIO, self), self.size, term, enable_cpr=False)

    async def run(self, app: Application[Any]) -> None:
        app.terminal_size_polling_interval = None
        self._app = app
        try:
            async with asyncio.TaskGroup() as tasks:
                typing = tasks.create_task(self._hand_over_keys(app))
                await app.run_async(set_exception_handler=False, handle_sigint=False)
                typing.cancel()
        finally:
            self._app = None
            _undo_process_wide_hooks()

    async def _hand_over_keys(self, app: Application[Any]) -> None:
        _undo_process_wide_hooks()  # The application has started by now.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        while received := await self.read():
            began = perf_counter()
            for _ in self._input.hand_over(decoder.decode(received)):
                await self.after_input(perf_counter() - began)
                began = perf_counter()
        if app.is_running and not app.is_done:
            app.exit()

    @property
    def has_more_keys(self) -> bool:
        return self._input.has_more

    def size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(min(rows or 24, _LARGEST.rows), min(columns or 80, _LARGEST.columns))

    def received(self, data: bytes) -> None:
        self._unread.put_nowait(data)
        if self._unread.qsize() > 4:
            self._channel.pause_reading()

    def resized(self) -> None:
        self._has_acted = True
        if self._app:
            self._app.renderer.clear()
            self._app.invalidate()

    async def after_input(self, seconds: float) -> None:
        self._has_acted = True
        await self._meter.pay(seconds)

    def rest_after_frame(self, seconds: float) -> float:
        """Return how long to wait after a frame.

        A remote user does not pay for one that other players or the clock have caused.
        """
        is_theirs = self._has_acted
        self._has_acted = False
        return self._meter.charge(seconds) if is_theirs else 0

    async def read(self) -> bytes:
        if self._unread.empty():
            self._channel.resume_reading()
        if not (data := await self._unread.get()):
            self._unread.put_nowait(data)  # The end stays, for any later read.
        return data

    def allow(self, more: int) -> None:
        self._limit += 4 * more

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))
        if self._unsent() > max(self._limit, _UNSENT_FRAMES * prod(self.size())):
            self._connection.abort()

    def flush(self) -> None:
        """Do nothing. prompt_toolkit's output calls this, but nothing is held back."""

    @property
    def behind(self) -> bool:
        return self._unsent() > 0 or load.GATEWAY.busy()

    async def send_file(self, file: bytes) -> None:
        """Send a file a piece at a time, so that a slow reader costs no extra memory."""
        with suppress(OSError):
            for start in range(0, len(file), _PIECE_BYTES):
                # asyncssh gives no signal when the socket has drained.
                while self._unsent() > _PIECE_BYTES:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
                self._channel.write(file[start : start + _PIECE_BYTES])
                await asyncio.sleep(0)

    def _unsent(self) -> int:
        # A user may grant a huge window and then not read, so the socket's backlog counts too.
        return self._channel.get_write_buffer_size() + self._meter.transport.get_write_buffer_size()


def _undo_process_wide_hooks() -> None:
    """Take back the hooks that each application sets for the whole process.

    An application restores the ones that it found. Remote users do not leave in the order of their
    coming, so that would keep some of them in memory for good.
    """
    sys.breakpointhook = sys.__breakpointhook__
    if sys.platform != "win32":
        asyncio.get_running_loop().remove_signal_handler(signal.SIGWINCH)
