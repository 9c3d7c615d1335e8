import asyncio
import gc
import sys
import weakref

from sixes_client.doors import collecting_garbage


class Visitor:
    def __init__(self):
        self.itself = self


def test_a_visitor_is_walked_once_and_is_freed_when_memory_has_doubled(monkeypatch):
    blocks = [1000]
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    monkeypatch.setattr(collecting_garbage, "_SECONDS_BETWEEN_LOOKS", 0)

    async def a_few_turns():
        for _ in range(3):
            await asyncio.sleep(0)

    async def door():
        collecting = asyncio.create_task(collecting_garbage.collect_in_small_steps())
        await a_few_turns()
        visitor = Visitor()
        gone = weakref.ref(visitor)
        gc.collect(0)
        del visitor
        gc.collect()
        await a_few_turns()
        assert gone() is not None
        blocks[0] = 2001
        await a_few_turns()
        assert gone() is None
        collecting.cancel()

    thresholds = gc.get_threshold()
    asyncio.run(door())
    assert (gc.get_threshold(), gc.get_freeze_count()) == (thresholds, 0)
