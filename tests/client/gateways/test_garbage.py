"""Someone who leaves a gateway is freed at once, and not by a collection that stops everyone."""

import asyncio
import gc
from contextlib import asynccontextmanager
from secrets import token_hex

import aiohttp
import pytest

from sixes_client.core.scenes import Scene
from sixes_client.core.state import State
from sixes_client.gateways.ports import listening
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.full_screen.canvas import Canvas
from sixes_client.web import tab, users, web_user
from sixes_client.web.web_gateway import WebGateway
from sixes_protocol.children import PlayerAnswer, WebGatewaySettings
from tests.client.ssh.test_gateway import all_end, gateway_to, in_lobby, port_of

CROWD = 5


def left_by_each(scene):
    """Return how many objects each remote user leaves in cycles, none of which may be their game.

    A scene returns the far ends of its connections, so that those are not counted.
    """
    asyncio.run(scene(["Early"]))  # This loads whatever is loaded once.
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        far_ends = asyncio.run(scene([f"Guest{number}" for number in range(CROWD)]))
        gc.collect()
        assert len(far_ends) == CROWD
        assert not {type(each) for each in gc.garbage} & {Runtime, State, Scene, Canvas}
        return len(gc.garbage) // CROWD
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


async def vanishes_from_a_table(connection):
    session = await in_lobby(connection)
    session.stdin.write("\r")
    await session.stdout.readuntil("pot")
    session.stdin.write("/\x1b[200~hello\x1b[201~")
    await session.stdout.readuntil("hello")
    return session


async def quits(connection):
    session = await in_lobby(connection)
    session.stdin.write("\x03")
    await session.wait()
    return session


async def uses_line_mode(connection):
    session = await connection.create_process("--plain", term_type="xterm")
    await session.stdout.readuntil("Lobby")
    return session


async def uses_a_pipe(connection):
    session = await connection.create_process()
    await session.stdout.readuntil("Lobby")
    return session


async def asks_for_no_session(connection):
    pass


# What is left is in cycles within asyncio, asyncssh and prompt_toolkit.
@pytest.mark.parametrize(
    ("behaviour", "most"),
    [
        (vanishes_from_a_table, 600),
        (quits, 500),
        (uses_line_mode, 500),
        (uses_a_pipe, 200),
        (asks_for_no_session, 100),
    ],
)
def test_a_departed_ssh_user_leaves_little_garbage(server, behaviour, most):
    async def scene(names):
        far_ends = []
        async with gateway_to(server) as connect:
            ours = asyncio.all_tasks()
            for name in names:
                connection = await connect(name)
                far_ends.append((connection, await behaviour(connection)))
                connection.abort()
                await all_end(but=ours)
        return far_ends

    assert left_by_each(scene) <= most


@asynccontextmanager
async def web_gateway(server, game_port):
    async def is_new(query):
        return PlayerAnswer("new")

    settings = WebGatewaySettings(
        host="127.0.0.1",
        port=0,
        game_port=game_port,
        secret=server.gateway_secret,
        token_key="00" * 32,
        users=30,
        users_per_address=30,
        public_port=game_port,
        url="",
        proxies=[],
        password="",
        hello_seconds=60,
        dead_seconds=60,
        request_rate=100,
        request_burst=100,
    )
    gateway = WebGateway(settings, is_new)
    async with listening(gateway.new_protocol, "127.0.0.1", 0) as port:
        yield gateway, f"http://127.0.0.1:{port}"
    await gateway.see_out()


async def sees(page, text):
    while text not in await page.receive_str():
        pass


async def closes_the_tab(page):
    await page.send_json({"type": "Arrival", "tab": "", "secret": token_hex()})
    await page.send_json({"type": "Answer", "question": "newcomer", "text": "Ana"})
    await sees(page, "Lobby")


async def quits_the_page(page):
    await closes_the_tab(page)
    await page.send_json({"type": "Quit"})
    await sees(page, "parting")


async def floods(page):
    await closes_the_tab(page)
    for _ in range(1000):
        await page.ping()
    await sees(page, "parting")


async def is_turned_away(page):
    await page.send_str("nonsense")
    await sees(page, "parting")


# What is left is in cycles within asyncio and aiohttp.
@pytest.mark.parametrize(
    ("behaviour", "most"),
    [(closes_the_tab, 180), (quits_the_page, 180), (floods, 180), (is_turned_away, 80)],
)
def test_a_departed_browser_user_leaves_little_garbage(server, monkeypatch, behaviour, most):
    async def scene(names):
        far_ends = []
        async with port_of(server) as game_port, web_gateway(server, game_port) as (gateway, site):
            ours = asyncio.all_tasks()
            for _ in names:
                async with aiohttp.ClientSession(site) as browser:
                    await (await browser.get("/")).read()
                    async with browser.ws_connect("/_/socket", origin=site) as page:
                        await behaviour(page)
                far_ends.append((browser, page, gateway))
                await all_end(but=ours)
        return far_ends

    monkeypatch.setattr(tab, "_CLOSING_SECONDS", 0.01)
    monkeypatch.setattr(web_user, "KEPT_SECONDS", 0)
    assert left_by_each(scene) <= most


def test_only_the_latest_few_who_left_from_the_lobby_are_kept(server, monkeypatch):
    async def sits_down(page):
        await page.send_json({"type": "Arrival", "tab": "", "secret": token_hex(), "code": code})
        await page.send_json({"type": "Answer", "question": "newcomer", "text": "Ana"})
        await sees(page, f'"code":"{code}"')

    async def scene():
        async with port_of(server) as game_port, web_gateway(server, game_port) as (gateway, site):
            async with aiohttp.ClientSession(site) as browser:
                for behaviour in (sits_down, *[closes_the_tab] * 10):
                    async with browser.ws_connect("/_/socket", origin=site) as page:
                        await behaviour(page)
            return [place.user.code for place in gateway._users._places.values()]

    monkeypatch.setattr(users, "_MOST_KEPT_IN_LOBBY", 2)
    (host,) = server.table(people=1, start=False)
    code = host.view.code
    kept = asyncio.run(scene())
    assert kept[0] == code
    assert len(kept) <= 5  # The last two tabs may have been open when room was last made.
