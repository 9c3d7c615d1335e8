"""How busy the gateway is. It has one thread for every user, and motion is what it can spare."""

import time
from collections.abc import Callable
from dataclasses import dataclass

_BUSY = 0.3  # Beyond this share of a core, key presses begin to queue behind frames.
_SAMPLE_SECONDS = 0.5


@dataclass
class Load:
    clock: Callable[[], float] = time.monotonic
    cpu: Callable[[], float] = time.process_time

    def __post_init__(self) -> None:
        self._since = self.clock()
        self._used = self.cpu()
        self._busy = False

    def busy(self) -> bool:
        if (now := self.clock()) - self._since >= _SAMPLE_SECONDS:
            used = self.cpu()
            self._busy = used - self._used > _BUSY * (now - self._since)
            self._since = now
            self._used = used
        return self._busy


GATEWAY = Load()
