"""Collecting garbage without stopping every table.

A full collection walks every object, which with 10,000 players takes a tenth of a second. Here each
object is walked once, soon after it is made, and then frozen. A frozen object is still freed when
its last reference goes, so only cycles are left behind, and the server makes none.
"""

import gc
from collections.abc import Sized

import trio

_BUSY_SECONDS = 0.1
_QUIET_SECONDS = 2.0
_A_CROWD = 100  # This many connections make a crowd.


async def collect_in_small_steps(connections: Sized) -> None:
    gc.freeze()
    gc.disable()
    used = False
    while True:
        await trio.sleep(_BUSY_SECONDS if len(connections) >= _A_CROWD else _QUIET_SECONDS)
        if used and not connections:
            gc.unfreeze()  # Nobody is waiting, so whatever cycles a library has left can go.
        used = bool(connections)
        gc.collect()
        gc.freeze()
