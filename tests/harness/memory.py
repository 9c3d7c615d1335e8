"""The whole server in memory, with its real tasks on a virtual clock, and raw clients of it."""

from collections import deque
from contextlib import contextmanager
from functools import cache, partial
from random import Random

import msgpack
import trio
from trio.testing import wait_all_tasks_blocked

from sixes_protocol import events
from sixes_protocol.cards import deck_of
from sixes_protocol.children import PlayerQuery
from sixes_protocol.framing import EVENT_BYTES, Unframer, read_event
from sixes_protocol.view import View
from sixes_server import serving
from sixes_server.admin import moderation
from sixes_server.bots.levels import steadiest
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.players.handlers.admission import answer_gateway
from sixes_server.settings import Settings
from sixes_server.store.database import connect
from sixes_server.store.store import Store
from sixes_server.store.upgrade.copying import migrate
from tests.harness.lock_step import LockStep

EPOCH = 1_800_000_000
DECK = frozenset(deck_of(52))


def framed(kind, **fields):
    body = msgpack.packb({"type": kind, **fields})
    return len(body).to_bytes(4) + body


@cache
def _empty_database():
    database = connect(":memory:")
    migrate(database)
    return database.serialize("main")


def new_database():
    """A copy, since running every migration would take longer than most tests do."""
    database = connect(":memory:")
    database.deserialize("main", _empty_database())
    return database


class Server:
    def __init__(self, seed=0, database=None, **settings):
        self.settings, self.chance = Settings(**settings), Random(seed)
        self.database = database or new_database()
        migrate(self.database)
        self.wires, self.guests = [], 0
        self.epoch = EPOCH  # Moving this changes the date, and makes nothing fall due.
        self.faults = []  # A client has raised these while it was being sent something.
        self._loop, self._life, self._disk = LockStep(seed), None, None
        self.after_step = lambda: None
        self.boot()

    def boot(self):
        def date():
            return self.epoch + self.now

        database, size = self.database, self.settings.event_bytes
        self.store = Store(database, database, size, date, lambda: self.now, self._as_in_a_thread)
        self.game_server = GameServer(self.settings, self.store, self.chance, lambda: self.now)
        self.lobby = self.game_server.lobby
        self._loop.run(self._start)

    async def _start(self):
        await self._kill()
        await self._loop.nursery.start(self._live)
        await wait_all_tasks_blocked()

    async def _live(self, task_status):
        async with trio.open_nursery() as self._life:
            task_status.started()
            await serving.run(self.game_server, trio.Event())

    async def _kill(self):
        if self._life:
            self._life.cancel_scope.cancel()
            await wait_all_tasks_blocked()
            self._life = None

    async def _as_in_a_thread(self, function, *arguments):
        if self._disk is not None:
            await self._disk.wait()
        await trio.lowlevel.checkpoint_if_cancelled()
        return function(*arguments)

    def close(self):
        self._loop.close()

    @property
    def now(self):
        return self._loop.clock.now

    @now.setter
    def now(self, now):
        self._loop.clock.now = now

    @property
    def deadline(self):
        """When the server next has something to do."""
        return self._loop.clock.deadline

    @property
    def gateway_secret(self):
        return self.game_server.gateway_secret

    def call(self, function, *arguments):
        """Run an async function among the server's tasks. Return its result, or raise its fault."""

        async def call_and_step():
            try:
                return await function(*arguments)
            finally:
                await wait_all_tasks_blocked()
                await self._step()

        return self._loop.run(call_and_step)

    def do(self, function, *arguments):
        """Do the same with a plain function."""

        async def run():
            return function(*arguments)

        return self.call(run)

    def notify(self, code, message):
        self.game_server.connections.tell_everyone_now(events.Notice(code, message))

    def status_of(self, token):
        """What a gateway is told of a token."""
        return self.call(answer_gateway, self.game_server, PlayerQuery(token))

    def admin(self, action, argument):
        """What `sixes-server admin` has the server do. Raises CommandError."""
        return self.call(moderation.act, self.game_server, action, argument)

    def crash(self, down_for=0):
        """Whatever was not committed is lost, and nobody is told."""
        for wire in self.wires:
            wire.closed = True
        self._loop.run(self._kill)
        self.wires, self._disk, self.now = [], None, self.now + down_for
        self.boot()

    def fill_disk(self, full=True):
        self.database.execute(f"PRAGMA query_only = {full}")

    def stall_disk(self):
        self._disk = trio.Event()

    @contextmanager
    def slow_disk(self):
        """No commit or query ends until this does."""
        self.stall_disk()
        yield
        disk, self._disk = self._disk, None
        self.do(disk.set)

    def step(self):
        """Do everything that is due by now."""
        self.wait(0)

    def wait(self, seconds):
        end = self.now + seconds
        if self._stirring() or self.deadline <= end:
            self._loop.run(self._wait, end)
        self.now = end
        self.after_step()

    def _stirring(self):
        return [wire for wire in self.wires if wire.pump() or wire.is_new()]

    async def _wait(self, end):
        await self._step()
        while self.deadline <= end and not self._loop.clock.is_stopped:
            self.now = self.deadline
            await self._step()

    async def _step(self):
        while (stirring := self._stirring()) or self.deadline <= self.now:
            for wire in stirring:
                wire.wake(self._life)
            await wait_all_tasks_blocked()
            if self.faults:
                raise self.faults.pop()
        self.after_step()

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
    """What stands in for a socket. A test replaces `send`, to hear what the server sends."""

    def __init__(self, server, address="127.0.0.1"):
        self.server, self.closed = server, False
        self.incoming, self.outgoing = [], []
        self.link = _ServersEnd(self)  # This is what the server knows it by.
        self._task = partial(self.link.serve, server.game_server, address)
        server.wires.append(self)

    def send(self, frames):
        if not self.closed:
            self.incoming += frames

    def close(self):
        self.closed = True

    def arrive(self, raw):
        """The server reads this at its next step, even if the wire has been closed since."""
        self.link.unread.append(raw)

    def pump(self):
        """True if the server has been given something to do."""
        outgoing, self.outgoing = self.outgoing, []
        self.link.unread.extend(outgoing)
        return bool(outgoing)

    def is_new(self):
        end = self.link
        return self._task or (end.readable is not None and (end.unread or self.closed))

    def wake(self, nursery):
        task, self._task = self._task, None
        if task:
            nursery.start_soon(task)
        elif self.link.readable is not None:
            self.link.readable.set()


class _ServersEnd:
    encrypted = False

    def __init__(self, wire):
        self.wire, self.unread, self.readable = wire, deque(), None

    async def serve(self, game_server, address):
        connection = Connection(self, address)
        game_server.capacity.add(connection)
        try:
            await serving.serve_connection(game_server, connection)
        finally:
            game_server.capacity.remove(connection)
            self.wire.closed = True
            self.wire.server.wires[:] = [it for it in self.wire.server.wires if it is not self.wire]

    async def receive(self):
        while not (self.unread or self.wire.closed):
            try:
                self.readable = trio.Event()
                await self.readable.wait()
            finally:
                self.readable = None
        await trio.lowlevel.checkpoint_if_cancelled()
        return (self.unread.popleft() or await self.receive()) if self.unread else b""

    def send(self, frames):
        try:
            self.wire.send(frames)
        except Exception as fault:
            self.wire.server.faults.append(fault)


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

    def send_uncommitted(self, raw):
        """The server acts on this, and its commit never ends. Only a crash can follow."""
        self.server.stall_disk()
        self.write(raw)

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


def failure(guest):
    assert guest.wire.closed
    return guest.heard[-1]["code"]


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


def last_card(view):
    return view.playable[-1]


def play_alone(guest, choose=steadiest, until=lambda view: view.phase == "over"):
    while not until(guest.view):
        if not guest.view.my_turn:
            guest.server.wait(0.5)
        elif guest.view.playable:
            guest.send("play", turn=guest.view.turn.turn, card=choose(guest.view.for_bot()))
        else:
            guest.move()


def cards_in(value):
    """Every card that a message names, alone or in a list with spaces."""
    if isinstance(value, str):
        return DECK.intersection(value.split())
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return set().union(*map(cards_in, parts)) if isinstance(parts, list) else set()
