"""The full screen and line mode, on an SSH channel."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.client import Client
from sixes_client.plain.console import LONGEST_LINE, Lines
from sixes_client.plain.line_mode import LineMode
from sixes_client.running import run_together
from sixes_client.screens.screen import Screen
from sixes_client.screens.terminal import Terminal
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


async def _each_key(line: Line, take: Callable[[str | Paste | Mouse], None]) -> None:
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


class _NoInput(DummyInput):
    """Keys go straight to the screen, so none of prompt_toolkit's bindings can be reached."""

    @property
    def closed(self) -> bool:
        return False

    def typeahead_hash(self) -> str:
        return "door"  # Each distinct one would leave an entry behind.

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        yield


async def run_full_screen(client: Client, line: Line, term: str) -> None:
    input = _NoInput()
    output = Vt100_Output(cast(TextIO, line), line.size, term, enable_cpr=False)
    with create_app_session(input, output):
        screen = Screen(client)
        terminal = Terminal(screen, input, output)
        line.on_resize = terminal.app.invalidate

        def take(key: str | Paste | Mouse) -> None:
            if isinstance(key, Paste):
                screen.paste(key.text)
            elif isinstance(key, Mouse):
                if key.button == 0:
                    screen.click(key.x, key.y)
                elif key.button in (64, 65):
                    screen.scroll("up" if key.button == 64 else "down")
            elif key == "c-l":
                terminal.app.renderer.clear()
                terminal.app.invalidate()
            else:
                screen.press(key)

        async def listen() -> None:
            try:
                await _each_key(line, take)
            finally:
                client.finish()

        listening = asyncio.create_task(listen())
        try:
            await run_together(client, terminal.run(), patient=True)
        finally:
            listening.cancel()


class _Console(Lines):
    """With a terminal, nobody else echoes or edits the visitor's typing."""

    def __init__(self, line: Line) -> None:
        self._line, self.interactive = line, line.has_terminal
        self._typed: asyncio.Queue[bytes] = asyncio.Queue(100)
        self._text, self._hidden = "", False
        super().__init__(self._typed.get if self.interactive else line.read)

    def write(self, text: str) -> None:
        self._line.say(text)

    def hide_typing(self, hidden: bool) -> None:
        self._hidden = hidden

    async def edit(self, interrupt: Callable[[], None]) -> None:
        def take(key: str | Paste | Mouse) -> None:
            echo = ""
            if key == "enter" or (key == "c-d" and not self._text):
                with suppress(asyncio.QueueFull):
                    self._typed.put_nowait(f"{self._text}\n".encode() if key == "enter" else b"")
                self._text = ""
                self.write("\n")
            elif key == "c-c":
                interrupt()
            elif key == "backspace" and self._text:
                self._text, echo = self._text[:-1], "\b \b"
            elif isinstance(key, str) and len(key) == 1 and len(self._text) < LONGEST_LINE:
                self._text, echo = self._text + key, key
            if echo and not self._hidden:
                self.write(echo)

        await _each_key(self._line, take)
        await self._typed.put(b"")


async def run_line_mode(client: Client, line: Line) -> None:
    console = _Console(line)
    front = LineMode(client, console)

    async def converse() -> None:
        async with asyncio.TaskGroup() as group:
            if console.interactive:
                group.create_task(console.edit(front.interrupt))
            await front.run()

    await run_together(client, converse(), patient=False)
