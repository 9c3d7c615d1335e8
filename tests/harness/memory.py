"""The whole server in memory, on a virtual clock, and raw clients of it."""

from random import Random

import msgpack

from sixes_protocol import events
from sixes_protocol.cards import deck_of
from sixes_protocol.framing import EVENT_BYTES, Unframer, read_event
from sixes_protocol.view import View
from sixes_server.admin.moderation import Moderation
from sixes_server.game_server import GameServer
from sixes_server.settings import Settings
from sixes_server.store.database import connect
from sixes_server.store.journal import Journal
from sixes_server.store.schema import migrate

EPOCH = 1_800_000_000
DECK = frozenset(deck_of(52))


def framed(kind, **fields):
    body = msgpack.packb({"type": kind, **fields})
    return len(body).to_bytes(4) + body


class Server:
    def __init__(self, seed=0, database=None, **settings):
        self.settings, self.chance, self.now = Settings(**settings), Random(seed), 0.0
        self.database = database or connect(":memory:")
        migrate(self.database)
        self.wires, self.guests = [], 0
        self.epoch = EPOCH  # Moving this changes the date, and makes nothing fall due.
        self.worked = 0.0  # the server's stopwatch: work takes no time unless a test says so
        self.boot()

    def boot(self):
        self.journal = Journal(self.database, lambda: self.epoch + self.now, lambda: self.now)
        self.game_server = GameServer(
            self.settings, self.journal, self.chance, self.now, lambda: self.worked
        )
        self.lobby = self.game_server.lobby

    @property
    def deadline(self):
        """When the server next has something to do."""
        return self.game_server.deadline

    @property
    def door_secret(self):
        return self.game_server.door_secret

    def notify(self, code, message):
        self.game_server.output.notify(code, message)

    def admin(self, action, argument):
        """What `sixes-server admin` has the server do. Raises CommandError."""
        moderation = Moderation(self.game_server)
        answer = getattr(moderation, action.replace("-", "_"))(argument, self.now)
        self.step()
        return answer

    def crash(self, down_for=0):
        """Whatever was not committed is lost, and nobody is told."""
        for wire in self.wires:
            wire.closed = True
        self.wires, self.now = [], self.now + down_for
        self.boot()

    def fill_disk(self, full=True):
        self.database.execute(f"PRAGMA query_only = {full}")

    def step(self):
        """Do everything that is due by now."""
        while True:
            self.game_server.step(self.now)
            if ended := [wire for wire in self.wires if wire.closed]:
                self.wires = [wire for wire in self.wires if not wire.closed]
                for wire in ended:
                    self.game_server.disconnect(wire.connection, self.now)
            elif not any([wire.pump() for wire in self.wires]) and self.deadline > self.now:  # noqa: C419
                return

    def wait(self, seconds):
        end = self.now + seconds
        self.step()
        while self.deadline <= end:
            self.now = self.deadline
            self.step()
        self.now = end

    def guest(self, name="Ana", address="127.0.0.1", **hello):
        self.guests += 1
        guest = Guest(self, name, hello.pop("token", f"{self.guests:032}"), address)
        guest.script = hello.pop("bot", False)
        return guest.connect(**hello)

    def screen(self, code=None, **hello):
        screen = self.guest("", screen=True, **hello)
        if code:
            screen.send("watch", table=code)
        return screen

    def table(self, people=5, start=True, **options):
        """People at a new table, by seat. Nobody waits for bots or the clock unless asked to."""
        guests = [
            self.guest(name) for name in ["Ana", "Bo", "Carmen", "Dani", "Eli", "Fe"][:people]
        ]
        guests[0].send("create", **{"pace": 0, "turn_seconds": 0, **options})
        for guest in guests[1:]:
            guest.send("join", table=guests[0].view.code)
        if start:
            guests[0].send("start")
        return guests


class Wire:
    """What stands in for a socket."""

    encrypted = False

    def __init__(self, server, address="127.0.0.1"):
        self.server, self.closed = server, False
        self.incoming, self.outgoing = [], []
        self.connection = server.game_server.connect(self, address, server.now)
        server.wires.append(self)

    def send(self, frames):
        if not self.closed:
            self.incoming += frames

    def close(self):
        self.closed = True

    def arrive(self, raw):
        """The server reads this, but stores and answers nothing until its next step."""
        self.server.game_server.receive(self.connection, raw, self.server.now)

    def pump(self):
        """True if the server has been given something to do."""
        outgoing, self.outgoing = self.outgoing, []
        for each in outgoing:
            self.arrive(each)
        return bool(outgoing)


class Guest:
    """Speaks in plain dictionaries, and folds what it hears into a view."""

    def __init__(self, server, name, token, address="127.0.0.1"):
        self.server, self.name, self.token, self.address = server, name, token, address
        self.heard, self.view, self.deaf, self.wire = [], None, False, None
        self.script, self.tournament = False, None

    def connect(self, **hello):
        wire = self.wire = Wire(self.server, self.address)
        wire.send = lambda frames: wire.closed or wire is not self.wire or self._hear(frames)
        self.view, self.deaf = None, False
        if self.script:
            hello["bot"] = True
        self.greeting = self.send(
            "hello", **{"protocol": 1, "name": self.name, "token": self.token, **hello}
        )
        return self

    def _hear(self, frames):
        for fields in [] if self.deaf else Unframer(EVENT_BYTES).feed(b"".join(frames)):
            event = read_event(fields)
            if isinstance(event, events.Ping):
                self.wire.outgoing.append(framed("pong"))
                continue
            self.heard.append(fields)
            if isinstance(event, events.Welcome):
                self.id = event.player
            elif isinstance(event, events.Table):
                self.view = View.of(event)
            elif isinstance(event, events.Tournament):
                self.tournament = fields
            elif isinstance(event, events.Left):
                self.view = None
            elif self.view:
                self.view.apply(event)

    def write(self, raw):
        """Returns all that came in answer."""
        before = len(self.heard)
        if not self.wire.closed:
            self.wire.outgoing.append(raw)
        self.server.step()
        return self.heard[before:]

    def send(self, kind, /, **fields):
        return self.write(framed(kind, **fields))

    def refused(self, kind, /, **fields):
        (answer,) = self.send(kind, **fields)
        assert answer["type"] == "error"
        return answer["code"]

    def last(self, kind):
        return next(each for each in reversed(self.heard) if each["type"] == kind)

    def count(self, kind):
        return sum(each["type"] == kind for each in self.heard)

    def drop(self):
        self.wire.closed = True
        self.server.step()

    def move(self, rng=None):
        turn = self.view.turn
        if not turn.playable:
            return self.send("pass", turn=turn.turn)
        return self.send(
            "play", turn=turn.turn, card=rng.choice(turn.playable) if rng else turn.playable[0]
        )


def in_turn(guests):
    return next(
        (each for each in guests if not each.wire.closed and each.view and each.view.my_turn), None
    )


def play(guests, until=lambda view: view.phase == "over"):
    while not until(guests[0].view):
        if guest := in_turn(guests):
            guest.move()
        else:
            assert not guests[0].view.status.paused
            guests[0].server.wait(0.5)


def cards_in(value):
    """Every card that a message names, alone or in a list with spaces."""
    if isinstance(value, str):
        return DECK.intersection(value.split())
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return set().union(*map(cards_in, parts)) if isinstance(parts, list) else set()
