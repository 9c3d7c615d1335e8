"""What a gateway's players wait, while ten other connections send it all that they can."""

import asyncio
import json
import random
import socket
import warnings
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from secrets import token_hex

import aiohttp

from tests.harness.processes import Processes, RealServer, children_of
from tools.benchmarks.browsers import sit
from tools.benchmarks.client import Typist
from tools.benchmarks.club import store_a_clubs_games
from tools.benchmarks.costly import CONNECTIONS
from tools.benchmarks.gauges import cpu_seconds, latency
from tools.benchmarks.load import beside

with warnings.catch_warnings(action="ignore"):
    import asyncssh

SETTLING_SECONDS, SECONDS = 1, 8
TABLES = 4
Flood = Callable[[RealServer], Awaitable[None]]


class Hasty(random.Random):
    """Makes every player act three times a second, so that a short run has many moves."""

    def uniform(self, a: float, b: float) -> float:
        return super().uniform(0.2, 0.4)


def web_floods(processes: Processes) -> Iterator[str]:
    """a tap to the other browsers at four tables, while ten connections flood the same gateway"""
    store_a_clubs_games(processes.folder / "server")
    server = processes.server("--web-port", 0, "--web-proxies", "127.0.0.1")
    pages = [{"type": "Open", "page": "help"}, {"type": "Back"}]
    standings = [{"type": "ShowStandings", "period": "month"}, {"type": "Back"}]
    floods: dict[str, Flood] = {
        "nothing": _nothing,
        "pings": partial(_send_frames, [None]),
        "4 kB of nonsense": partial(_send_frames, [{"type": "x" * 4000}]),
        "pages opened and closed": partial(_send_frames, pages),
        "standings": partial(_send_frames, standings),
        "requests for the page": _ask_for_the_page,
        "new remote users": partial(_send_frames, []),
        "new remote users, from one address": partial(_send_frames, [], address="192.0.2.7"),
    }
    yield from _measure(server, floods, _browsers_at_tables)


def ssh_floods(processes: Processes) -> Iterator[str]:
    """a key to its redraw at four tables, while ten connections flood the same gateway"""
    store_a_clubs_games(processes.folder / "server")
    server = processes.server(ssh=True)
    floods: dict[str, Flood] = {
        "nothing": _nothing,
        "keys that turn pages": partial(_at_a_terminal, lambda channel: channel.write(b"?q" * 50)),
        "the largest resizes": partial(_at_a_terminal, _resize),
        "lines from a pipe": _pipe_lines,
        "packets that mean nothing": partial(_at_a_terminal, _send_debug),
        "new connections": _shake_hands,
    }
    yield from _measure(server, floods, _typists_at_tables)


def _measure(
    server: RealServer,
    floods: dict[str, Flood],
    seat_players: Callable[[RealServer, list[float]], Awaitable[list[asyncio.Task[None]]]],
) -> Iterator[str]:
    (gateway,) = children_of(server.process.pid)

    async def scene() -> str:
        waits: list[float] = []
        playing = await seat_players(server, waits)
        await asyncio.sleep(SETTLING_SECONDS)
        waits.clear()
        before = cpu_seconds(gateway)
        await asyncio.sleep(SECONDS)
        assert not any(task.done() for task in playing)
        return f"gateway {(cpu_seconds(gateway) - before) / SECONDS:.0%} busy, {latency(waits)}"

    for name, flood in floods.items():
        with beside(partial(_flood_forever, server, flood)):
            yield f"{name}: {asyncio.run(scene())}"


def _flood_forever(server: RealServer, flood: Flood, begin: Callable[[], None]) -> None:
    async def come_back_whenever_thrown_out() -> None:
        while True:
            with suppress(OSError, aiohttp.ClientError, asyncssh.Error):
                await flood(server)
            await asyncio.sleep(0)

    async def together() -> None:
        await asyncio.gather(*(come_back_whenever_thrown_out() for _ in range(CONNECTIONS)))

    begin()
    asyncio.run(together())


async def _nothing(server: RealServer) -> None:
    await asyncio.sleep(60)


def _open_table(server: RealServer) -> tuple[str, Callable[[], None]]:
    """Return a new table's code, and a function that takes its opener away."""
    opener = server.guest("Opener")
    code = opener.open_table(rules={"chips": 100}, pace=0.05, turn_seconds=60)

    def leave() -> None:
        opener.send("leave")
        opener.until("left")
        opener.close()

    return code, leave


# The browser gateway


def _session(server: RealServer, address: str = "127.0.0.1") -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        f"http://127.0.0.1:{server.web_port}",
        headers={"X-Forwarded-For": address},
        cookie_jar=aiohttp.DummyCookieJar(),
    )


async def _browsers_at_tables(server: RealServer, waits: list[float]) -> list[asyncio.Task[None]]:
    session = _session(server)

    async def keep_session() -> None:
        async with session:
            await asyncio.Event().wait()

    playing = [asyncio.create_task(keep_session())]
    for _ in range(TABLES):
        code, leave = _open_table(server)
        taps: dict[str, float] = {}
        for seat in range(5):
            if seat == 4:
                leave()
            playing.append(await sit(session, code, Hasty(1), taps, waits))
    return playing


async def _send_frames(
    messages: list[dict[str, str] | None], server: RealServer, address: str = "127.0.0.1"
) -> None:
    """Arrive as a new remote user, and send these until the gateway hangs up. None is a ping."""
    async with _session(server, address) as session:
        async with session.get("/") as page:
            page.raise_for_status()
        origin = str(page.url.origin())
        async with session.ws_connect("/_/socket", origin=origin) as link:
            await link.send_json({"type": "Arrival", "tab": "", "secret": token_hex()})
            await link.send_json({"type": "Answer", "question": "newcomer", "text": "Pest"})
            async for update in link:
                if "Lobby" in update.data:
                    break
            reading = asyncio.create_task(_read_to_the_end(link))
            for message in cycle(messages):
                if reading.done():
                    break
                await (link.send_str(json.dumps(message)) if message else link.ping())
                await asyncio.sleep(0)
            reading.cancel()


async def _read_to_the_end(link: aiohttp.ClientWebSocketResponse) -> None:
    async for _update in link:
        pass


async def _ask_for_the_page(server: RealServer) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
    writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n" * 5000)
    while await reader.read(2**16):
        pass
    writer.close()


# The SSH gateway

_SIZES = cycle([(500, 200), (499, 199)])


async def _typists_at_tables(server: RealServer, waits: list[float]) -> list[asyncio.Task[None]]:
    typists = []
    for _ in range(TABLES):
        code, leave = _open_table(server)
        typists += [await Typist().arrive(asyncssh, server.ssh_port, code) for _ in range(2)]
        leave()
        typists[-2].channel.write(b"\r")
    await asyncio.sleep(SETTLING_SECONDS)
    for each in typists:
        each.waits = waits
    return [asyncio.create_task(each.type(Hasty(1))) for each in typists]


def _connect(server: RealServer) -> Awaitable[asyncssh.SSHClientConnection]:
    nothing = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
    return asyncssh.connect("127.0.0.1", server.ssh_port, username="pest", password="", **nothing)


async def _at_a_terminal(
    send: Callable[[asyncssh.SSHClientChannel[bytes]], None],
    server: RealServer,
    terminal: str | None = "xterm-256color",
) -> None:
    async with await _connect(server) as connection:
        connection.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
        channel, _ = await connection.create_session(
            asyncssh.SSHClientSession, term_type=terminal, term_size=(80, 24), encoding=None
        )
        while not connection.is_closed():
            for _ in range(10):
                send(channel)
            await asyncio.sleep(0.01)  # That is far more than the gateway will take.


def _resize(channel: asyncssh.SSHClientChannel[bytes]) -> None:
    channel.change_terminal_size(*next(_SIZES))


def _send_debug(channel: asyncssh.SSHClientChannel[bytes]) -> None:
    channel.get_connection().send_debug("")


async def _pipe_lines(server: RealServer) -> None:
    await _at_a_terminal(lambda channel: channel.write(b"help\n" * 20), server, terminal=None)


async def _shake_hands(server: RealServer) -> None:
    async with await _connect(server):
        pass
