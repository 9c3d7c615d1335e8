"""Tables of five raw clients, all in one thread, playing as fast as they are told to."""

import heapq
import itertools
import multiprocessing
import selectors
import socket
import ssl
import time
from contextlib import contextmanager

import msgspec

from tests.harness.memory import framed

_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TLS.check_hostname, _TLS.verify_mode = False, ssl.CERT_NONE


class Heard(msgspec.Struct):
    """The few fields that the load needs, so that it costs less than the server does."""

    type: str
    seat: int | None = None
    turn: int = 0
    playable: list[str] | None = None
    code: str = ""
    commitment: str = ""


_read = msgspec.msgpack.Decoder(Heard).decode


class Player:
    def __init__(self, table):
        self.table, self.seat, self.rest = table, None, b""
        self.turn = self.sent_at = None
        load = table.load
        self.socket = socket.create_connection(("127.0.0.1", load.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if load.tls:
            self.socket = _TLS.wrap_socket(self.socket)
        load.selector.register(self.socket, selectors.EVENT_READ, self)
        self.send("hello", protocol=1, name=f"p{next(load.numbers)}")

    def send(self, kind, **fields):
        self.socket.sendall(framed(kind, **fields))

    def receive(self):
        more = self.socket.recv(65536)
        assert more, "the server hung up"
        rest, at = self.rest + more, 0
        while len(rest) >= (end := at + 4 + int.from_bytes(rest[at : at + 4])):
            self._hear(_read(rest[at + 4 : end]))
            at = end
        self.rest = rest[at:]

    def _hear(self, message):
        kind, table = message.type, self.table
        if kind == "turn":
            if message.playable is not None and message.turn != (self.turn and self.turn.turn):
                self.turn = message
                table.load.when_due(table, self.move)
        elif kind in ("played", "passed"):
            if message.seat == self.seat and self.sent_at:
                table.load.confirmed(self.sent_at)
        elif kind == "dealt" and table.load.tls:  # as the shipped client does
            self.send("contribute", commitment=message.commitment, contribution="ab" * 32)
        elif kind == "table":
            self.seat, table.code = message.seat, message.code
        elif kind == "ping":
            self.send("pong")
        elif kind == "game_over" and self is table.players[0]:
            table.load.on_game_over(table)
        assert kind != "error", message.code

    def move(self):
        self.sent_at = time.perf_counter()
        if self.turn.playable:
            self.send("play", turn=self.turn.turn, card=self.turn.playable[0])
        else:
            self.send("pass", turn=self.turn.turn)


class Table:
    def __init__(self, load, people, options):
        self.load, self.code, self.due = load, "", 0.0
        self.players = [Player(self)]
        self.players[0].send("create", **{"rules": {"chips": 100}, "pace": 0, **options})
        load.run(until=lambda: self.code)
        for _ in range(1, people):
            self.players.append(Player(self))
            self.players[-1].send("join", table=self.code)
        load.run(until=lambda: all(each.seat is not None for each in self.players))

    def start(self):
        self.players[0].send("start")

    def leave(self):
        for each in self.players:
            each.send("leave")
            self.load.selector.unregister(each.socket)
            each.socket.shutdown(socket.SHUT_WR)
        for each in self.players:
            while each.socket.recv(65536):
                pass
            each.socket.close()


class Load:
    """`period` is the seconds between one table's moves; with 0 they are answered at once."""

    def __init__(self, port, period=0.0, tls=False):
        self.port, self.period, self.tls = port, period, tls
        self.selector, self.numbers = selectors.DefaultSelector(), itertools.count()
        self.tables, self.latencies, self._timers = [], [], []
        self.on_game_over = Table.start
        # The longest that a move waited with no move confirmed at any table.
        self.longest_pause = self._confirmed_at = 0.0

    def seat(self, tables, people=5, **options):
        new = [Table(self, people, options) for _ in range(tables)]
        self.tables += new
        return new

    def start(self):
        now = time.perf_counter()
        for number, table in enumerate(self.tables):
            table.due = now + self.period * number / len(self.tables)  # spread evenly
            table.start()

    def confirmed(self, sent_at):
        now = time.perf_counter()
        self.latencies.append(now - sent_at)
        self.longest_pause = max(self.longest_pause, now - max(self._confirmed_at, sent_at))
        self._confirmed_at = now

    def when_due(self, table, move):
        if not self.period:
            return move()
        while table.due < time.perf_counter():
            table.due += self.period
        return heapq.heappush(self._timers, (table.due, next(self.numbers), move))

    def run(self, seconds=None, until=lambda: False):
        end = time.perf_counter() + (seconds or 60)
        while not until() and (now := time.perf_counter()) < end:
            while self._timers and self._timers[0][0] <= now:
                heapq.heappop(self._timers)[2]()
            wake = min(end, self._timers[0][0]) if self._timers else end
            for key, _ in self.selector.select(wake - time.perf_counter()):
                key.data.receive()
        assert seconds or until(), "the server does not answer"

    def close(self):
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()
        self.selector.close()


@contextmanager
def beside(load):
    """In a process of its own, so that it does not delay the measuring."""
    context = multiprocessing.get_context("fork")
    ready = context.Event()
    process = context.Process(target=load, args=[ready.set])
    process.start()
    try:
        assert ready.wait(30), "the load did not begin"
        yield
        assert process.is_alive(), "the load failed"
    finally:
        process.kill()
        process.join()
