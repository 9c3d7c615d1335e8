from itertools import product

import pytest

from sixes_client.web.page_messages import Update
from sixes_client.web.updates import Updates
from sixes_protocol import requests
from tests.harness.memory import Server
from tests.harness.people import Person

TOPICS = [
    "holds the 6♦ opens",
    "grows both ways",
    "the J♣ follows the 7♣",
    "pay a chip to the pot",
    "tactic is to block",
]


def take_lesson(picks):
    ana, taught, picks = Person(Server(), destination=requests.Lesson()), "", iter(picks)
    while not ana.result:
        if ana.scene.your_turn:
            taught += ana.notation.written(ana.scene.table.teaching) + " "
            ana.press(*["right"] * (len(ana.view.playable) > 1 and next(picks)), "enter")
        ana.wait(0.1)
    return ana, taught


@pytest.mark.parametrize("picks", list(product([0, 1], repeat=2)), ids=str)
def test_whatever_the_learner_plays_every_rule_comes_up(picks):
    ana, taught = take_lesson(picks)
    assert [topic for topic in TOPICS if topic not in taught] == []
    # Reading at 180 words a minute, on top of the bots' moves.
    assert ana.server.now + len(taught.split()) / 3 < 120


def test_taking_the_advice_wins_the_round_and_ignoring_it_loses():
    assert take_lesson([0, 0])[0].view.round_over.winner == 0
    assert take_lesson([1, 0])[0].view.round_over.winner != 0


def test_the_lesson_waits_for_the_learner_even_to_pass():
    ana = Person(Server(), destination=requests.Lesson())
    ana.play_until(lambda: ana.view.my_turn and not ana.view.playable)
    ana.wait(600)
    assert ana.view.my_turn


def test_each_front_end_says_in_its_own_words_how_to_play_and_to_pass():
    ana, updates = (
        Person(Server(), destination=requests.Lesson(), plain=True),
        Updates(television=False),
    )

    def in_a_browser():
        updates.fill(update := Update(0), ana.scene, "en")
        return update.table["teaching"]

    assert "and that is you. Press Enter." in ana.said
    assert in_a_browser().endswith("and that is you. Tap it.")
    ana.play_until(lambda: ana.to_move and not ana.view.playable)
    assert ana.said.endswith("takes the pot. Press Enter.\n")
    assert in_a_browser().endswith("takes the pot. Tap Pass.")
