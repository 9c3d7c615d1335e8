import socket
from contextlib import ExitStack

import trio
import trio.testing

from sixes_server.net.poller import Poller


async def test_a_backlog_is_answered_in_parts():
    steps, read = [], []
    async with trio.open_nursery() as nursery:
        poller = Poller(nursery, after=lambda: steps.append(len(read)))
        with ExitStack() as stack:
            for _ in range(150):
                ours, theirs = map(stack.enter_context, socket.socketpair())
                poller.watch(ours, lambda ours=ours: read.append(ours.recv(1)))
                theirs.send(b"x")
            await trio.testing.wait_all_tasks_blocked()
            nursery.cancel_scope.cancel()
    assert steps == [64, 128, 150]
