"""A server that its host has left running."""

import trio

from sixes_server.commands.lifetime import until_empty


async def test_it_lasts_while_a_person_is_online_and_not_for_scripts_or_screens(
    server, autojump_clock
):
    ana = server.guest("Ana")
    server.guest("Script", bot=True)
    server.screen()
    with trio.move_on_after(10_000) as waiting:
        await until_empty(server.lobby.players, 1800)
    assert waiting.cancelled_caught

    ana.drop()
    left_at = trio.current_time()
    await until_empty(server.lobby.players, 1800)
    assert trio.current_time() - left_at == 1800
