"""The full screen as a prompt_toolkit application."""

import asyncio
from collections import defaultdict
from math import inf
from time import perf_counter
from typing import Any

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.renderer import Renderer

from sixes_client.runtime.runner import Runtime, take_apart
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.full_screen.layout import fits
from sixes_client.terminal.full_screen.painter import Painter
from sixes_client.terminal.full_screen.screen import Screen
from sixes_client.terminal.keyboard import Keyboard, is_last_key

_CALM_SECONDS = 5.0  # There is no motion for so long, once a terminal has fallen behind.
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


async def run_full_screen(runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
    with create_app_session(terminal.input(), terminal.output(can.term)):
        await FullScreen(runtime, terminal, can).run()


class FullScreen(Renderer):
    """An application, and its renderer. Make it inside the app session of its player."""

    def __init__(self, runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
        self._runtime = runtime
        self._terminal = terminal
        self.screen = Screen(runtime, can)
        self._no_box = Buffer(read_only=True)
        self._focus = BufferControl(self._no_box)
        self.app: Application[None] = Application(
            Layout(Window(self._focus)), erase_when_done=True, max_render_postpone_time=None
        )
        self._painter = Painter(self.app.output, can.colours)
        super().__init__(self.app.renderer.style, self.app.output, full_screen=True)
        self.app.renderer = self
        keyboard = Keyboard(self.app, self._press)
        keyboard.before_key_press += self._before_key
        keyboard.after_key_press += self._after_key
        self._calm_until = -inf
        self._next_frame: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        self._runtime.on_change = self.app.invalidate
        try:
            await self._terminal.run(self.app)
        finally:
            self._cancel_next_frame()
            take_apart(self.screen, self.app.key_processor, self)

    # Keys and the mouse

    def _before_key(self, keyboard: object) -> None:
        rows, columns = self.output.get_size()
        if not fits(columns, rows):  # The window may have shrunk since the last frame.
            self.screen.is_too_small = True
        self._focus.buffer = self.screen.text_box() or self._no_box

    def _press(self, key: str) -> None:
        if key == "c-l":
            self.clear()
        elif key == "c-z":
            self._terminal.suspend()
        else:
            self.screen.press(key)

    def _after_key(self, keyboard: object) -> None:
        if is_last_key() and not self._terminal.has_more_keys:
            self.screen.keys_have_paused()

    def _on_mouse(self, mouse: MouseEvent) -> None:
        if mouse.modifiers:  # A terminal has uses of its own for those.
            return
        if mouse.event_type in _WHEEL:
            self.screen.scroll(_WHEEL[mouse.event_type])
        elif (mouse.event_type, mouse.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT):
            self.screen.click(*mouse.position)

    # What the library asks of a renderer

    def render(self, app: Application[Any], layout: Layout, is_done: bool = False) -> None:
        self._cancel_next_frame()
        began = perf_counter()
        now = self._runtime.clock()
        if self._terminal.behind:
            self._calm_until = now + _CALM_SECONDS
        rows, columns = self.output.get_size()
        canvas = self.screen.draw(columns, rows, calm=now < self._calm_until)
        self._painter.paint(canvas)
        self._cursor_pos = Point(*(canvas.cursor or (0, 0)))  # Windows places a click by it.
        app.min_redraw_interval = self._terminal.rest_after_frame(perf_counter() - began)
        if canvas.stale_at < inf:
            wait = canvas.stale_at - self._runtime.clock()
            self._next_frame = asyncio.get_running_loop().call_later(wait, app.invalidate)

    def _cancel_next_frame(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()

    def clear(self) -> None:
        self._painter.start_over()

    def erase(self, leave_alternate_screen: bool = True) -> None:
        self._cursor_pos = Point(0, 0)
        if leave_alternate_screen:
            self._painter.release()
        else:
            self.clear()

    def reset(self, _scroll: bool = False, leave_alternate_screen: bool = True) -> None:
        self.erase(leave_alternate_screen)

    @property
    def rows_above_layout(self) -> int:
        return 0

    @property
    def mouse_handlers(self) -> MouseHandlers:  # type: ignore[override]
        """Return the same handler for every cell, in a table that is not kept to grow."""
        handlers = MouseHandlers()
        handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self._on_mouse))
        return handlers
