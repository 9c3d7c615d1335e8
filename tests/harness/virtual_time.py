"""An asyncio loop whose clock jumps ahead whenever everything is waiting."""

import asyncio
import selectors
import sys

# Linux delivers on loopback within the call that sends. Other systems do so a moment later.
_DELIVERY_SECONDS = 0 if sys.platform == "linux" else 0.02


class _Selector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        ready = super().select(None if timeout is None else timeout and _DELIVERY_SECONDS)
        if not ready and timeout:
            self.now += timeout
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._virtual = _Selector()
        super().__init__(self._virtual)

    def time(self):
        return self._virtual.now


def run_virtually(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)
