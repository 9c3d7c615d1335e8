"""The keys and commands of a question, in a review or in practice."""

import re

import pytest

from sixes_client.core import intents
from sixes_client.core.scenes import Puzzle, Review
from tests.client.core.coach.test_puzzles import after_a_careless_game
from tests.client.every_screen import every_screen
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


@pytest.mark.parametrize("size", [(40, 16), (80, 24)], ids=str)
def test_a_long_answer_can_all_be_read_with_the_board_and_the_hand_in_sight(size):
    screens = every_screen(language="es", size=size)
    ana = next(person for name, person in screens if name == "a wrong answer")
    puzzle, canvas = ana.scene.front, ana.canvas()
    answer = canvas.wrap(canvas.notation.written(puzzle.answer), size[0] - 2 * (size[0] > 40))
    columns = puzzle.table.board.columns
    empty_places = sum(len(it.cards) - len(it.down) - len(it.fits) for it in columns)
    seen = ""
    for _line in answer:
        seen += (screen := ana.sees())
        assert len(re.findall(r"·(?! \w)", screen)) == empty_places  # Any other dot parts words.
        assert "△" in screen  # It marks a card in the hand.
        ana.press("down")
    assert all(line in seen for line in answer)


def test_the_arrows_scroll_an_answer_that_has_no_room(server, monkeypatch):
    long = " ".join(f"word{number}" for number in range(60))
    ana = Person(server, destination=intents.Practise(), size=(40, 16))
    monkeypatch.setattr(type(ana.state.pages.top), "_answer", lambda puzzle, chosen: long)
    ana.press("enter")
    assert "word0 " in ana.reads() and "↓ more" in ana.reads()
    ana.press(*["down"] * 30)
    assert "word59" in ana.reads() and "↓ more" not in ana.reads()
    ana.press("up")
    assert "word59" not in ana.reads()
