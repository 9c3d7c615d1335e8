"""A turn is never hidden, and whatever is tried at the table gets a true answer."""

import re

import pytest

from sixes_client.core import intents
from sixes_client.core.scenes import HELP, MENU
from sixes_protocol import requests
from tests.harness.people import Person


@pytest.fixture
def ana(server):
    """She has a choice to make in the second round, on a clock."""
    ana = Person(server, destination=requests.Create(), start=True)
    ana.play_until(lambda: ana.view.game.round == 2 and ana.to_move and ana.view.playable)
    return ana


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (132, 50)], ids=str)
@pytest.mark.parametrize(
    "way",
    [[], ["How to play"], ["Settings", "Name"], ["Scores and review", "Review the last round"]],
    ids=str,
)
def test_whatever_is_open_shows_the_turn_and_its_clock_and_tab_leads_to_the_hand(ana, size, way):
    ana.size = size
    ana.do(MENU)
    ana.choose(*way)
    ana.wait(5)
    assert re.search(r"▶ Your turn · 5\d s +Tab: your hand", ana.sees())
    ana.press("tab")
    assert (ana.scene.front, ana.scene.table.hinted) == (None, None)


def test_the_bell_rings_for_a_turn_behind_a_page_however_soon_it_comes(ana):
    bells = ana.scene.bells
    ana.press("enter")
    ana.do(HELP)
    ana.wait_for_turn()
    assert ana.scene.bells == bells + 1


def test_a_hint_or_a_card_in_a_pause_says_that_the_game_is_paused(ana):
    ana.send(requests.Pause())
    ana.wait(0)
    for intent in (intents.AskForHint(), intents.Play(ana.view.playable[0], ana.view.turn.turn)):
        ana.do(intent)
        assert ana.scene.status_message == "The game is paused."


def test_a_hint_at_a_forced_pass_says_that_nothing_fits(ana):
    ana.play_until(lambda: ana.to_move and not ana.view.playable)
    ana.do(intents.AskForHint())
    assert ana.scene.status_message == "No card fits, so there is nothing to choose."


def test_a_card_tapped_while_a_bot_stands_in_says_so(ana):
    ana.do(intents.StandIn(True))
    ana.wait(1)
    ana.do(intents.Play(ana.view.hand[0], None))
    assert "Take your seat back to play." in ana.scene.status_message


def test_the_lesson_names_no_card_that_has_gone(server):
    ana = Person(server, destination=requests.Lesson())
    ana.press("enter")
    assert ana.scene.table.teaching.startswith("Watch what the others play.")


def test_a_quick_reply_needs_no_typing(ana):
    ana.press("/", "down", "down", "enter")
    assert ana.log("chat") == ["Ana: Thanks!"]
