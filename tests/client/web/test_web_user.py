"""A browser's client, without a browser, at a server on loopback that never answers."""

import asyncio
import socket
from types import SimpleNamespace

import pytest

from sixes_client.core.intents import JoinServer
from sixes_client.core.profile import Profile
from sixes_client.gateways.vouching import RemoteCredentials
from sixes_client.web.web_user import RemoteUser
from tests.harness.memory import framed
from tests.harness.virtual_time import run_virtually


@pytest.fixture
def new_user():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = SimpleNamespace(game_port=silent.getsockname()[1], secret="secret")
        credentials = RemoteCredentials(settings, "t" * 32, "127.0.0.1")
        yield lambda: RemoteUser(Profile("Ana", browser=True), credentials, JoinServer(None))


def test_a_new_address_before_the_welcome_does_not_sign_a_user_in(new_user):
    """Whoever is signed in is given a ticket, which stands for the password."""

    async def move_while_connecting():
        user = new_user()
        await user.launched.wait()
        user.attach("::1", lambda: None)
        return user.runtime.signed_in

    assert run_virtually(move_while_connecting()) is False


def test_no_tab_waits_for_a_user_who_was_replaced_before_starting(new_user):
    async def open_two_tabs_at_once():
        first = new_user()
        first.stop()
        return await asyncio.wait_for(first.launched.wait(), 60)

    assert run_virtually(open_two_tabs_at_once())


def test_a_user_waits_for_a_server_that_cannot_save_and_is_told_why():
    refusal = framed("error", code="cannot_save", message="", cause="full")
    welcome = framed("welcome", protocol=1, name="Ana", token="t" * 32, features=["unfinished"])
    answers = [refusal, refusal, welcome]

    async def attend(reader, writer):
        await reader.read(4096)
        writer.write(answers.pop(0))
        if not answers:
            await reader.read()
        writer.close()

    async def arrive():
        async with await asyncio.start_server(attend, "127.0.0.1", 0) as server:
            settings = SimpleNamespace(game_port=server.sockets[0].getsockname()[1], secret="s")
            credentials = RemoteCredentials(settings, "t" * 32, "127.0.0.1", patient=True)
            user = RemoteUser(Profile("Ana", browser=True), credentials, JoinServer(None))
            holdups, signed_in = [], asyncio.Event()

            def look():
                holdups.append(user.runtime.scene().holdup)
                if user.runtime.signed_in:
                    signed_in.set()

            user.runtime.on_change = look
            await asyncio.wait_for(signed_in.wait(), 60)
            user.stop()
            return holdups

    holdups = run_virtually(arrive())
    assert ["disk is full" in each.text for each in holdups if each] == [True, True]
    assert holdups[-1] is None
