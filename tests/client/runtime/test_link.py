"""Reconnecting, on a virtual clock, against small servers on loopback that misbehave."""

import asyncio
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from sixes_client.core import intents, reports
from sixes_client.core.address import Address
from sixes_client.core.profile import Profile
from sixes_client.runtime.installed import Installed, Network
from sixes_client.user_error import UserError
from sixes_protocol.framing import Unframer
from sixes_server.net.tls import server_context
from tests.harness.memory import framed
from tests.harness.virtual_time import run_virtually

WELCOME = framed("welcome", protocol=1, name="Ana", token="t" * 32, features=["unfinished"])


class Impostor:
    """Answers each `hello` with the next of `answers`, then hangs up unless it is to stay."""

    def __init__(self, directory, answers, stay=False):
        directory.mkdir(exist_ok=True)
        self._context, self._answers, self._stay = server_context(directory), iter(answers), stay
        self.heard = []

    async def _attend(self, reader, writer):
        unframer = Unframer(4096)
        while received := await reader.read(4096):
            for message in unframer.feed(received):
                self.heard.append(message | {"at": asyncio.get_running_loop().time()})
                if message["type"] == "hello":
                    writer.write(next(self._answers, b""))
            if not self._stay:
                break
        writer.close()

    @asynccontextmanager
    async def listening(self, port=0):
        server = await asyncio.start_server(self._attend, "127.0.0.1", port, ssl=self._context)
        try:
            yield Address("127.0.0.1", server.sockets[0].getsockname()[1])
        finally:
            server.close()

    def said(self, kind="hello"):
        return [each for each in self.heard if each["type"] == kind]


async def session(address, seconds, password=None, asked=None):
    """Answers each question at once. Returns how things stood after so many seconds."""
    profile, clock = Profile("Ana", password=password), asyncio.get_running_loop().time
    runtime = Installed(profile, Network(discover=False), clock).runtime

    def answer():
        scene = runtime.scene()
        if scene.page and scene.page.question:
            asked.append((scene.status_message,))
            runtime.dispatch(intents.Answer("password", "typed"))
        elif intents.TrustServer() in scene.offers():
            asked.append(())
            runtime.dispatch(intents.TrustServer())

    runtime.on_change = answer
    launched = reports.Launched(intents.JoinServer(address))
    exit = await runtime.run(launched, lambda: asyncio.sleep(seconds))
    if exit.status:
        raise UserError(exit.farewell)
    return runtime.state.session


def against(impostor, seconds=100, port=0, **options):
    async def meet():
        async with impostor.listening(port) as impostor.address:
            return await session(impostor.address, seconds, **options)

    return run_virtually(meet())


def test_it_backs_off_and_keeps_trying_with_the_same_token(tmp_path):
    impostor = Impostor(tmp_path / "a", [WELCOME])
    progress = against(impostor, 60).progress
    assert (progress.signed_in, progress.online, progress.question) == (True, False, None)
    hellos = impostor.said()
    gaps = [after["at"] - before["at"] for before, after in pairwise(hellos)]
    assert gaps[0] < 1
    assert gaps[:5] == sorted(gaps[:5])
    assert all(4 <= gap <= 5.5 for gap in gaps[5:])
    assert len({each["token"] for each in hellos}) == 1


def test_a_silent_link_is_pinged_then_given_up(tmp_path):
    impostor = Impostor(tmp_path / "a", [WELCOME], stay=True)
    against(impostor, 35)
    assert [round(each["at"]) for each in impostor.said("ping")] == [10, 20]
    assert [int(each["at"]) for each in impostor.said()] == [0, 30]


def test_a_replaced_client_does_not_reconnect(tmp_path):
    impostor = Impostor(tmp_path / "a", [WELCOME + framed("error", code="replaced", message="")])
    with pytest.raises(UserError, match="from another window"):
        against(impostor)
    assert len(impostor.said()) == 1


@pytest.mark.parametrize(
    "nonsense",
    [
        b"\xff\xff\xff\xff",
        framed("played", seat=99, card="6D"),
        framed("tables", tables=[{}] * 1000, more=1),
    ],
    ids=["4 GiB", "seat 99", "wrong types"],
)
def test_a_server_that_sends_nonsense_ends_in_a_sentence(tmp_path, nonsense):
    with pytest.raises(UserError, match="keeps sending nonsense"):
        against(Impostor(tmp_path / "a", [WELCOME + nonsense] * 9, stay=True))


def test_a_token_follows_the_servers_key_and_not_its_address(tmp_path):
    first, moved, other = (Impostor(tmp_path / name, [WELCOME], stay=True) for name in "aab")
    against(first, 1)
    against(moved, 1)
    against(other, 1, port=first.address.port)
    assert first.said()[0]["token"] == moved.said()[0]["token"] != other.said()[0]["token"]


def test_a_different_server_at_the_address_hears_nothing_on_a_reconnect(tmp_path):
    first, other = Impostor(tmp_path / "a", [WELCOME]), Impostor(tmp_path / "b", [])

    async def swap():
        async with first.listening() as address:
            running = asyncio.create_task(session(address, 100, password="secret"))
            await asyncio.sleep(0.1)
        async with other.listening(address.port):
            await running

    with pytest.raises(UserError, match="A different server"):
        run_virtually(swap())
    assert other.heard == []


def test_a_password_is_asked_for_and_goes_to_a_changed_key_only_after_a_warning(tmp_path):
    refusal, asked = framed("error", code="wrong_password", message=""), []
    first = Impostor(tmp_path / "a", [refusal, refusal, WELCOME], stay=True)
    against(first, 5, asked=asked)
    assert [each.get("password") for each in first.said()] == [None, "typed", "typed"]
    assert asked == [("",), ("That is not the password. Ask the host for it.",)]
    for password, warnings in ((None, []), ("secret", [()]), ("secret", [])):
        asked.clear()
        against(
            Impostor(tmp_path / "b", [WELCOME], stay=True),
            5,
            first.address.port,
            password=password,
            asked=asked,
        )
        assert asked == warnings
