import re

import pytest

from sixes_client.core import intents
from sixes_client.core.coach.advice import why_better
from sixes_client.core.scenes import Puzzle, Review
from sixes_client.text.language import speak
from sixes_client.text.notation import Notation, mark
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
            "The 7♦ opens the way to your K♦, which needs 2 cards from the others."
            " Keeping the 5♥ holds back 4 cards that you do not need, so others may have to pass.",
        ),
        (
            "AD 6D KD 5H 3H 2H AH",
            "6D",
            "5H",
            "The 6♦ opens the way to your A♦, which needs 4 cards from the others."
            " Your 3♥, behind the 5♥, needs only 1.",
        ),
        (
            "AD 6D KH",
            "6D",
            "KH",
            "The 6♦ opens the way to your A♦, which needs 4 cards from the others."
            " The K♥ can wait, because it holds up no card that you need."
            " That outweighs what the 6♦ frees.",
        ),
        (
            "QD KD 3H",
            "QD",
            "3H",
            "The Q♦ lets in your own K♦."
            " Keeping the 3♥ holds back 2 cards that you do not need, so others may have to pass.",
        ),
        (
            "QD 3H",
            "QD",
            "3H",
            "The Q♦ frees only 1 card that you do not need."
            " Keeping the 3♥ holds back 2 cards that you do not need, so others may have to pass.",
        ),
        (
            "KD 6H JH",
            "KD",
            "6H",
            "The K♦ helps nobody else."
            " Keeping the 6♥ holds back 5 cards that you do not need, so others may have to pass."
            " That outweighs the way to your J♥.",
        ),
        ("QD 3H", "3H", "QD", ""),
        ("QD 2H", "2H", "QD", ""),
    ],
)
def test_a_reason_says_what_each_card_does(hand, better, worse, reason):
    speak("en")
    assert Notation().written(why_better(STANDARD, hand.split(), better, worse)) == reason


def test_a_review_asks_first_and_then_marks_the_players_card_and_says_what_it_cost(server):
    ana = after_a_careless_game(server)
    assert "A careful player gets about" in ana.reads()
    ana.press("v")
    question = ana.scene.front
    assert question.table.teaching == "Your costliest choice of the game. Which card is best?"
    assert question.table.hinted is question.table.next_card is None
    played = ana.state.pages.top.position.played
    ana.press(*ana.notation.typed(ranked(ana)[0]).lower(), "enter")
    assert re.search("Right: the .* In the game you played .* by about [0-9.]+ chip", ana.reads())
    assert (ana.scene.front.table.hinted, ana.scene.front.table.next_card) == (
        ranked(ana)[0],
        played,
    )
    ana.do(ana.scene.front.aside.intent)
    review = ana.scene.front
    assert [each.latest for each in review.board.columns if each.latest] == [played]
    assert review.hands[review.you].moved_last and "by about" in review.commentary


def test_going_back_from_the_question_shows_nothing_and_skipping_it_shows_why(server):
    ana = after_a_careless_game(server)
    ana.press("v", "escape")
    assert ana.scene.page.podium
    ana.press("v")
    assert ana.scene.front.aside.label == "Skip"
    ana.do(ana.scene.front.aside.intent)
    assert "was better than" in ana.scene.front.commentary
    ana.press("t", "escape")
    assert isinstance(ana.scene.front, Review)


def test_each_mistake_is_asked_once_and_one_put_right_never_comes_back(server):
    ana = after_a_careless_game(server)
    summary = ana.view.game_over.summary.seats[0]
    ana.press("v")
    asked = []
    while isinstance(ana.scene.front, Puzzle):
        asked.append(ana.state.pages.top.position.mistake)
        ana.do(intents.Choose(ranked(ana)[-1 if len(asked) == 2 else 0]))
        ana.do(ana.scene.front.choices[0].intent)
    assert len(set(asked)) == len(asked) == summary.choices - summary.good > 2
    ana.press("escape", "v")
    assert "was better than" in ana.scene.front.commentary
    ana.press("escape")
    ana.choose("Leave", "Learn and practise", "Practise")
    position = ana.state.pages.top.position
    assert (position.mistake, position.mistakes) == (asked[1], 1)


def test_a_skipped_mistake_is_not_counted_and_stays_away_until_the_next_sitting(server):
    ana = after_a_careless_game(server)
    ana.choose("Leave", "Learn and practise", "Practise")
    first = ana.state.pages.top.position
    for _ in range(first.mistakes):
        assert ana.state.pages.top.position.mistake
        ana.do(ana.scene.front.aside.intent)
    assert (ana.scene.front.title, ana.state.pages.top.position.mistake) == ("Practice", None)
    ana.press("escape")
    ana.choose("Practise")
    assert ana.state.pages.top.position == first


def test_the_ideas_that_are_missed_most_are_listed_from_home_and_can_be_practised(server):
    first = after_a_careless_game(server)
    summary = first.view.game_over.summary.seats[0]
    first.choose("Leave")
    first.drop()
    ana = Person(server, destination=None)
    ana.choose("Learn and practise", "What you miss most")
    choices = ana.scene.page.choices
    assert sum(int(each.value) for each in choices) == summary.choices - summary.good
    ana.do(choices[0].intent)
    assert ana.state.pages.top.position.mistakes == int(choices[0].value)
    ana.do(intents.Choose(ranked(ana)[0]))
    assert ana.scene.front.choices[0].intent == choices[0].intent


def test_a_hint_says_why_to_play_the_card_that_it_names(server):
    destination = requests.Create(Rules(rounds=6, chips=50), turn_seconds=0)
    ana = Person(server, destination=destination, start=True, size=(40, 16))
    hints = []

    def as_hinted(view):
        ana.do(intents.AskForHint())
        card = ana.scene.table.hinted
        if len(view.playable) > 1:
            assert ana.scene.status_message.startswith(f"Play the {mark(card)}")
            hints.append(ana.reads())
        return card

    play_by(ana, as_hinted)
    with_reason = [each for each in hints if re.search(r"Play the \S+: it ", each)]
    assert len(with_reason) > 0.8 * len(hints) > 8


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
    back = Person(server, destination=intents.SitDown(requests.Create(), start=True))
    back.choose("Resume it")
    assert back.to_move and back.view.hand == first.view.hand


def test_a_puzzle_that_cannot_be_is_refused(server):
    ana = Person(server)
    ana.tamper = lambda it: it | {"hand": it["hand"][1:]} if it["type"] == "position" else it
    with pytest.raises(InvalidGameData):
        ana.choose("Learn and practise", "Practise")


def test_a_position_can_be_skipped_only_until_it_is_answered(server):
    ana = Person(server)
    ana.choose("Learn and practise", "Practise")
    assert ana.scene.front.aside.label == "Skip"
    ana.do(intents.Choose(ranked(ana)[0]))
    assert ana.scene.front.aside is None


def test_a_review_says_where_its_rounds_begin_and_end(server):
    ana = Person(server, destination=requests.Create(Rules(rounds=1), turn_seconds=0), start=True)
    play_by(ana, expert)
    ana.press("v", "left")
    assert ana.scene.status_message == "This is the first round."
    ana.press("end", "right")
    assert ana.scene.status_message == "This is the last round."
