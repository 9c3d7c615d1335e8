"""The network layer on trio's virtual clock, over real sockets."""

import socket
import ssl
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from sixes_protocol.framing import EVENT_BYTES, Unframer
from sixes_server import router, serving
from sixes_server.command_errors import CommandError
from sixes_server.connections.limits import RequestLimit
from sixes_server.game_server import GameServer
from sixes_server.net.listener import listen
from sixes_server.net.socket_server import serve_socket
from sixes_server.net.tls import server_context
from sixes_server.settings import Settings
from sixes_server.store import database
from sixes_server.store.store import Store
from sixes_server.store.upgrade.copying import migrate
from tests.harness.memory import framed


class Peer:
    def __init__(self, stream):
        self.stream, self._unframer, self._heard = stream, Unframer(EVENT_BYTES), []

    async def send(self, kind, **fields):
        await self.stream.send_all(framed(kind, **fields))

    async def until(self, *kinds):
        """None at the end of the stream."""
        while True:
            while self._heard:
                if (message := self._heard.pop(0))["type"] in kinds:
                    return message
                if message["type"] == "ping":
                    await self.send("pong")
            if not (received := await self.stream.receive_some()):
                return None
            self._heard += self._unframer.feed(received)


async def at_once(function, *arguments):
    """A thread would let the virtual clock jump ahead."""
    return function(*arguments)


@pytest.fixture
async def service(nursery, tmp_path):
    memory = database.connect(":memory:")
    migrate(memory)
    settings = Settings(chat_burst=10**6, request_burst=10**6)
    store = Store(memory, memory, settings.event_bytes, in_thread=at_once)
    server = GameServer(settings, store, Random(0), trio.current_time)
    admit = partial(nursery.start_soon, serve_socket, server, server_context(tmp_path), nursery)
    service = SimpleNamespace(stop=trio.Event(), capacity=server.capacity, admit=admit)
    nursery.start_soon(serving.run, server, service.stop)
    await wait_all_tasks_blocked()
    return service


def connect(service, tls=False):
    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    if ours.family == socket.AF_INET:  # Windows' pair is TCP, whose buffers would grow.
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    service.admit(theirs, "127.0.0.1")
    stream = trio.SocketStream(trio.socket.from_stdlib_socket(ours))
    if tls:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        stream = trio.SSLStream(stream, context, https_compatible=False)
    return Peer(stream)


async def greeted(service, tls=False):
    peer = connect(service, tls)
    await peer.send("hello", protocol=1, name="Ana")
    await peer.until("welcome")
    return peer


async def test_no_request_is_held_back_however_many_are_connected(service, autojump_clock):
    crowd = [connect(service) for _ in range(250)]
    ana = await greeted(service)
    for _ in range(10):
        await ana.send("ping")
        await ana.until("pong")
    assert (trio.current_time(), len(service.capacity.admitted)) == (0, len(crowd) + 1)


@pytest.mark.parametrize("tls", [False, True], ids=["plain", "tls"])
async def test_a_whole_game_at_a_persons_pace(service, autojump_clock, tls):
    ana = await greeted(service, tls)
    await ana.send("create", rules={"chips": 2})
    await ana.send("start")
    while (turn := await ana.until("turn", "game_over"))["type"] == "turn":
        if playable := turn.get("playable"):
            await ana.send("play", turn=turn["turn"], card=playable[0])
        elif playable == []:
            await ana.send("pass", turn=turn["turn"])
    assert sum(turn["chips"]) == 10
    assert trio.current_time() > 20


async def test_frames_arrive_a_byte_at_a_time_or_many_at_once(service, autojump_clock):
    peer = connect(service)
    for byte in framed("hello", protocol=1, name="Ana"):
        await peer.stream.send_all(bytes([byte]))
        await wait_all_tasks_blocked()
    await peer.stream.send_all(framed("ping") * 1000)
    await peer.stream.send_eof()
    assert [await peer.until("pong") for _ in range(1001)] == [{"type": "pong"}] * 1000 + [None]


@pytest.mark.parametrize(
    "raw", [b"GET / HTTP/1.1\r\n\r\n", b"\xff\xff\xff\xff" + b"x" * 50_000], ids=["http", "4 GiB"]
)
async def test_garbage_is_answered_at_once_and_closed(service, autojump_clock, raw):
    peer = connect(service)
    await peer.stream.send_all(raw)
    assert (await peer.until("error"))["code"] == "bad_frame"
    assert await peer.until("error") is None
    assert trio.current_time() == 0


@pytest.mark.parametrize(
    "raw", [b"", b"\x16\x03", b"\x16" + b"x" * 100], ids=["silent", "half a handshake", "bad tls"]
)
async def test_a_connection_that_gets_nowhere_is_dropped(service, autojump_clock, raw):
    held = connect(service)
    await wait_all_tasks_blocked()
    assert service.capacity.admitted
    await held.stream.send_all(raw)
    await trio.sleep(13)
    assert not service.capacity.admitted


@pytest.mark.parametrize("tls", [False, True], ids=["plain", "tls"])
async def test_a_spectator_who_stops_reading_is_dropped_and_delays_nobody(
    service, autojump_clock, tls
):
    ana, spectator = await greeted(service), await greeted(service, tls)
    await ana.send("create")
    await spectator.send("watch", table=(await ana.until("table"))["code"])
    await spectator.until("table")
    for lines in range(2000):  # noqa: B007
        await ana.send("chat", text="🎴" * 300)
        await ana.until("chat")
        if len(service.capacity.admitted) == 1:
            break
    assert 256 * 1024 < lines * 1200 < 1024 * 1024
    assert trio.current_time() == 0


async def test_a_slow_reader_gets_everything_in_order(service, autojump_clock):
    ana = await greeted(service)
    await ana.send("create")
    for number in range(300):
        await ana.send("chat", text=f"{number} {'🎴' * 280}")
    await wait_all_tasks_blocked()
    assert [int((await ana.until("chat"))["text"].split()[0]) for _ in range(300)] == list(
        range(300)
    )


async def test_a_close_notify_is_answered_with_one(service, autojump_clock):
    ana = await greeted(service, tls=True)
    assert (await ana.stream.unwrap())[1] == b""


async def test_no_more_is_read_from_a_connection_than_it_can_be_answered(
    service, autojump_clock, monkeypatch
):
    ana, bo = await greeted(service), await greeted(service)
    read, feed = [], Unframer.feed
    monkeypatch.setattr(Unframer, "feed", lambda it, raw: read.append(len(raw)) or feed(it, raw))

    async def wait(limit, payer):
        await trio.sleep(5)

    monkeypatch.setattr(RequestLimit, "pace", wait)
    await ana.stream.send_all(framed("practise") + framed("ping") * 2000)
    await ana.stream.send_eof()
    await trio.sleep(1)
    assert read == [4096]
    monkeypatch.undo()
    await bo.send("ping")
    assert await bo.until("pong")
    assert [await ana.until("pong") for _ in range(2001)] == [{"type": "pong"}] * 2000 + [None]
    assert trio.current_time() == 5


async def test_a_fault_in_one_connection_ends_that_one_alone(service, autojump_clock, monkeypatch):
    ana, bo = await greeted(service), await greeted(service)
    with monkeypatch.context() as patch:
        patch.setattr(router, "handle", lambda *given, **more: 1 / 0)
        await ana.send("ping")
        assert await ana.until("pong") is None
    await bo.send("ping")
    assert await bo.until("pong")


async def test_a_full_server_says_so_in_tls_too(service, autojump_clock):
    service.capacity.most = 0
    peer = connect(service, tls=True)
    await peer.send("hello", protocol=1, name="Ana")
    assert (await peer.until("error"))["code"] == "server_full"


@pytest.mark.parametrize("tls", [False, True], ids=["plain", "tls, with close_notify"])
async def test_stopping_tells_the_players(service, autojump_clock, tls):
    ana = await greeted(service, tls)
    service.stop.set()
    assert (await ana.until("notice"))["code"] == "stopping"
    assert await ana.until("notice") is None


def test_an_address_that_cannot_be_used_is_named():
    (taken,) = listen("127.0.0.1", 0)
    with taken, pytest.raises(CommandError, match=r"Port \d+ is taken"):
        listen("127.0.0.1", taken.getsockname()[1])
    with pytest.raises(CommandError, match="not an address"):
        listen("..", 0)
