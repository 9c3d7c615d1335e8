"""The real client, screen and line mode, wired to the server in memory."""

import re
from math import inf

from sixes_client.client import Client
from sixes_client.machine import Machine
from sixes_client.plain.line_mode import LineMode
from sixes_client.play.session import Wish
from sixes_client.preferences import Preferences
from sixes_client.screens.screen import Screen
from sixes_client.surroundings import Surroundings
from sixes_protocol import requests
from sixes_protocol.framing import EVENT_BYTES, Unframer, frame, read_event
from tests.harness.memory import Wire


def text_of(canvas):
    rows = (
        "".join(row[x].char if x in row else " " for x in range(canvas.width))
        for row in canvas.rows
    )
    return "\n".join(row.rstrip() for row in rows)


class Person:
    interactive = True

    def __init__(self, server, name="Ana", wish=None, size=(80, 24), preferences=None, **around):
        self.server, self.name, self.size = server, name, size
        self.client = Client(
            Surroundings(**around),
            preferences or Preferences(),
            Machine(discover=False),
            lambda: server.now,
        )
        self.said, self.tamper = "", lambda fields: fields
        self.screen = Screen(self.client)
        self.line_mode = LineMode(self.client, self) if around.get("plain") else None
        if wish is not False:
            self.arrive(wish if isinstance(wish, Wish) else Wish(wish))

    def arrive(self, wish):
        self.client.visit = self.client.new_visit(wish)
        self.session = self.client.visit.session
        self.connect()

    @property
    def view(self):
        return self.session.view

    def connect(self):
        wire = self.wire = Wire(self.server)
        wire.send = lambda frames: wire.closed or self._hear(frames)
        self.session.linked(lambda request: wire.outgoing.append(frame(request)))
        self.session.send(requests.Hello(1, self.name, self.name.encode().hex().rjust(32, "0")))
        self.server.step()
        self.session.tick()
        self.server.step()

    def _hear(self, frames):
        for fields in Unframer(EVENT_BYTES).feed(b"".join(frames)):
            if fields["type"] == "ping":
                self.session.send(requests.Pong())
            elif told := self.tamper(fields):
                self.session.receive(read_event(told))

    def drop(self):
        self.wire.closed = True
        self.session.unlinked(self.server.now + 3)
        self.server.step()

    def wait(self, seconds):
        end = self.server.now + seconds
        assert end < 5000, "what this test is waiting for never happened"
        self.server.step()
        while (due := min(self.session.deadline(), self.server.deadline)) <= end:
            self.server.now = max(self.server.now, due)
            self.session.tick()
            self.server.step()
        self.server.now = end

    def wait_for_turn(self):
        while not self.session.turn.mine or self.session.result:
            assert min(self.session.deadline(), self.server.deadline) < inf
            self.wait(0.1)

    # The full screen

    def canvas(self):
        return self.screen.draw(*self.size)

    def sees(self):
        canvas = self.canvas()
        assert canvas.cut == []
        return text_of(canvas)

    def reads(self):
        """The screen as running text, whatever its line breaks."""
        return " ".join(self.sees().split())

    def press(self, *keys):
        for key in keys:
            self.screen.press(key)
            self.server.step()

    def click(self, text):
        canvas = self.canvas()
        y, row = [(y, row) for y, row in enumerate(text_of(canvas).split("\n")) if text in row][-1]
        self.screen.click(row.index(text), y)
        self.server.step()

    def play_until(self, done):
        while not done():
            if self.session.turn.mine and not self.session.result:
                line = "1" if self.view.playable else ""
                self.type(line) if self.line_mode else self.press("enter")
            else:
                self.wait(0.2)

    # Line mode

    def write(self, text):
        self.said += text

    def hide_typing(self, hidden):
        self.hidden = hidden

    def type(self, line):
        """Returns all that was said in answer."""
        before = len(self.said)
        self.line_mode.take(line)
        self.server.step()
        return self.said[before:]

    def pick(self, label):
        return self.type(re.findall(rf"(?m)^(\d+)\. {re.escape(label)}", self.said)[-1])
