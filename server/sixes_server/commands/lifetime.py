"""How long a child server lives: as long as its parent or, if left running, as people use it."""

import logging
from collections.abc import Callable

import trio

from sixes_protocol.children import KeepRunning
from sixes_server import system
from sixes_server.players.players import Players

# This is how often it checks who is online, in the time that the server may stay empty.
_LOOKS = 60

log = logging.getLogger("sixes")


async def follow_parent(players: Players, empty_seconds: float, stop: Callable[[], None]) -> None:
    if await system.read_all_stdin() == KeepRunning().line():
        log.info("left running by its host")
        await until_empty(players, empty_seconds)
        log.info("nobody has been here for %g s", empty_seconds)
    stop()


async def until_empty(players: Players, seconds: float) -> None:
    """Return when no person has been online for so long.

    A script or a television would stay for ever, so neither counts.
    """
    used_at = trio.current_time()
    while trio.current_time() - used_at < seconds:
        await trio.sleep(seconds / _LOOKS)
        if any(each.link and not each.script for each in players.by_id.values()):
            used_at = trio.current_time()
