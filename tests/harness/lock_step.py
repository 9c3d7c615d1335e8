"""A trio loop on a virtual clock, which a plain test runs one step at a time.

It has a thread of its own, but that thread and the test's never run at once.
"""

import threading
from functools import partial
from math import inf
from queue import SimpleQueue

import trio

RUNNING = set()


class _Clock(trio.abc.Clock):
    now = 0.0
    is_stopped = False
    deadline = inf  # This is the earliest that any task is sleeping until.

    def start_clock(self):
        pass

    def current_time(self):
        return self.now

    def deadline_to_sleep_time(self, deadline):
        self.deadline = deadline
        return 0 if deadline <= self.now else inf


class LockStep:
    def __init__(self, seed):
        # Trio shuffles its tasks. This is how pytest-trio makes that repeatable.
        trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING = True
        trio._core._run._r.seed(seed)
        self.clock, self.nursery = _Clock(), None
        self._orders, self._results = SimpleQueue(), SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        RUNNING.add(self)

    def _run(self):
        try:
            trio.run(self._obey, clock=self.clock)
        except BaseException as fault:
            self._results.put((None, fault))

    async def _obey(self):
        async with trio.open_nursery() as self.nursery:
            while order := self._orders.get():
                try:
                    self._results.put((await order(), None))
                except Exception as fault:
                    self._results.put((None, fault))
            self.nursery.cancel_scope.cancel()

    def run(self, function, *arguments):
        """Run an async function in the loop. The other tasks run only while it waits."""
        assert self._thread.is_alive()
        self._orders.put(partial(function, *arguments))
        result, fault = self._results.get()
        if fault:
            raise fault
        return result

    def close(self):
        RUNNING.discard(self)
        self.clock.is_stopped = True
        self._orders.put(None)
        self._thread.join()


def close_all():
    for each in list(RUNNING):
        each.close()
