"""What the browser gateway costs, and what its remote users wait for."""

import asyncio
import json
import random
import time
from secrets import token_hex

import aiohttp
from playwright.sync_api import sync_playwright

from sixes_server.settings import Settings
from tests.harness.browser import PHONE, Device, dealt_in, launch
from tests.harness.processes import children_of
from tools.benchmarks.gauges import cpu_seconds, latency, resident_kib


def first_load(processes):
    """every byte to a phone with an empty cache, from scanning the code to its first turn"""
    server = processes.server("--web-port", 0)

    async def counting(reader, writer):
        from_gateway, to_gateway = await asyncio.open_connection("127.0.0.1", server.web_port)
        await asyncio.gather(relay(reader, to_gateway, []), relay(from_gateway, writer, received))

    async def relay(reader, writer, sizes):
        while data := await reader.read(65536):
            sizes.append(len(data))
            writer.write(data)
        writer.close()

    def session(port):
        with sync_playwright() as playwright:
            dealt_in(server, Device(launch(playwright), f"http://127.0.0.1:{port}", **PHONE))

    async def measure():
        async with await asyncio.start_server(counting, "127.0.0.1", 0) as meter:
            await asyncio.to_thread(session, meter.sockets[0].getsockname()[1])

    received = []
    asyncio.run(measure())
    yield f"{sum(received) / 1000:.1f} kB"


def browsers(processes):
    """200 browsers at 40 tables, each of whom taps a card 0.5 to 1.5 s into their turn"""
    yield from _players(processes, 200)


def full_web_gateway(processes):
    """the same with as many browsers as the gateway takes by default"""
    yield from _players(processes, Settings().web_visitors)


def _players(processes, count):
    server = processes.server("--web-port", 0)
    (gateway,) = children_of(server.process.pid)
    empty, rng, waits = resident_kib(gateway), random.Random(1), []

    async def scene():
        playing = []
        async with aiohttp.ClientSession(
            f"http://127.0.0.1:{server.web_port}",
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as session:
            for _ in range(count // 5):
                opener, taps = server.guest("Opener"), {}
                code = opener.open_table(rules={"chips": 100}, pace=0.8, turn_seconds=60)
                for _ in range(5 - 1):
                    playing.append(await sit(session, code, rng, taps, waits))
                opener.send("leave")
                opener.until("left")
                playing.append(await sit(session, code, rng, taps, waits))
            await asyncio.sleep(10)
            waits.clear()
            before = cpu_seconds(gateway)
            await asyncio.sleep(45)
            assert not any(task.done() for task in playing)
            for task in playing:
                task.cancel()
            return (cpu_seconds(gateway) - before) / 45, (resident_kib(gateway) - empty) / count

    busy, size = asyncio.run(scene())
    yield f"{size * 1024 / 1e6:.2f} MB a remote user, gateway {busy:.0%} busy"
    yield f"a tap to each other player's socket: {latency(waits)}"


async def sit(session, code, rng, taps, waits):
    """Speaks as the page does. Returns the task that plays, once there is a seat."""
    async with session.get(f"/{code}") as page:
        page.raise_for_status()
    origin = str(page.url.origin())
    socket = await session.ws_connect("/_/socket", origin=origin)
    await socket.send_json({"type": "Arrival", "tab": "", "secret": token_hex(), "code": code})
    await socket.send_json({"type": "Answer", "question": "newcomer", "text": "Ana"})
    seated, table = asyncio.Event(), {}

    async def tap(card, turn):
        await asyncio.sleep(rng.uniform(0.5, 1.5))
        taps[card] = time.perf_counter()
        await socket.send_json({"type": "Play", "card": card, "turn": turn})

    async def read(thinking):
        async for message in socket:
            now, update = time.perf_counter(), json.loads(message.data)
            table.update(changed := update.get("table", {}))
            if table:
                seated.set()
            move = changed.get("last_move")
            if move and move["card"] and move["seat"] != table["you"] and not move["won"]:
                waits.append(now - taps[move["card"]])
            if changed.get("playable"):
                thinking.create_task(tap(table["playable"][0], table["turn"]["number"]))
            for choice in (update.get("scene", {}).get("front") or {}).get("choices", []):
                if choice["label"] == "Start the game":
                    await socket.send_json(choice["intent"])

    async def play():
        async with asyncio.TaskGroup() as thinking:
            await read(thinking)

    playing = asyncio.create_task(play())
    await seated.wait()
    return playing
