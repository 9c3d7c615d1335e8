"""The full screen on an SSH channel. No prompt_toolkit application runs here, so none of its key
bindings can be reached.
"""

import asyncio
from math import inf
from typing import TextIO, cast

from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.client import Client
from sixes_client.running import run_together
from sixes_client.screens.attention import Attention
from sixes_client.screens.painter import Painter
from sixes_client.screens.screen import Screen
from sixes_client.ssh.keys import Mouse, Paste
from sixes_client.ssh.line import Line, each_key


class FullScreen:
    def __init__(self, client: Client, line: Line, term: str) -> None:
        self._client, self._line, self._screen = client, line, Screen(client)
        self._output = Vt100_Output(cast(TextIO, line), line.size, term, enable_cpr=False)
        self._painter = Painter(self._output, client.surroundings.colours)
        self._stale = asyncio.Event()
        client.on_change = self._stale.set
        line.on_resize = self._start_over

    async def run(self) -> None:
        listening = asyncio.create_task(self._listen())
        try:
            await run_together(self._client, self._show(), patient=True)
        finally:
            listening.cancel()

    async def _show(self) -> None:
        with Attention(self._screen, self._output) as attention, self._painter:
            while not self._client.finished:
                self._stale.clear()
                rows, columns = self._line.size()
                canvas = self._screen.draw(columns, rows)
                self._painter.paint(canvas)
                attention.call()
                self._output.flush()
                await self._until_stale(canvas.stale_at - canvas.now)

    async def _until_stale(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        timer = loop.call_later(seconds, self._stale.set) if seconds < inf else None
        try:
            await asyncio.sleep(0)  # The other visitors get their turn, however busy this one is.
            await self._stale.wait()
        finally:
            if timer:
                timer.cancel()

    async def _listen(self) -> None:
        try:
            await each_key(self._line, self._take)
        finally:
            self._client.finish()

    def _take(self, key: str | Paste | Mouse) -> None:
        if isinstance(key, Paste):
            self._screen.paste(key.text)
        elif isinstance(key, Mouse):
            if key.button == 0:
                self._screen.click(key.x, key.y)
            elif key.button in (64, 65):
                self._screen.scroll("up" if key.button == 64 else "down")
        elif key == "c-l":
            self._start_over()
        else:
            self._screen.press(key)

    def _start_over(self) -> None:
        self._painter.start_over()
        self._stale.set()
