"""How busy the door is. It has one thread for every visitor, and motion is what it can spare."""

import time
from collections.abc import Callable

_BUSY = 0.3  # of a core; beyond this, key presses begin to queue behind frames
_SAMPLE_SECONDS = 0.5


class Load:
    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        cpu: Callable[[], float] = time.process_time,
    ) -> None:
        self._clock, self._cpu = clock, cpu
        self._since, self._used, self._busy = clock(), cpu(), False

    def busy(self) -> bool:
        if (now := self._clock()) - self._since >= _SAMPLE_SECONDS:
            used = self._cpu()
            self._busy = used - self._used > _BUSY * (now - self._since)
            self._since, self._used = now, used
        return self._busy


DOOR = Load()
