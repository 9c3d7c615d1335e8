"""The gateway in this process, where its tasks and objects can be counted."""

import asyncio
import gc
from contextlib import asynccontextmanager, suppress

import asyncssh
import psutil
import pytest
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import DummyOutput

from sixes_client.gateways.parent import listening
from sixes_client.runtime.runner import Runtime
from sixes_client.ssh.remote_terminal import RemoteInput, RemoteTerminal
from sixes_client.ssh.ssh_gateway import Login, SshGateway
from sixes_client.terminal.full_screen.screen import Screen
from sixes_client.terminal.keyboard import Keyboard
from sixes_protocol.children import SshGatewaySettings
from tests.harness.memory import Wire
from tests.harness.processes import PATIENCE

KEY = asyncssh.generate_private_key("ssh-ed25519")
UNSENT = 32 * 1024


@asynccontextmanager
async def port_of(server):
    """Yields a port on loopback that leads to a server in memory."""

    async def bridge(reader, writer):
        wire = Wire(server)
        wire.send = writer.writelines
        with suppress(ConnectionError):
            while received := await reader.read(4096):
                wire.outgoing.append(received)
                server.step()
        wire.close()
        server.step()
        writer.close()
        with suppress(ConnectionError):
            await writer.wait_closed()

    async with (
        asyncio.timeout(2 * PATIENCE),
        await asyncio.start_server(bridge, "127.0.0.1") as game,
    ):
        yield game.sockets[0].getsockname()[1]


@asynccontextmanager
async def gateway_to(server, users=30, users_per_address=30):
    """Yields a function that connects a remote user."""
    async with port_of(server) as game_port:
        orders = SshGatewaySettings(
            host="127.0.0.1",
            port=0,
            game_port=game_port,
            secret=server.gateway_secret,
            host_key=KEY.export_private_key().decode(),
            token_key="00" * 32,
            authorized_keys="",
            users=users,
            users_per_address=users_per_address,
            unsent_bytes=UNSENT,
            name_cells=20,
        )

        async def status_of(query):
            return server.game_server.status_of(query.token)

        def connect(name="ana", **options):
            usual = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [KEY]}
            return asyncssh.connect("127.0.0.1", port, username=name, **usual | options)

        async with listening(SshGateway(orders, status_of).new_protocol, "127.0.0.1", 0) as port:
            yield connect


async def in_lobby(connection, size=(80, 24), **options):
    session = await connection.create_process(term_type="xterm", term_size=size, **options)
    session.drawn = await session.stdout.readuntil("Esc")
    while "Leave" not in session.drawn:
        session.drawn += await session.stdout.read(65536)
    return session


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


async def all_end(but):
    # On Windows, a listener waits for each caller in a task of its own.
    while others := [each for each in asyncio.all_tasks() - but if "accept_coro" not in repr(each)]:
        await asyncio.wait(others)


def test_200_users_who_are_cut_off_leave_nothing_behind(server):
    def count():
        # Counting objects collects garbage, which closes any socket that an earlier test left.
        objects = alive(Runtime), alive(Screen), alive(RemoteTerminal)
        return objects, len(psutil.Process().net_connections())

    async def scene():
        async with gateway_to(server) as connect:

            async def come_and_vanish(number):
                connection = await connect(f"guest{number}")
                await in_lobby(connection)
                connection.abort()

            ours = asyncio.all_tasks()
            counts = []
            for crowd in (1, *[20] * 10):
                await asyncio.gather(*map(come_and_vanish, range(crowd)))
                await all_end(but=ours)
                counts += [count()] if len(counts) == 0 else []
            return counts[0], count()

    before, after = asyncio.run(scene())
    assert after == before
    assert not server.lobby.players.by_id


@pytest.mark.parametrize(("in_all", "each", "room_for_others"), [(2, 30, False), (30, 2, True)])
def test_users_are_limited_in_all_and_by_address(
    server, monkeypatch, in_all, each, room_for_others
):
    # The gateway is told these addresses, since loopback has no limit of its own.
    addresses = iter(["192.0.2.1"] * 3 + ["192.0.2.2"])
    made = Login.connection_made

    def from_afar(self, connection):
        connection.set_extra_info(peername=(next(addresses), 50000))
        made(self, connection)

    async def gets_in(connect, name):
        try:
            connection = await connect(name)
        except asyncssh.DisconnectError as refusal:
            return refusal.reason.removesuffix(f" (error {refusal.code})")
        async with connection:
            await in_lobby(connection)
        return "in"

    async def scene():
        async with gateway_to(server, in_all, each) as connect, connect("ana"), connect("bo"):
            return [await gets_in(connect, name) for name in ("cy", "di")]

    monkeypatch.setattr(Login, "connection_made", from_afar)
    full = f"The server is full: its limit is {in_all} remote users, {each} from one address."
    assert asyncio.run(scene()) == [full, "in" if room_for_others else full]


def test_a_user_who_stops_reading_is_dropped_and_the_others_play_on(server):
    async def scene():
        async with gateway_to(server) as connect, connect("deaf") as deaf, connect() as ana:
            stuck = await in_lobby(deaf, window=4096)
            stuck.channel.pause_reading()
            playing = await in_lobby(ana)
            with suppress(BrokenPipeError):
                while not deaf.is_closed():
                    stuck.stdin.write("\x0c")  # Each asks for the whole screen again.
                    playing.stdin.write("\x0c")
                    await playing.stdout.readuntil("Lobby")
            playing.stdin.write("\r")
            await playing.stdout.readuntil("pot")
            return [each.name for each in server.lobby.players.by_id.values()]

    assert asyncio.run(scene()) == ["ana"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [((0, 0), (80, 24)), ((640, 180), (640, 180)), ((10_000, 10_000), (1000, 250))],
)
def test_any_real_window_is_filled_and_an_absurd_one_is_given_a_sane_size(
    server, monkeypatch, asked, given
):
    async def scene():
        async with gateway_to(server) as connect, connect() as ana:
            await in_lobby(ana, size=asked)

    drawn, draw = set(), Screen.draw
    monkeypatch.setattr(Screen, "draw", lambda it, *size, calm: drawn.add(size) or draw(it, *size))
    asyncio.run(scene())
    assert drawn == {given}


@pytest.mark.parametrize("command", ["{}.", "“{}” —plain", "\u200b{}`"])
def test_a_code_works_with_what_a_chat_put_around_it(server, command):
    async def scene():
        async with gateway_to(server) as connect, connect("bo") as bo:
            session = await bo.create_process(command.format(host.view.code), term_type="xterm")
            return await session.stdout.readuntil("Waiting")

    (host,) = server.table(1, start=False)
    assert asyncio.run(scene())


def test_offering_someone_elses_key_does_not_make_one_them(server):
    class Unheld(asyncssh.SSHKeyPair):
        """Knows the public half, and cannot sign."""

        def __init__(self):
            names = [KEY.algorithm]
            super().__init__(KEY.algorithm, KEY.algorithm, names, names, KEY.public_data, None)

        def sign(self, data):
            return asyncssh.generate_private_key("ssh-ed25519").sign(data, KEY.algorithm)

    async def scene():
        async with gateway_to(server) as connect, connect() as ana:
            await in_lobby(ana)
            async with connect(client_keys=[Unheld()], password="") as poser:
                await in_lobby(poser)
                return [each.name for each in server.lobby.players.by_id.values()]

    assert asyncio.run(scene()) == ["ana", "ana 2"]


def test_an_agent_is_not_forwarded_and_a_second_session_is_refused(server):
    async def scene():
        async with gateway_to(server) as connect, connect() as ana:
            session = await ana.create_process(term_type="xterm")
            forwarded = await session.channel._make_request(b"auth-agent-req@openssh.com")
            with pytest.raises(asyncssh.ChannelOpenError):
                await ana.create_process()
            return forwarded

    assert asyncio.run(scene()) is False


def test_keys_that_one_user_leaves_behind_do_not_reach_the_next(server):
    with create_app_session(RemoteInput(), DummyOutput()):
        app = Application()
    keyboard = Keyboard(app, print)
    keyboard.feed(KeyPress("x"))
    store_typeahead(app.input, keyboard.empty_queue())  # The library does this as it exits.
    assert get_typeahead(RemoteInput()) == []


def test_a_flood_of_keys_is_handed_over_a_few_at_a_time_and_no_sequence_is_cut():
    keys, batches = RemoteInput(), []
    with keys.attach(lambda: batches.append(keys.read_keys())):
        for _ in keys.hand_over("\x1b[A" * 1000):
            assert keys.flush_keys() == []
    assert max(map(len, batches)) <= 16
    assert [each.key for batch in batches for each in batch] == ["up"] * 1000
