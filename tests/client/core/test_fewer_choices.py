"""Short menus, a form that explains and remembers, and the rules of the table that one is at."""

import pytest

from sixes_client.core.intents import Host, JoinServer
from sixes_client.core.preferences import Preferences
from sixes_client.core.scenes import HELP, MENU
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.client.every_screen import every_screen
from tests.harness.people import Person, play_out


def test_home_the_lobby_and_every_menu_have_seven_entries_of_their_own_at_most():
    seen = set()
    for _name, person in every_screen():
        if (page := person.scene.page) and page.id in ("home", "lobby", "menu"):
            seen.add(page.id)
            assert len([each for each in page.choices if not each.theirs]) <= 7, person.labels
    assert seen == {"home", "lobby", "menu"}


def test_a_form_shows_four_things_and_says_what_every_option_does(server):
    ana = Person(server)
    ana.choose("Play with friends", "New table")
    assert ana.labels == ["Open the table", "Game", "Players", "Length", "Bots", "More options"]
    assert all(choice.about in ana.sees() for choice in ana.scene.page.choices[1:])
    ana.choose("More options")
    assert all(choice.about for choice in ana.scene.page.choices)


def test_choosing_a_game_keeps_what_else_was_chosen(server):
    ana = Person(server)
    ana.choose("Play with friends", "New table", "Players", "4", "Game", "Sevens", "Open the table")
    assert ana.view.rules == Rules(players=4, deck=52, start=7)


@pytest.mark.parametrize("browser", [False, True])
def test_the_form_remembers_last_time_and_can_forget_it(server, browser):
    ana = Person(server, browser=browser)
    ana.choose("Play with friends", "New table", "Players", "4", "More options", "Hints")
    ana.do(ana.scene.page.back)
    ana.choose("Open the table")
    ana.do(MENU)
    ana.choose("Leave", "Leave the table")
    ana.drop()
    again = Person(server, browser=browser)
    again.choose("Play with friends", "New table")
    remembered = again.scene.page.choices[0].intent.request
    assert remembered == requests.Create(Rules(players=4), hints=False)
    again.choose("More options", "Back to the usual game")
    assert again.scene.page.choices[0].intent.request == requests.Create()


@pytest.mark.parametrize("setting", ["players=9", "deck", "rules=1 =", "pace=nan"])
def test_a_remembered_table_that_makes_no_sense_gives_the_usual_one(server, setting):
    ana = Person(server, preferences=Preferences(table=setting))
    ana.choose("Play with friends", "New table")
    assert ana.scene.page.choices[0].intent.request == requests.Create()


def test_options_that_cannot_be_stay_in_the_form_with_the_reason(server):
    ana = Person(server, destination=requests.Create())
    for name in ("Bo", "Carmen", "Dani"):
        Person(server, name, requests.Join(ana.view.code))
    ana.choose("Options", "Bots", "expert", "Players", "3", "Make these changes")
    assert ana.scene.status_message == "4 people are seated, so the table needs 4 players or more."
    ana.choose("Players", "4", "Make these changes")
    assert (ana.view.options.bots, ana.scene.page.id) == ("expert", "waiting room")


def test_a_game_that_would_end_at_the_deal_is_not_opened(server):
    ana = Person(server, preferences=Preferences(table="chips=1 ante=5 sudden_death=true"))
    ana.choose("Play with friends", "New table", "Open the table")
    assert "would end the game before a card is played" in ana.scene.status_message
    assert ana.view is None


def test_changing_the_chips_keeps_the_last_games_review(server):
    ana = Person(server, destination=requests.Create(Rules(rounds=1), pace=0))
    bo = Person(server, "Bo", requests.Join(ana.view.code))
    ana.choose("Start: bots fill the free seats")
    play_out(ana, bo)
    ana.choose("Options", "Players", "4", "Make these changes")
    bo.choose("Scores and review")
    assert "Save the last game" in bo.labels
    bo.choose("Review the last game")
    assert len(bo.scene.front.hands) == 5


def test_the_rules_are_those_of_the_table(server):
    rules = Rules(players=4, start=7, deck=52, ante=2, penalty=1, rounds=3, sudden_death=True)
    ana = Person(server, destination=requests.Create(rules), size=(100, 40))
    ana.do(HELP)
    for text in (
        "the 7♦",
        "puts 2 chips",
        "1 chip for each card",
        "the moment",
        "3 rounds at most",
    ):
        assert text in ana.reads()


def test_the_rules_name_the_spanish_suits(server):
    ana = Person(server, language="es")
    ana.do(HELP)
    assert "6◉ oros, 6∪ copas, 6† espadas, 6❢ bastos." in ana.reads()


def test_there_is_one_way_to_leave_and_it_says_what_each_meaning_costs(server):
    ana = Person(server, destination=Host(requests.Create()))
    Person(server, "Bo", JoinServer(None, ana.view.code))
    ana.choose("Start: bots fill the free seats")
    ana.do(MENU)
    ana.choose("Leave")
    assert ana.labels[:4] == ["Stay", "Let a bot play for me", "Leave the table", "Quit"]
    for cost in ("Your seat is kept", "for good", "closes the server on 1 other player"):
        assert cost in ana.reads()


def test_someone_who_is_here_can_be_joined_or_invited(server):
    bo = Person(server, "Bo", requests.Create())
    ana, carmen = Person(server), Person(server, "Carmen", requests.Create())
    ana.choose("Play with friends", "Who is here", "Bo", f"Join Bo at {bo.view.code}")
    assert ana.view.code == bo.view.code
    bo.send(requests.Invite("Carmen"))
    bo.wait(0)
    assert f"Bo invites you to {bo.view.code}." in carmen.notification
