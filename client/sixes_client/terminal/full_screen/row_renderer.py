"""The application's renderer on any terminal that knows escape sequences."""

from collections import defaultdict
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Layout
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.output import Output
from prompt_toolkit.renderer import Renderer
from prompt_toolkit.styles import DummyStyle

from sixes_client.terminal.full_screen.canvas_window import CanvasWindow
from sixes_client.terminal.full_screen.painter import Painter


class RowRenderer(Renderer):
    """A renderer that has `Painter` do the drawing, so that no name can move another cell."""

    def __init__(self, window: CanvasWindow, output: Output, colours: int) -> None:
        self._window = window
        self._painter = Painter(output, colours)
        super().__init__(DummyStyle(), output, full_screen=True)

    def render(self, app: Application[Any], layout: Layout, is_done: bool = False) -> None:
        rows, columns = self.output.get_size()
        canvas = self._window.draw(columns, rows)
        self._painter.paint(canvas)
        self._cursor_pos = Point(*(canvas.cursor or (0, 0)))  # Windows places a click by it.
        self._send_every_click_to_the_window()

    def clear(self) -> None:
        self._painter.start_over()

    def erase(self, leave_alternate_screen: bool = True) -> None:
        self._cursor_pos = Point(0, 0)
        if leave_alternate_screen:
            self._painter.release()
        else:
            self._painter.start_over()

    def reset(self, _scroll: bool = False, leave_alternate_screen: bool = True) -> None:
        self.erase(leave_alternate_screen)
        self._send_every_click_to_the_window()

    @property
    def rows_above_layout(self) -> int:
        return 0

    def _send_every_click_to_the_window(self) -> None:
        """Do it anew for each frame, since the handlers grow with each place that is clicked."""
        self.mouse_handlers = MouseHandlers()
        on_mouse = self._window.on_mouse
        self.mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: on_mouse))
