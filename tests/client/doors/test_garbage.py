"""Someone who leaves a door is freed at once, and not by a collection that stops everyone."""

import asyncio
import gc

import pytest

from sixes_client.core.scenes import Scene
from sixes_client.core.state import State
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.full_screen.canvas import Canvas
from tests.client.ssh.test_door import all_end, door_to, in_lobby

CROWD = 5


def left_by_each(scene):
    """Return how many objects each visitor leaves in cycles, none of which may be their game.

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
        async with door_to(server) as connect:
            ours = asyncio.all_tasks()
            for name in names:
                connection = await connect(name)
                far_ends.append((connection, await behaviour(connection)))
                connection.abort()
                await all_end(but=ours)
        return far_ends

    assert left_by_each(scene) <= most
