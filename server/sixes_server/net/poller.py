"""Which sockets have something to read.

A trio task for each socket costs CPU and memory: docs/performance.md has the figures. So the
sockets go in a selector of their own, and one task waits for that. Moves that are already waiting
share a commit, and none is held back for others.
"""

import selectors
import socket
from collections.abc import Callable
from contextlib import suppress

import trio

Reader = Callable[[], None]

_READS_A_STEP = 64


class Poller:
    """A reader of many sockets. It calls `after` once for all that arrived together."""

    def __init__(self, nursery: trio.Nursery, after: Callable[[], None]) -> None:
        self._selector = selectors.DefaultSelector()
        self._after = after
        nursery.start_soon(self._poll)

    def watch(self, sock: socket.socket, read: Reader) -> None:
        self._selector.register(sock, selectors.EVENT_READ, read)

    def forget(self, sock: socket.socket) -> None:
        self._selector.unregister(sock)

    def read_now(self) -> None:
        """Read whatever has arrived, without waiting. The caller must call `after` at the end.

        A stall leaves a backlog. It is answered in parts, so that it does not make another stall.
        """
        for count, (key, _events) in enumerate(self._selector.select(0), 1):
            key.data()
            if count % _READS_A_STEP == 0:
                self._after()

    async def _poll(self) -> None:
        with self._selector as selector:
            itself = selector.fileno()  # type: ignore[attr-defined,unused-ignore]
            while True:
                await trio.lowlevel.wait_readable(itself)
                self.read_now()
                self._after()


class TaskForEach:
    """A poller with a task for each socket, for Windows, whose selector cannot be waited for."""

    def __init__(self, nursery: trio.Nursery, after: Callable[[], None]) -> None:
        self._nursery = nursery
        self._after = after
        self._tasks: dict[socket.socket, trio.CancelScope] = {}

    def watch(self, sock: socket.socket, read: Reader) -> None:
        scope = self._tasks[sock] = trio.CancelScope()
        self._nursery.start_soon(self._poll, sock, read, scope)

    def forget(self, sock: socket.socket) -> None:
        self._tasks.pop(sock).cancel()

    def read_now(self) -> None:
        """Do nothing. Only this poller's tasks can read, and each will in its turn."""

    async def _poll(self, sock: socket.socket, read: Reader, scope: trio.CancelScope) -> None:
        with scope, suppress(trio.ClosedResourceError):
            while not scope.cancel_called:
                await trio.lowlevel.wait_readable(sock)
                if not scope.cancel_called:
                    read()
                    self._after()


BEST = Poller if hasattr(selectors.DefaultSelector, "fileno") else TaskForEach
