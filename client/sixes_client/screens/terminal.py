"""The screen on the player's own terminal, through prompt_toolkit."""

import asyncio
import sys
from math import inf
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from sixes_client.screens.attention import Attention
from sixes_client.screens.painter import DEPTHS
from sixes_client.screens.screen import Screen

_KEYS = {
    **{key: key for key in ("up", "down", "left", "right", "home", "end", "delete")},
    **{key: key for key in ("pageup", "pagedown", "escape", "c-c", "c-u")},
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "c-a": "home",
    "c-e": "end",
}


class Terminal(Window):
    """One window that fills the terminal, and copies the canvas into it."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen, self._client = screen, screen.client
        self._timer: asyncio.TimerHandle | None = None
        self.app: Application[None] = Application(
            Layout(self),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=DEPTHS[self._client.surroundings.colours],
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self.app.ttimeoutlen = 0.05  # or Esc would feel slow
        self._attention = Attention(screen, self.app.output)

    async def run(self) -> None:
        """Until the client has finished; the terminal is then as it was found."""
        self._client.on_change = self._changed
        try:
            with self._attention:
                await self.app.run_async(
                    self._changed, set_exception_handler=False, handle_sigint=False
                )
        except EOFError:
            self._client.finish()
        finally:
            if self._timer:
                self._timer.cancel()

    def _changed(self) -> None:
        if not self._client.finished:
            self.app.invalidate()
        elif self.app.is_running and not self.app.is_done:
            self.app.exit()

    def _bindings(self) -> KeyBindings:
        bindings, screen = KeyBindings(), self._screen

        def press(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            name = _KEYS.get(key.value) if isinstance(key, Keys) else key
            if name:
                screen.press(name)

        for key in (Keys.Any, *_KEYS):
            bindings.add(key, eager=key != Keys.Any)(press)
        bindings.add(Keys.BracketedPaste)(lambda event: screen.paste(event.data))
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        return bindings

    def _mouse(self, event: MouseEvent) -> Any:
        wheel = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
        if event.event_type in wheel:
            self._screen.scroll(wheel[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.RIGHT:
            self._screen.click(event.position.x, event.position.y)
        return NotImplemented  # The screen asks for a redraw itself, if there is cause.

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._screen.draw(width, height)
        everywhere = dict.fromkeys(range(width), self._mouse)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(row)
            mouse_handlers.mouse_handlers[y] = everywhere  # type: ignore[assignment]
        screen.height, screen.show_cursor = height, canvas.cursor is not None
        screen.set_cursor_position(self, Point(*(canvas.cursor or (0, 0))))
        screen.visible_windows_to_write_positions[self] = write_position
        if self._timer:
            self._timer.cancel()
        if canvas.stale_at < inf:
            self._timer = asyncio.get_running_loop().call_later(
                canvas.stale_at - canvas.now, self.app.invalidate
            )
        self._attention.call()
