"""What prompt_toolkit is made to send, as a terminal would show it."""

import asyncio
import io

import pyte
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.play.session import Wish
from sixes_client.screens.terminal import Terminal
from sixes_protocol import requests
from tests.harness.people import Person


def test_after_every_redraw_and_resize_the_terminal_shows_the_canvas(server):
    ana = Person(server, wish=Wish(requests.Create(), start=True))
    sent, shown = io.StringIO(), pyte.Screen(*ana.size)
    output = Vt100_Output(sent, lambda: Size(*ana.size[::-1]), "xterm", enable_cpr=False)
    app, stream = Terminal(ana.screen, DummyInput(), output).app, pyte.Stream(shown)

    async def play():
        for step in range(120):
            ana.wait(0.4)
            ana.press(["enter", "tab", "?", "escape", "right"][step % 5])
            if step % 30 == 7:
                ana.size = (40, 16) if ana.size == (80, 24) else (80, 24)
                shown.resize(*ana.size[::-1])
            elif step % 30 == 20:
                app.renderer.clear()
            with set_app(app):
                app.renderer.render(app, app.layout)
            stream.feed(sent.getvalue())
            sent.seek(0)
            sent.truncate()
            assert "\n".join(row.rstrip() for row in shown.display) == ana.sees()

    asyncio.run(play())
