"""The full screen and line mode, on an SSH channel."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, cast

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.client import Client
from sixes_client.plain.console import LONGEST_LINE, Lines
from sixes_client.plain.line_mode import LineMode
from sixes_client.running import run_together
from sixes_client.screens.screen import Screen
from sixes_client.screens.terminal import Terminal
from sixes_client.ssh.keys import Mouse, Paste
from sixes_client.ssh.line import Line, each_key
from sixes_client.system import forget_signal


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
        # Thousands of objects for each visitor, never used, that every collection would walk.
        terminal.app._default_bindings = terminal.app._page_navigation_bindings = KeyBindings()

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
                await each_key(line, take)
            finally:
                client.finish()

        listening = asyncio.create_task(listen())
        try:
            await run_together(client, terminal.run(), patient=True)
        finally:
            listening.cancel()
            forget_signal("SIGWINCH")  # prompt_toolkit's handler would keep a past visitor alive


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

        await each_key(self._line, take)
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
