import pytest

from sixes_client.core import intents
from sixes_client.core.reasons import why_better
from sixes_client.core.scenes import Puzzle, Review
from sixes_client.text.language import speak
from sixes_client.text.notation import Notation
from sixes_protocol import requests
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.rules import STANDARD, Rules
from sixes_server.bots.levels import expert, worths
from tests.harness.people import Person, play_out


def after_a_careless_game(server, **looks):
    destination = requests.Create(Rules(rounds=8, chips=50), turn_seconds=0)
    ana = Person(server, destination=destination, start=True, **looks)
    play_by(ana, lambda view: min(view.playable, key=lambda card: worths(view).get(card, 0)))
    return ana


def play_by(person, choose):
    while person.view.phase == "playing":
        if person.to_move and person.view.playable:
            person.do(intents.Play(choose(person.view.for_bot()), person.view.turn.turn))
        person.go_on_if_awaited()
        person.wait(1)
    play_out(person)


def ranked(person):
    return person.state.pages.top.ranked


@pytest.mark.parametrize(
    ("hand", "better", "worse", "reason"),
    [
        (
            "7D KD 5H",
            "7D",
            "5H",
            "To reach your K♦, you need 2 cards from the others, all stuck behind the 7♦."
            " Keeping the 5♥ holds back 4 cards that you do not need, so others may have to pass.",
        ),
        (
            "AD 6D KD 5H 3H 2H AH",
            "6D",
            "5H",
            "To reach your A♦ and K♦, you need 7 cards from the others, all stuck behind the 6♦."
            " Behind the 5♥, you need only 1 card.",
        ),
        (
            "QD KD 3H",
            "QD",
            "3H",
            "Keeping the 3♥ holds back 2 cards that you do not need, so others may have to pass."
            " Playing the Q♦ helps nobody else.",
        ),
        (
            "QD 3H",
            "QD",
            "3H",
            "Keeping the 3♥ holds back 2 cards that you do not need, so others may have to pass."
            " The Q♦ holds back only 1.",
        ),
        (
            "5D 4D QH",
            "5D",
            "QH",
            "The 5♦ gives nobody else a new card to play, and the Q♥ lets in the K♥.",
        ),
        ("QD 3H", "3H", "QD", "There is no plain reason"),
        ("6C 5C 6S", "6C", "6S", "There is no plain reason"),
        ("QD 2H", "2H", "QD", "There is no plain reason"),
    ],
)
def test_a_reason_is_a_fact_of_the_hand_or_an_admission(hand, better, worse, reason):
    speak("en")
    assert Notation().written(why_better(STANDARD, hand.split(), better, worse)).startswith(reason)


def test_a_review_opens_on_the_costliest_choice_and_it_can_be_tried_again(server):
    ana = after_a_careless_game(server)
    assert "A careful player gets about" in ana.reads()
    ana.press("v")
    assert "Your costliest choice of the game. The" in ana.reads()
    review = ana.scene.front
    ana.press("t")
    table = ana.scene.front.table
    assert table.hand == review.hands[review.you].cards
    assert len(ana.scene.front.log) == review.made - 1
    ana.press(*ana.notation.typed(ranked(ana)[0]).lower(), "enter")
    assert "Right: the" in ana.reads()
    ana.wait(1)
    ana.press("enter")
    assert ana.scene.front == review


def test_next_mistake_goes_round_every_mistake_of_the_game(server):
    ana = after_a_careless_game(server)
    summary = ana.view.game_over.summary.seats[0]
    ana.press("v")
    titles = []
    for _ in range(summary.choices - summary.good + 1):
        assert isinstance(ana.scene.front, Review) and ana.scene.front.can_try_again
        titles.append(ana.scene.front.title)
        ana.press("tab")
    assert len(set(titles)) == len(titles) - 1 > 2


def test_a_game_with_no_mistake_says_so(server):
    ana = Person(server, destination=requests.Create(Rules(rounds=1), turn_seconds=0), start=True)
    play_by(ana, expert)
    ana.press("v")
    assert "You made no mistake in this game." in ana.reads()


def test_practice_brings_a_mistake_back_until_it_is_right_and_then_goes_on(server):
    ana = after_a_careless_game(server)
    ana.choose("Leave", "Learn and practise", "Practise")
    first = ana.state.pages.top.position
    ana.do(intents.Choose(ranked(ana)[-1]))
    assert "Not that one." in ana.reads()
    for _ in range(first.mistakes):
        ana.do(intents.Practise())
        assert "to put right" in ana.scene.front.table.teaching
        ana.do(intents.Choose(ranked(ana)[0]))
    assert ana.state.pages.top.position.mistake == first.mistake
    ana.do(intents.Practise())
    assert ana.scene.front.table.teaching == "Which card is best?"
    assert ana.scene.front.title == f"Practice: {first.mistakes} of {first.mistakes + 1} right"


def test_line_mode_reads_a_position_out_and_answers_at_once(server):
    ana = Person(server, destination=intents.Practise(), plain=True)
    assert "Your hand:" in ana.said and "Which card is best?\n1. " in ana.said
    assert ana.type("h").startswith("Your hand:")
    assert ana.type(ana.notation.in_words(ranked(ana)[0])).startswith("Right: the")
    assert ana.type("").startswith("Practice: 1 of 1 right")
    ana.type("back")
    assert ana.scene.page.id == "home"


def test_practice_at_home_neither_shows_nor_loses_an_unfinished_game(server):
    first = Person(server, destination=requests.Create(turn_seconds=0), start=True)
    first.wait_for_turn()
    first.drop()
    ana = Person(server, destination=intents.Practise())
    assert isinstance(ana.scene.front, Puzzle) and not ana.scene.your_turn
    ana.press("escape")
    first.connect()
    assert first.to_move


def test_a_puzzle_that_cannot_be_is_refused(server):
    ana = Person(server)
    ana.tamper = lambda it: it | {"hand": it["hand"][1:]} if it["type"] == "position" else it
    with pytest.raises(InvalidGameData):
        ana.choose("Learn and practise", "Practise")
