"""How busy the gateway is. It has one thread for every user, and motion is what it can spare."""

import time
from collections.abc import Callable

_BUSY = 0.3  # Beyond this share of a core, key presses begin to queue behind frames.
_SAMPLE_SECONDS = 0.5


class Load:
    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        cpu: Callable[[], float] = time.process_time,
    ) -> None:
        self._clock = clock
        self._cpu = cpu
        self._since = clock()
        self._used = cpu()
        self._busy = False

    def busy(self) -> bool:
        if (now := self._clock()) - self._since >= _SAMPLE_SECONDS:
            used = self._cpu()
            self._busy = used - self._used > _BUSY * (now - self._since)
            self._since = now
            self._used = used
        return self._busy


GATEWAY = Load()
