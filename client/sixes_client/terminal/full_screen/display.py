"""Keeping a terminal up to date with the screen, for as long as the player stays."""

import asyncio
from math import inf
from time import perf_counter
from typing import TextIO, cast

from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.full_screen.painter import Painter
from sixes_client.terminal.full_screen.screen import Screen
from sixes_client.terminal.keys import Key

_CALM_SECONDS = 5.0  # without motion, once a terminal has fallen behind


async def run_full_screen(runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
    screen, stale, loop = Screen(runtime, can), asyncio.Event(), asyncio.get_running_loop()
    painter = Painter(Vt100_Output(cast(TextIO, terminal), terminal.size, can.term), can.colours)

    def start_over() -> None:
        painter.start_over()
        stale.set()

    def take(key: Key) -> None:
        if key == "c-l":
            painter.start_over()
        else:
            screen.take(key)
        stale.set()

    async def paint() -> None:
        calm_until = -inf
        while True:
            stale.clear()
            now, began = runtime.clock(), perf_counter()
            if terminal.behind:
                calm_until = now + _CALM_SECONDS
            rows, columns = terminal.size()
            canvas = screen.draw(columns, rows, calm=now < calm_until)
            painter.paint(canvas)
            wait = canvas.stale_at - runtime.clock()
            timer = loop.call_later(wait, stale.set) if wait < inf else None
            await terminal.after_frame(perf_counter() - began)
            await stale.wait()
            if timer:
                timer.cancel()

    runtime.on_change = stale.set
    terminal.on_reset, terminal.on_suspend = start_over, painter.release
    try:
        async with asyncio.TaskGroup() as group:
            painting = group.create_task(paint())
            await terminal.each_key(take)
            painting.cancel()
    finally:
        painter.release()
