"""When each table is next to be woken."""

import heapq
from math import inf


class Alarms:
    def __init__(self) -> None:
        self._set_for: dict[str, float] = {}  # Its keys are codes.
        self._heap: list[tuple[float, str]] = []  # It also holds alarms that have been replaced.

    @property
    def earliest(self) -> float:
        return self._heap[0][0] if self._heap else inf

    def ring_by(self, code: str, deadline: float) -> None:
        """Set an alarm, unless there is an earlier one. So most moves leave the heap alone."""
        if deadline < self._set_for.get(code, inf):
            self._set_for[code] = deadline
            heapq.heappush(self._heap, (deadline, code))
            if len(self._heap) > 4 * len(self._set_for) + 64:
                self._heap = sorted((when, each) for each, when in self._set_for.items())

    def cancel(self, code: str) -> None:
        self._set_for.pop(code, None)

    def take_due(self, now: float) -> list[str]:
        due = []
        while self._heap and self._heap[0][0] <= now:
            when, code = heapq.heappop(self._heap)
            if self._set_for.get(code) == when:
                del self._set_for[code]
                due.append(code)
        return due
