"""A server that its host has left running, and the machine that it keeps awake."""

from functools import partial

import trio
import wakepy

from sixes_server import system
from sixes_server.commands.serve import has_people, keep_awake_for_games, until_unused


async def test_it_lasts_while_a_person_is_online_and_not_for_scripts_or_screens(
    server, autojump_clock
):
    ana = server.guest("Ana")
    server.guest("Script", bot=True)
    server.screen()
    with trio.move_on_after(10_000) as waiting:
        await until_unused(partial(has_people, server.lobby), 1800)
    assert waiting.cancelled_caught

    ana.drop()
    left_at = trio.current_time()
    await until_unused(partial(has_people, server.lobby), 1800)
    assert trio.current_time() - left_at == 1800


async def test_the_machine_is_kept_awake_during_a_game_and_for_ten_minutes_after(
    server, nursery, autojump_clock, monkeypatch
):
    changes = []

    async def keep_awake():
        changes.append(trio.current_time())
        try:
            await trio.sleep_forever()
        finally:
            changes.append(trio.current_time())

    monkeypatch.setattr(system, "keep_awake", keep_awake)
    nursery.start_soon(keep_awake_for_games, server.lobby)
    (ana,) = server.table(people=1, start=False)
    await trio.sleep(995)
    ana.send("start")
    await trio.sleep(4010)
    ana.drop()
    await trio.sleep(4000)
    assert changes == [1000, 5600]


async def test_the_system_is_asked_until_the_task_is_cancelled():
    async def until(count):
        while wakepy.modecount() != count:
            await trio.lowlevel.checkpoint()

    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(system.keep_awake)
            await until(1)
            assert wakepy.global_modes()[0].name == "keep.running"
            nursery.cancel_scope.cancel()
        await until(0)
