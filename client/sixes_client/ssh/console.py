"""Line mode on an SSH channel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from sixes_client.client import Client
from sixes_client.plain.console import LONGEST_LINE, Lines
from sixes_client.plain.line_mode import LineMode
from sixes_client.running import run_together
from sixes_client.ssh.keys import Mouse, Paste
from sixes_client.ssh.line import Line, each_key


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
