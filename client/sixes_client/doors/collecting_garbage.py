"""Collecting a door's garbage without stopping every visitor.

A full collection walks every visitor's objects, which can take most of a second. Here each
object is walked once, soon after it is made, and then frozen. The libraries under a door leave
cycles behind when a visitor goes, so everything is walked again whenever memory has doubled.
"""

import asyncio
import gc
import sys

_OBJECTS_A_STEP = 2_000
_SECONDS_BETWEEN_LOOKS = 5


async def collect_in_small_steps() -> None:
    """Run until cancelled."""
    gc.freeze()
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_STEP)
    gc.callbacks.append(_freeze_survivors)
    try:
        blocks = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if sys.getallocatedblocks() > 2 * blocks:
                gc.unfreeze()
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.callbacks.remove(_freeze_survivors)
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def _freeze_survivors(phase: str, info: dict[str, int]) -> None:
    if phase == "stop":
        gc.freeze()
