"""The full screen as a prompt_toolkit application."""

import asyncio
from math import inf
from time import perf_counter

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output

from sixes_client.runtime.cycles import take_apart
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.full_screen.canvas_window import CanvasWindow
from sixes_client.terminal.full_screen.key_bindings import KEYS
from sixes_client.terminal.full_screen.painter import DEPTHS, TitleAndBell
from sixes_client.terminal.full_screen.row_renderer import RowRenderer
from sixes_client.terminal.full_screen.screen import Screen
from sixes_client.terminal.keyboard import Keyboard, is_last_key

_CALM_SECONDS = 5.0  # There is no motion for so long, once a terminal has fallen behind.


async def run_full_screen(runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
    with create_app_session(terminal.input(), terminal.output(can.term)):
        await FullScreen(runtime, terminal, can).run()


class FullScreen:
    """Make it inside the app session of the player whose it is."""

    def __init__(self, runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
        self._runtime = runtime
        self._terminal = terminal
        self.screen = Screen(runtime, can)
        self._window = CanvasWindow(self.screen)
        self.app: Application[None] = Application(
            Layout(self._window),
            full_screen=True,
            mouse_support=True,
            erase_when_done=True,
            color_depth=DEPTHS[can.colours],
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            before_render=self._before_frame,
            after_render=self._after_frame,
        )
        if _knows_escape_sequences(self.app.output):
            self.app.renderer = RowRenderer(self._window, self.app.output, can.colours)
        keyboard = Keyboard(self.app, KEYS, (self.screen, terminal))
        keyboard.before_key_press += lambda keyboard: self._window.focus_open_box()
        keyboard.after_key_press += self._after_key
        self._title_and_bell = TitleAndBell(self.app.output)
        self._calm_until = -inf
        self._frame_began = 0.0
        self._next_frame: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        self._runtime.on_change = self.app.invalidate
        try:
            await self._terminal.run(self.app)
        finally:
            self._cancel_next_frame()
            take_apart(self.screen, self._window, self.app.renderer, self.app.key_processor, self)

    def _after_key(self, keyboard: object) -> None:
        if is_last_key() and not self._terminal.has_more_keys:
            self.screen.keys_have_paused()

    def _before_frame(self, app: Application[None]) -> None:
        self._cancel_next_frame()
        self._frame_began = perf_counter()
        now = self._runtime.clock()
        if self._terminal.behind:
            self._calm_until = now + _CALM_SECONDS
        self._window.calm = now < self._calm_until

    def _after_frame(self, app: Application[None]) -> None:
        canvas = self._window.canvas
        if canvas is None or app.is_done:
            return
        if not isinstance(app.renderer, RowRenderer):  # That sends them with its frame.
            self._title_and_bell.show(canvas)
            app.output.flush()
        app.min_redraw_interval = self._terminal.rest_after_frame(
            perf_counter() - self._frame_began
        )
        if canvas.stale_at < inf:
            wait = canvas.stale_at - self._runtime.clock()
            self._next_frame = asyncio.get_running_loop().call_later(wait, app.invalidate)

    def _cancel_next_frame(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()


def _knows_escape_sequences(output: Output) -> bool:
    """Return False for an old Windows console, whose class cannot be imported on other systems."""
    return type(output).__name__ != "Win32Output"
