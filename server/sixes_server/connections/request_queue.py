"""Sharing the one thread between connections that have requests waiting.

This is start-time fair queueing. A connection is charged the time that its requests really take,
and the one that has had least goes next. So a quiet player goes ahead of all the busy ones, and no
request's price has to be guessed.
"""

import heapq
from collections.abc import Callable
from itertools import count
from math import inf

from sixes_server.connections.connection import Connection

Stopwatch = Callable[[], float]  # It gives seconds of real time, even where `now` is virtual.
# Handles a connection's oldest request, or else returns the seconds for which it has to wait.
Serve = Callable[[Connection, float], float]


class RequestQueue:
    """The connections that have requests waiting. Each is in the queue once."""

    def __init__(self, serve: Serve, stopwatch: Stopwatch) -> None:
        self._serve = serve
        self._stopwatch = stopwatch
        # This is a heap, ordered by time served.
        self._ready: list[tuple[float, int, Connection]] = []
        # This is a heap, ordered by when each is due.
        self._paced: list[tuple[float, int, Connection]] = []
        self._arrivals = count()
        self._level = 0.0  # Whoever went last had been served for this long.
        self.due = inf  # `work` is next needed at this time.

    def add(self, connection: Connection) -> None:
        start = max(connection.time_served, self._level)  # Being idle earns no credit.
        heapq.heappush(self._ready, (start, next(self._arrivals), connection))
        self.due = -inf

    def work(self, now: float, seconds: float) -> None:
        """Handle requests for about so many seconds. One that has been begun is finished."""
        while self._paced and self._paced[0][0] <= now:
            self.add(heapq.heappop(self._paced)[-1])
        while self._ready and seconds > 0:
            self._level, _, connection = heapq.heappop(self._ready)
            if not connection.inbox:  # It has been closed.
                continue
            began = self._stopwatch()
            wait = self._serve(connection, now)
            took = self._stopwatch() - began
            seconds -= took
            connection.time_served = self._level + took
            if wait:
                heapq.heappush(self._paced, (now + wait, next(self._arrivals), connection))
            elif connection.inbox:
                self.add(connection)
        if not self._ready:
            self.due = self._paced[0][0] if self._paced else inf
