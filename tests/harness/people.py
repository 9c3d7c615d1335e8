"""The real client, screen and line mode, wired to the server in memory."""

import io
import pickle
import re
from functools import cached_property
from math import inf
from random import Random
from types import FunctionType

import msgspec
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from sixes_client.core import effects, intents, reports
from sixes_client.core.players import changing_device
from sixes_client.core.profile import Profile
from sixes_client.core.state.progress import GoTo, Open, Progress
from sixes_client.core.tables.turns import result_ends_at
from sixes_client.runtime.installed import Installed, Network
from sixes_client.runtime.link import completed
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.full_screen.display import FullScreen
from sixes_client.terminal.line_mode.dialogue import Dialogue
from sixes_client.text.complaints import player_refused
from sixes_protocol import requests
from sixes_protocol.framing import EVENT_BYTES, Unframer, frame, read_event, read_re, with_fields
from sixes_server.bots.levels import worths
from tests.harness.keyboard import Mouse, NoTerminal, Parser, hand_over
from tests.harness.memory import Wire

# A client's contribution changes the deal, so it is seeded like the server's secret.
CHANCE = Random()
LOBBY = intents.JoinServer(None)


def text_of(canvas):
    return "\n".join("".join([cell.char for cell in row]).rstrip() for row in canvas.rows)


def through_json(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def play_out(*people):
    """Until each is at a game's end, or at no table. Everyone plays their first card that fits."""
    while busy := [it for it in people if it.view and (it.view.phase == "playing" or it.result)]:
        if mover := next((each for each in busy if each.to_move), None):
            mover.do(intents.Play(next(iter(mover.view.playable), None), mover.view.turn.turn))
        else:
            busy[0].go_on_if_awaited()
            busy[0].wait(1)
            for each in people:
                each.wait(0)


def play_the_worst_card(person):
    """This leaves a mistake for the review to open on."""
    view = person.view
    worth = worths(view.for_bot())
    card = min(worth, key=worth.get) if worth else next(iter(view.playable), None)
    person.do(intents.Play(card, view.turn.turn))


class Saved:
    """A client's state, to go back to. Its functions cannot be pickled, and never change."""

    def __init__(self, state):
        self._shared, file = [], io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.persistent_id = self._share
        pickler.dump(state)
        self._pickled = file.getvalue()

    def _share(self, part):
        if not isinstance(part, FunctionType | intents.Action):
            return None
        self._shared.append(part)
        return len(self._shared) - 1

    def load(self):
        unpickler = pickle.Unpickler(io.BytesIO(self._pickled))
        unpickler.persistent_load = self._shared.__getitem__
        return unpickler.load()


class Person:
    """`destination` is a request to make on arrival, an intent to start with, or None for home."""

    def __init__(
        self,
        server,
        name="Ana",
        destination=LOBBY,
        *,
        start=False,
        size=(80, 24),
        preferences=None,
        language="en",
        keyless=False,
        token=None,
        television=False,
        browser=False,
        **can,
    ):
        self.server, self.name, self.size, self.can = server, name, size, Capabilities(**can)
        profile = Profile(name, language, visual=not self.can.plain, keyless=keyless)
        profile.television = television
        self.token = token or name.encode().hex().rjust(32, "0")
        self.is_browser = browser
        if browser:  # As the gateway sets one up.
            known = server.status_of(self.token)
            profile.login, profile.nameless = known.name, not (known.name or known.moved)
            profile.browser = True
            self.runtime = Runtime(profile, None, lambda: server.now)
        else:
            self.runtime = Installed(profile, Network(discover=False), lambda: server.now).runtime
        self.runtime.wall_clock = lambda: server.epoch + server.now
        self.state = self.runtime.state
        self.state.chance = CHANCE
        self.state.preferences = preferences or self.state.preferences
        self.runtime.handle(effects.Connect, lambda effect: self._dial(effect))
        self.runtime.handle(effects.RememberName, lambda effect: setattr(self, "name", effect.name))
        self.runtime.handle(effects.Send, lambda effect: self.send(effect.request, effect.id))
        self.runtime.handle(effects.Disconnect, lambda effect: self._hang_up())
        started = reports.ServerStarted([], None, unfinished=False)
        nothing = reports.HomeRead([], None)
        if not browser:
            self.runtime.handle(effects.StartServer, lambda effect: self.runtime.dispatch(started))
            self.runtime.handle(effects.ReadHome, lambda effect: self.runtime.dispatch(nothing))
        self.said, self.tamper, self.wire = "", lambda fields: fields, None
        self._parser = Parser()
        self.line_mode = self.can.plain and Dialogue(self.runtime, self.can, self.write, rings=True)
        self.arrive(destination, start)
        if browser and name and self.scene.page and self.scene.page.id == "newcomer":
            self.answer(name)

    @classmethod
    def television(cls, server, code, **looks):
        return cls(server, "Screen", intents.JoinServer(None, code), television=True, **looks)

    def arrive(self, destination, start=False):
        if isinstance(destination, requests.Request):
            self.runtime.dispatch(reports.Launched(LOBBY))
            going = isinstance(destination, requests.Join | requests.Watch)
            self.session.progress = Progress(
                GoTo(destination) if going else Open(destination, start)
            )
        else:
            self.runtime.dispatch(reports.Launched(destination))
        self.wait(0)

    @property
    def scene(self):
        return self.runtime.scene()

    @property
    def session(self):
        return self.state.session

    @property
    def view(self):
        return self.state.table and self.state.table.view

    @property
    def result(self):
        return self.state.table and self.state.table.result

    @property
    def to_move(self):
        return self.scene.your_turn and not self.result

    @property
    def notation(self):
        return self.can.notation(self.scene.style)

    def restore(self, pickled):
        """Puts the client back to an earlier state. The server stays as it is."""
        self.state = self.runtime.state = pickled.load()
        self.state.chance = CHANCE
        self.runtime._scene = None

    def do(self, happened):
        self.runtime.dispatch(happened)
        self.server.step()

    @property
    def labels(self):
        return [choice.label for choice in self.scene.page.choices]

    @property
    def notification(self):
        return self.scene.notification.text if self.scene.notification else ""

    @property
    def status(self):
        return self.scene.holdup.text if self.scene.holdup else ""

    def dismiss(self):
        self.do(intents.Dismiss(self.scene.notification.number))

    def choose(self, *labels):
        """On whatever front end: each in turn, from the page that the last one led to."""
        for label in labels:
            assert label in self.labels
            self.do(self.scene.page.choices[self.labels.index(label)].intent)
            self.wait(0)

    def answer(self, text):
        self.do(intents.Answer(self.scene.page.question.name, text))
        self.wait(0)

    def get_transfer_code(self):
        self.state.effects = []
        self.state.run(changing_device.get_code(self.state))
        for effect in self.state.effects:
            self.send(effect.request, effect.id)
        self.wait(0)

    def say(self, text):
        self.do(intents.Say(text))

    def log(self, *kinds):
        return [line.text for line in self.scene.log if not kinds or line.kind in kinds]

    # The connection

    def _dial(self, connect=None):
        """With no `connect`, it comes back after a break."""
        if connect:
            self._hang_up()
            self._connecting = connect
            self.name = connect.name if self.is_browser else self.name
        elif self.runtime.signed_in:
            self._connecting = self._connecting.once_signed_in()
        wire = self.wire = Wire(self.server)
        wire.send = lambda frames: wire.closed or wire is not self.wire or self._hear(frames)
        hello = requests.Hello(1, self.name, self.token, screen=self.state.profile.television)
        self.send(completed(hello, self._connecting))

    def send(self, request, id=None):
        framed = frame(request)
        self.wire.outgoing.append(framed if id is None else with_fields(framed, id=id))

    def receive(self, fields):
        self.runtime.dispatch(reports.Received(read_event(fields), read_re(fields)))

    def _hang_up(self):
        if self.wire:
            self.wire.pump()
            self.wire.closed = True

    def _hear(self, frames):
        for fields in Unframer(EVENT_BYTES).feed(b"".join(frames)):
            if fields["type"] == "ping":
                self.send(requests.Pong())
            elif fields["type"] == "error" and fields.get("cause") == "moved":
                self.runtime.dispatch(reports.Disconnected(self.server.now))
                self._dial()
            elif fields["type"] == "error" and self._refuses_player(fields):
                by_code = bool(self._connecting.transfer_code)
                why = player_refused(read_event(fields), by_code=by_code)
                self.runtime.dispatch(reports.PlayerRefused(why))
            elif told := self.tamper(fields):
                self.receive(told)

    def _refuses_player(self, error):
        return error["code"] in ("no_such_player", "not_now") and not self.runtime.signed_in

    def go_silent(self):
        """The link is dead, and neither side knows yet."""
        self.wire.send = lambda frames: None
        self.wire.pump = lambda: False

    def connect(self):
        self._dial()
        self.wait(0)

    def drop(self):
        self.wire.closed = True
        self.do(reports.Disconnected(self.server.now + 3))

    def wait(self, seconds):
        end = self.server.now + seconds
        assert end < 5000, "what this test is waiting for never happened"
        self.server.step()
        while (due := min(self.runtime.deadline(), self.server.deadline)) <= end:
            self.server.now = max(self.server.now, due)
            self.do(reports.Tick())
        self.server.now = end

    def go_on_if_awaited(self):
        """Someone who is alone, with no clock, has a round's result until they go on."""
        if self.result and not self.view.lesson and result_ends_at(self.state.table) == inf:
            self.wait(1)
            self.do(intents.GoOn())

    def wait_for_turn(self):
        while not self.to_move:
            self.go_on_if_awaited()
            assert min(self.runtime.deadline(), self.server.deadline) < inf
            self.wait(0.1)

    # The full screen

    @cached_property
    def _full_screen(self):
        with create_app_session(DummyInput(), DummyOutput()):
            return FullScreen(self.runtime, NoTerminal(), self.can)

    @property
    def screen(self):
        return self._full_screen.screen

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
            self.press_together(key)
            self.server.step()

    def press_together(self, *keys):
        """The server has no time to answer."""
        hand_over(self._full_screen.app, *keys)

    def sends(self, *reads):
        """Bytes as a terminal sends them, each argument in one read, and then nothing."""
        for text in reads:
            self.press_together(*self._parser.feed(text))
            self.server.step()
        self.press(*self._parser.give_up_waiting())

    def click(self, text):
        canvas = self.canvas()
        y, row = [(y, row) for y, row in enumerate(text_of(canvas).split("\n")) if text in row][-1]
        self.press(Mouse(0, row.index(text), y))

    def play_until(self, done):
        while not done():
            if self.to_move:
                line = "1" if self.view.playable else ""
                self.type(line) if self.line_mode else self.press("enter")
            else:
                self.go_on_if_awaited()
                self.wait(0.2)

    # Line mode

    def write(self, text):
        self.said += text

    def type(self, line):
        """Returns all that was said in answer."""
        before = len(self.said)
        self.line_mode.take(line)
        self.wait(0)
        return self.said[before:]

    def pick(self, label):
        return self.type(re.findall(rf"(?m)^(\d+)\. {re.escape(label)}", self.said)[-1])
