"""The whole layout of the full screen: one window, which shows the screen's canvas."""

from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import BufferControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from sixes_client.terminal.full_screen.canvas import Canvas
from sixes_client.terminal.full_screen.screen import Screen

_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


class CanvasWindow(Window):
    def __init__(self, screen: Screen) -> None:
        self._no_box = Buffer(read_only=True)
        self._focus = BufferControl(self._no_box)
        super().__init__(self._focus)
        self._screen = screen
        self.calm = False  # Motion is left out.
        self.canvas: Canvas | None = None  # It is the last that was drawn.

    def focus_open_box(self) -> None:
        self._focus.buffer = self._screen.text_box() or self._no_box

    def draw(self, width: int, height: int) -> Canvas:
        self.canvas = self._screen.draw(width, height, calm=self.calm)
        return self.canvas

    def on_mouse(self, mouse: MouseEvent) -> None:
        if mouse.modifiers:  # A terminal has uses of its own for those.
            return
        if mouse.event_type in _WHEEL:
            self._screen.scroll(_WHEEL[mouse.event_type])
        elif (mouse.event_type, mouse.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT):
            self._screen.click(*mouse.position)

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *styling: Any,
        **more_styling: Any,
    ) -> None:
        """Draw for the library's own renderer."""
        width, height = write_position.width, write_position.height
        canvas = self.draw(width, height)
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(enumerate(Char(cell.char, cell.style) for cell in row))
        screen.height = height
        screen.show_cursor = canvas.cursor is not None
        screen.set_cursor_position(self, Point(*(canvas.cursor or (0, 0))))
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self.on_mouse)
