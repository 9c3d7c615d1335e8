"""What is sent to a terminal, as a terminal would show it."""

import asyncio
import io

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit import Application
from prompt_toolkit.application.current import create_app_session, set_app
from prompt_toolkit.data_structures import Point, Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.screen import Char
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.core.preferences import Preferences
from sixes_client.terminal.full_screen.canvas import Canvas, styler_for
from sixes_client.terminal.full_screen.painter import DEPTHS, Painter
from sixes_client.terminal.full_screen.palette import TRUE_COLOUR, Scheme
from sixes_client.text.notation import Notation
from sixes_protocol import requests
from tests.harness.people import Person, text_of


class Glass:
    def __init__(self, width, height):
        self.shown, self._sent = pyte.Screen(width, height), io.StringIO()
        self._stream = pyte.Stream(self.shown)
        self.output = Vt100_Output(
            self._sent, lambda: Size(self.shown.lines, self.shown.columns), enable_cpr=False
        )

    def catch_up(self):
        self.output.flush()
        sent = self._sent.getvalue()
        self._sent.seek(0)
        self._sent.truncate()
        self._stream.feed(sent)
        return sent

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.shown.display)

    @property
    def ink(self):
        rows = self.shown.buffer.items()
        cells = {(x, y): cell for y, row in rows for x, cell in row.items()}
        return {at: cell for at, cell in cells.items() if cell.data.strip() or cell.reverse}

    @property
    def cursor(self):
        return None if self.shown.cursor.hidden else (self.shown.cursor.x, self.shown.cursor.y)


class CanvasWindow(Window):
    """Gives a canvas to the library's own renderer."""

    def write_to_screen(self, screen, mouse_handlers, write_position, *styling, **more):
        for y, row in enumerate(self.canvas.rows):
            screen.data_buffer[y].update(enumerate(Char(cell.char, cell.style) for cell in row))
        screen.height = self.canvas.height
        screen.show_cursor = self.canvas.cursor is not None
        screen.set_cursor_position(self, Point(*(self.canvas.cursor or (0, 0))))


@pytest.mark.parametrize("colours", [TRUE_COLOUR, 256, 16, 0])
def test_the_painter_shows_the_canvas_as_prompt_toolkit_would(server, colours):
    ana = Person(server, destination=requests.Create(), start=True, colours=colours)
    theirs, ours, window = Glass(*ana.size), Glass(*ana.size), CanvasWindow()
    with create_app_session(DummyInput(), theirs.output):
        options = {"color_depth": DEPTHS[colours], "include_default_pygments_style": False}
        app = Application(Layout(window), full_screen=True, **options)
    painter = Painter(ours.output, colours)
    keys = ["enter", "tab", "?", "escape", "right", "/", "六", "left", "enter"]

    async def play():
        for step in range(90):
            ana.wait(0.4)
            ana.press(keys[step % len(keys)])
            if step % 30 == 7:
                ana.size = (40, 16) if ana.size == (80, 24) else (80, 24)
                for glass in theirs, ours:
                    glass.shown.resize(*ana.size[::-1])
            elif step % 30 == 20:
                for glass in theirs, ours:
                    glass.shown.draw("noise")
                app.renderer.clear()
                painter.start_over()
            canvas = window.canvas = ana.canvas()
            with set_app(app):
                app.renderer.render(app, app.layout)
            painter.paint(canvas)
            for glass in theirs, ours:
                glass.catch_up()
                assert (glass.text, glass.cursor) == (text_of(canvas), canvas.cursor)
            assert ours.ink == theirs.ink

    asyncio.run(play())


def drawn(*writes):
    canvas = Canvas(12, 2, styler_for(Notation(), Scheme(0)), 0)
    for x, y, text, role in writes:
        canvas.write(x, y, text, role)
    return canvas


WRITES = st.tuples(
    st.integers(0, 11),
    st.integers(0, 1),
    st.text("ab 六七♦\x1b\n", max_size=8),
    st.sampled_from(["text", "strong", "H"]),
)


@given(st.lists(st.lists(WRITES, max_size=5), min_size=2, max_size=6))
def test_a_frame_painted_over_others_looks_as_it_would_alone(frames):
    used, fresh = Glass(12, 2), Glass(12, 2)
    for glass, shown in (used, frames), (fresh, frames[-1:]):
        painter = Painter(glass.output, 256)
        for writes in shown:
            painter.paint(drawn(*writes))
        glass.catch_up()
    assert used.text == text_of(drawn(*frames[-1]))
    assert used.ink == fresh.ink


def test_only_what_changed_is_sent():
    glass = Glass(12, 2)
    painter, sent = Painter(glass.output, 256), []
    for clock in ("left: 59", "left: 59", "left: 58"):
        painter.paint(drawn((0, 0, "Ana", "text"), (0, 1, clock, "text")))
        sent.append(glass.catch_up())
    assert sent[1:] == ["", "\x1b[2;8H\x1b[0m8\x1b[0m\x1b[1;1H"]


@pytest.mark.parametrize("bell", [True, False])
def test_the_bell_rings_once_for_a_turn_unless_it_is_turned_off(server, bell):
    slow, glass = requests.Create(pace=3), Glass(80, 24)
    ana = Person(server, destination=slow, start=True, preferences=Preferences(bell=bell))
    painter = Painter(glass.output, 256)
    ana.wait_for_turn()
    ana.press("enter")
    painter.paint(ana.canvas())
    glass.catch_up()
    ana.wait_for_turn()
    painter.paint(ana.canvas())
    painter.paint(ana.canvas())
    assert "".join(glass.catch_up().partition("\x1b]")[1:]) == (
        "\x1b]2;Your turn - Sixes\a" + "\a" * bell
    )
