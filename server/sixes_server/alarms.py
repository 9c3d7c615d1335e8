"""When each table, each tournament and the lobby's chat are next to be woken."""

import heapq
from collections.abc import Callable, Hashable
from itertools import count
from math import inf

Wake = Callable[[float], None]


class Alarms:
    def __init__(self) -> None:
        self._set: dict[Hashable, tuple[float, Wake]] = {}
        self._heap: list[tuple[float, int, Hashable]] = []  # It also holds replaced alarms.
        self._order = count()
        self.on_earlier: Callable[[float], None] = lambda deadline: None

    @property
    def earliest(self) -> float:
        return self._heap[0][0] if self._heap else inf

    def ring_by(self, key: Hashable, deadline: float, wake: Wake) -> None:
        """Set an alarm, unless there is an earlier one. So most moves leave the heap alone."""
        if deadline >= (self._set[key][0] if key in self._set else inf):
            return
        if deadline < self.earliest:
            self.on_earlier(deadline)
        self._set[key] = deadline, wake
        heapq.heappush(self._heap, (deadline, next(self._order), key))
        if len(self._heap) > 4 * len(self._set) + 64:
            self._heap = sorted(each for each in self._heap if self._holds(each[2], each[0]))

    def cancel(self, key: Hashable) -> None:
        self._set.pop(key, None)

    def ring(self, now: float) -> None:
        """Ring the earliest alarm, if it is due."""
        if self.earliest <= now:
            when, _order, key = heapq.heappop(self._heap)
            if self._holds(key, when):
                self._set.pop(key)[1](now)

    def _holds(self, key: Hashable, when: float) -> bool:
        return key in self._set and self._set[key][0] == when
