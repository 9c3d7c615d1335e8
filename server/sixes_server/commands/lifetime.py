"""How long a child server lives, and how long any server keeps its machine awake."""

import logging
from collections.abc import Callable
from functools import partial

import trio

from sixes_protocol.children import KeepRunning
from sixes_server import system
from sixes_server.lobby.lobby import Lobby

_LOOKS = 60  # This is how often it checks, in the time that the server may stay unused.
_AWAKE_SECONDS = 600  # That is long enough for the talk between two games.

log = logging.getLogger("sixes")


async def follow_parent(lobby: Lobby, empty_seconds: float, stop: Callable[[], None]) -> None:
    """Stop when the parent ends or, if it has left the server running, once nobody uses that."""
    if await system.read_all_stdin() == KeepRunning().line():
        log.info("left running by its host")
        await until_unused(partial(has_people, lobby), empty_seconds)
        log.info("nobody has been here for %g s", empty_seconds)
    stop()


async def keep_awake_for_games(lobby: Lobby) -> None:
    def is_game_on() -> bool:
        return has_people(lobby) and any(each.phase == "playing" for each in lobby.tables.values())

    while True:
        await trio.sleep(_AWAKE_SECONDS / _LOOKS)
        if is_game_on():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(system.keep_awake)
                await until_unused(is_game_on, _AWAKE_SECONDS)
                nursery.cancel_scope.cancel()


def has_people(lobby: Lobby) -> bool:
    """Return whether a person is online. A script or a television would stay for ever."""
    return any(each.link and not each.script for each in lobby.players.by_id.values())


async def until_unused(is_used: Callable[[], bool], seconds: float) -> None:
    used_at = trio.current_time()
    while trio.current_time() - used_at < seconds:
        await trio.sleep(seconds / _LOOKS)
        if is_used():
            used_at = trio.current_time()
