"""What Windows and macOS do differently, put to the code that meets it."""

import asyncio
import errno
import subprocess
import sys

import pytest

from sixes_client.core.address import Address
from sixes_client.runtime import reachability
from sixes_client.runtime.channel import Channel
from sixes_client.terminal.local import Utf16Parser
from sixes_client.user_error import UserError
from tests.harness.processes import PATIENCE

CLOSED_WINDOW = """
import asyncio, threading
from sixes_client import system

async def play():
    closed = asyncio.Event()
    handle = lambda: print(system._on_console_event("SIGHUP", loop, closed.set, 2), flush=True)
    loop = asyncio.get_running_loop()
    threading.Thread(target=handle).start()
    await closed.wait()
    await asyncio.to_thread(print, "left running", flush=True)

system.run_on_selector(play())
"""


def test_a_closing_window_is_held_open_until_the_program_has_ended():
    said = subprocess.check_output([sys.executable, "-c", CLOSED_WINDOW], timeout=PATIENCE)
    assert said.split() == [b"left", b"running", b"True"]


def test_a_console_gives_an_emoji_whole_and_an_unknown_sequence_not_at_all():
    keys = []
    parser = Utf16Parser(keys.append)
    for unit in "a\ud83c\udfb4\x1b[57399;1u\udfb4\x1b[Añ":
        parser.feed(unit)
    assert [each.key for each in keys] == ["a", "🎴", "up", "ñ"]


@pytest.mark.parametrize(
    ("system", "named"), [("darwin", "Local Network"), ("win32", "Windows Security")]
)
def test_no_route_names_the_prompt_of_that_system(monkeypatch, system, named):
    async def refuse(*given, **more):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(asyncio, "open_connection", refuse)
    monkeypatch.setattr(reachability, "sys", type("sys", (), {"platform": system}))
    with pytest.raises(UserError, match=f"Cannot reach 127.0.0.1.*{named}"):
        asyncio.run(Channel.open(Address("127.0.0.1"), tls=False))
