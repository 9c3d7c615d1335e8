import re

import pytest

from sixes_client.text.language import speak
from sixes_client.text.notation import Notation, mark
from sixes_protocol import requests
from sixes_protocol.cards import deck_of
from sixes_protocol.rules import Rules
from tests.harness.people import Person

QUICK = requests.Create(Rules(chips=2), turn_seconds=0)


@pytest.fixture
def ana(server):
    ana = Person(server, destination=requests.Lesson(), plain=True)
    ana.play_until(lambda: ana.view.my_turn and len(ana.view.playable) > 1)
    return ana


def test_cards_are_in_words_and_choices_are_numbered(ana):
    assert "Your hand: 6 and king of diamonds; 3, 5 and 7 of hearts; 4 of spades;" in ana.said
    assert ana.said.endswith("Type a card or its number:\n1. 5 of hearts\n2. 7 of hearts\n")
    assert ana.type("2").startswith("You play 7 of hearts\n")


def test_a_lesson_begins_with_its_deal_and_invites_nobody(ana):
    assert ana.said.startswith("Getting the table ready…\nAt any time you can type: hand")


def test_every_move_is_announced(ana):
    moves = re.findall(r"(?m)^\w+ (?:plays?|pass(?:es)?)\b|^When no card fits", ana.said)
    assert len(moves) == len(ana.view.game.moves)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("HAND", "Your hand: king of diamonds; 3, 5 and 7 of hearts."),
        ("h", "Your hand: king"),
        ("T", "Diamonds: from ace to 6."),
        ("Diamonds", "Diamonds: from ace to 6.\nYou hold: king of diamonds.\n"),
        ("reply", "reply 2: Thanks!"),
        ("reply 2", "Ana: Thanks!"),
        ("table", "Diamonds: from ace to 6."),
        ("scores", "Ana: 9 chips, 4 cards, dealer."),
        ("hint", "Keep the 7 of hearts"),
        ("3h\r", "The 3 of hearts needs the 5 of hearts first."),
        ("5H", "You play 5 of hearts"),
        ("9", "Type a number from 1 to 2."),
        ("say {0} %s", "Ana: {0} %s"),
        ("", "1. 5 of hearts"),
        ("help", "Commands: hand"),
        ("menu", "Game controls"),
        ("\x1b[A²", "Type help."),
    ],
    ids=repr,
)
def test_what_can_be_typed_at_a_turn(ana, line, answer):
    assert answer in ana.type(line)


def test_the_lobby_a_form_a_game_a_review_and_the_standings(server):
    ana = Person(server, plain=True)
    ana.pick("Play with friends")
    ana.pick("New table")
    ana.pick("More options")
    ana.pick("Chips each")
    assert "Chips each: 2" in ana.type("2")
    ana.pick("Turn clock")
    ana.pick("none")
    ana.pick("Back")
    assert "House rules: 2 chips each, no turn clock." in ana.pick("Open the table")
    ana.pick("Start")
    ana.play_until(lambda: ana.view.phase == "over")
    assert re.search("Deal verified\n(.*\n)*Place 1: ", ana.said)
    assert "Ana, round by round" in ana.type("scores")
    assert "good choices of" in ana.pick("Review")
    assert "Next move" not in (said := ana.type(""))
    assert "6 of diamonds." in said
    assert "Diamonds: only the 6." in ana.type("table")
    assert "Lola: " in ana.pick("Every hand")
    ana.pick("Back")
    ana.pick("Leave")
    ana.pick("Your games and standings")
    assert "Ana: Games 1, Wins" in ana.pick("Standings: all")


def test_a_scripts_answers_wait_for_a_question(server):
    ana = Person(server, destination=QUICK, start=True, plain=True)
    ana.play_until(lambda: ana.view.game.moves and not ana.view.my_turn)
    assert [ana.line_mode.ready_for(line) for line in ("1", "7d", "", "hand", "quit")] == [
        False,
        False,
        False,
        True,
        True,
    ]


def test_a_drop_is_told_once_and_the_turn_is_asked_again(ana):
    ana.said = ""
    ana.drop()
    ana.drop()
    ana.connect()
    assert ana.said.count("lost") == 1
    assert ana.said.endswith("2. 7 of hearts\n")


@pytest.mark.parametrize("spanish", [False, True])
@pytest.mark.parametrize("language", ["en", "es", "eo"])
def test_every_card_is_understood_in_the_words_that_it_is_spoken_in(language, spanish):
    speak(language)
    for notation in (Notation(spanish), Notation(spanish, ascii=True)):
        for card in deck_of(52):
            spoken = notation.spoken(mark(card))
            assert notation.card_named(spoken) == notation.card_named(f"{spoken.upper()}.") == card


@pytest.mark.parametrize("line", ["5 of hearts", "5 Hearts", "5 of heart", "5 of cups", "5 h"])
def test_a_card_is_played_by_its_name(ana, line):
    assert ana.type(line).startswith("You play 5 of hearts")


def test_a_card_in_a_chat_line_is_only_said(ana):
    assert ana.type("say 5 of hearts") == "Ana: 5 of hearts\n"


def test_last_tells_what_happened_since_the_players_move(ana):
    since = re.findall(r"(?m)^\w+ (?:plays|passes).*\n", ana.said)[-4:]
    assert ana.type("last") == "".join(since)
    ana.type("1")
    assert ana.type("last") == "Nothing has happened since your move.\n"


def test_repeat_says_the_last_words_again(ana):
    assert ana.type("table") == ana.type("repeat") == ana.type("repeat")


def test_help_gives_the_commands_first_and_no_diagram(ana):
    said = ana.type("help")
    assert said.startswith("How to play\nCommands: hand (h), table (t), scores (s)")
    assert "2 of diamonds" not in said


def test_a_number_means_the_table_that_was_read_out_with_it(server):
    hosts = [server.table(1, start=False)[0] for _ in range(2)]
    ana = Person(server, plain=True)
    first = next(each for each in hosts if f"1. Table {each.view.code}" in ana.said)
    first.send("start")  # With no free seat, it goes to the end of the list.
    ana.wait(2)
    read_out = re.findall(r"(?m)^1\. Table (\w+)", ana.said)[-1]
    ana.type("1")
    assert ana.view.code == read_out


def a_game_in_words(server, terse):
    ana = Person(server, destination=None, plain=True)
    if terse:
        assert ana.type("terse") == "Fewer words: on.\n"
    ana.arrive(requests.Create(Rules(rounds=6, chips=50), turn_seconds=0), start=True)
    ana.play_until(lambda: ana.view.phase == "over")
    return ana.said[ana.said.index("Your hand") : ana.said.index("Game over")]


def test_a_pass_and_a_winning_card_are_each_said_once(server):
    said = a_game_in_words(server, terse=False)
    assert "so you pass and pay 1 chip" in said
    assert "You pass and pay 1" not in said
    winning = re.findall(r"(.*)\n\w+ plays? \w+ last card, (\w+ of \w+)", said)
    assert len(winning) == 6
    assert not any(card in line_before for line_before, card in winning if "play" in line_before)


def test_the_terse_setting_keeps_a_round_to_240_words(server):
    said = a_game_in_words(server, terse=True)
    assert len(said.split()) / 6 < 240
    assert said.count("the pot") == 6
    assert re.search(r"(?m)^Your turn: \w+ of \w+, \w+ of \w+\.$", said)


def test_a_turn_that_comes_behind_a_page_is_called_and_one_letter_leads_to_it(server):
    ana = Person(server, destination=requests.Create(turn_seconds=15), start=True, plain=True)
    ana.play_until(lambda: ana.view.game.moves and not ana.view.my_turn)
    ana.type("menu")
    ana.pick("Settings")
    ana.wait_for_turn()
    assert re.search(r"Your turn, \d+ s. Type play to go to your hand.\n$", ana.said)
    ana.type("p")
    assert ana.scene.front is None
