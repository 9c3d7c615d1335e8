"""Choosing ahead, the bots' speed, and motion."""

import asyncio
from math import inf

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from sixes_client.core import reports
from sixes_client.core.address import Address, Found
from sixes_client.core.preferences import Preferences
from sixes_client.ssh.load import Load
from sixes_client.ssh.remote_terminal import RemoteInput
from sixes_client.terminal.full_screen.display import run_full_screen
from sixes_protocol import requests
from tests.harness.keyboard import NoTerminal
from tests.harness.memory import Server
from tests.harness.people import Person, text_of
from tests.harness.virtual_time import run_virtually


def waiting(server, fitting=2, **looks):
    """Ana is waiting for her turn, with so many cards that fit."""
    ana = Person(server, destination=requests.Create(turn_seconds=0, pace=1), start=True, **looks)
    ana.play_until(
        lambda: ana.view.turn and ana.view.turn.seat == 2 and len(ana.view.playable) >= fitting
    )
    return ana


@pytest.mark.parametrize("how", ["arrows", "typed", "line mode"])
def test_a_card_chosen_while_waiting_goes_at_the_turn(server, how):
    ana = waiting(server, plain=how == "line mode")
    card, held = ana.view.playable[1], set(ana.view.hand)
    if how == "line mode":
        assert "goes when your turn comes" in ana.type(card)
    else:
        ana.press(*(("right", "right", "enter") if how == "arrows" else card.lower()))
        assert "△" in ana.sees()
    ana.wait(4)
    assert held - set(ana.view.hand) == {card}


def test_choosing_it_again_takes_it_back(server):
    ana = waiting(server)
    held = list(ana.view.hand)
    ana.press("right", "enter", "right", "enter")
    ana.wait(10)
    assert (ana.view.hand, ana.view.my_turn) == (held, True)


def test_the_cursor_stays_where_it_was_put_while_waiting(server):
    ana = waiting(server)
    card = ana.view.playable[-1]
    ana.press("left")
    ana.wait_for_turn()
    assert card in ana.view.hand
    ana.press("enter")
    assert card not in ana.view.hand


def test_a_doubled_enter_or_click_chooses_nothing_ahead(server):
    ana = waiting(server)
    ana.wait_for_turn()
    first, second = ana.view.playable[:2]
    ana.press("enter", "enter")
    ana.click(ana.notation.label(second))
    ana.wait(0.6)
    ana.press("enter")
    assert (first in ana.view.hand, ana.scene.table.next_card) == (False, None)


def test_the_bots_speed_changes_in_mid_game_and_outlasts_a_restart(server):
    ana = waiting(server)
    ana.press("+", "+")
    assert "Bots' pace: 0.4 s" in ana.sees()
    ana.press("escape")
    ana.click("Game controls")
    ana.click("Bots' pace")
    ana.click("0.2 s")
    ana.press("escape", "escape")
    ana.wait(0.7)
    assert ana.view.my_turn
    server.crash()
    ana.drop()
    ana.connect()
    assert ana.view.options.pace == 0.2


def test_only_a_host_sets_the_pace(server):
    assert server.table(2)[1].refused("pace", pace=0) == "not_host"


def frames(person, seconds, **how):
    shown = []
    for _ in range(round(seconds / 0.06)):
        shown.append(text_of(person.screen.draw(*person.size, **how)))
        person.wait(0.06)
    return len(set(shown))


@pytest.mark.parametrize(("motion", "calm"), [(True, False), (False, False), (True, True)])
def test_a_deal_and_a_card_move_unless_motion_is_off_or_the_link_is_behind(motion, calm):
    server = Server(seed=1)  # Someone else opens.
    (bo,) = server.table(1, start=False, pace=5)
    ana = Person(
        server, destination=requests.Join(bo.view.code), preferences=Preferences(motion=motion)
    )
    bo.send("start")
    assert not ana.view.my_turn
    dealing = frames(ana, 0.9, calm=calm)
    bo.send("away", away=True)
    while not ana.view.game.moves:
        ana.wait(0.01)
    flying = frames(ana, 0.4, calm=calm)
    assert (
        (dealing > 5, flying > 3) == (True, True) if motion and not calm else dealing == flying == 1
    )
    assert ana.canvas().stale_at == inf


def test_home_puts_a_game_to_resume_and_a_found_table_first_but_leaves_the_cursor(server):
    ana = Person(server, destination=None)
    ana.sees()
    ana.do(reports.ServersFound([Found("Bo", Address("casa"), (("KRMW", 3),))], [], True))
    labels = [choice.label for choice in ana.scene.page.choices]
    assert labels[:3] == ["Continue", "Join Bo at KRMW", "Play against bots"]
    assert "▶ Play against bots" in ana.sees()


class Link(NoTerminal):
    """Counts the frames that it is sent, and presses no key."""

    behind = False

    def __init__(self):
        super().__init__()
        self.frames = 0

    def input(self):
        return RemoteInput()

    def output(self, term):
        return Vt100_Output(self, lambda: Size(24, 80), enable_cpr=False)

    async def run(self, app):
        self.frames = 0
        asyncio.get_running_loop().call_later(1, app.exit)
        await super().run(app)

    def write(self, text):
        self.frames += 1

    def flush(self):
        pass


@pytest.mark.parametrize("behind", [False, True])
def test_a_link_that_is_behind_is_sent_no_motion(behind):
    (bo,), link = Server(seed=1).table(1, start=False, pace=5), Link()
    ana, link.behind = Person(bo.server, destination=requests.Join(bo.view.code)), behind
    bo.send("start")

    async def watch():
        ana.runtime.clock = asyncio.get_running_loop().time
        await run_full_screen(ana.runtime, link, ana.can)

    run_virtually(watch())
    assert link.frames == 2 if behind else link.frames > 8  # One is the terminal's restoring.


def test_the_gateway_is_busy_while_it_uses_over_three_tenths_of_a_core():
    now, used, found = 0.0, 0.0, []
    load = Load(lambda: now, lambda: used)
    for share in (0.25, 0.35, 0.1):
        now, used = now + 1, used + share
        found.append(load.busy())
    assert found == [False, True, False]
