"""The keys and commands of a question, in a review or in practice."""

from sixes_client.core import intents
from sixes_client.core.scenes import Puzzle, Review
from tests.client.core.coach.test_puzzles import after_a_careless_game
from tests.harness.people import Person


def test_tab_skips_a_question_and_then_asks_the_next(server):
    ana = after_a_careless_game(server)
    ana.press("v")
    assert "Tab skip" in ana.reads()
    ana.press("tab")
    assert isinstance(ana.scene.front, Review)
    ana.press("tab")
    assert isinstance(ana.scene.front, Puzzle)


def test_line_mode_offers_to_skip_after_the_cards(server):
    ana = Person(server, destination=intents.Practise(), plain=True)
    number = len(ana.scene.front.table.playable) + 1
    assert f"{number}. Skip" in ana.said
    assert ana.type(str(number)).startswith("Practice\n")
