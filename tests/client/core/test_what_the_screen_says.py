"""A status is true now, a notification stays until it is read, and an answer names its cause."""

import pytest

from sixes_client.core import effects, intents
from sixes_client.core.pages.parts import send
from sixes_client.core.scenes import MENU
from sixes_client.core.state.session import WaysIn
from sixes_client.text import phrases
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.memory import Server, play
from tests.harness.people import Person, play_out

SHORT = Rules(players=3, rounds=1)
WAITING = "Waiting for the server…"


def joins(server, code, name="Di", **options):
    return Person(server, name, intents.JoinServer(None, code), **options)


def at_her_turn(server, **looks):
    ana = Person(server, destination=requests.Create(pace=0, turn_seconds=0), start=True, **looks)
    ana.play_until(lambda: ana.to_move and ana.view.playable)
    return ana


def taking_turns(server):
    """Four people have played one game at a table for three."""
    ana = Person(server, "Ana", requests.Create(SHORT, pace=0, turn_seconds=0, take_turns=True))
    people = [ana, *(joins(server, ana.view.code, name) for name in ("Bo", "Cy", "Di"))]
    ana.choose("Start the game")
    play_out(*people)
    return people


def tournament(server, games=2):
    create = requests.CreateTournament(SHORT, games=games, pace=0, turn_seconds=0)
    organiser = Person(server, "Org", create)
    names = "Ana", "Bo", "Cy", "Di"
    return organiser, [joins(server, organiser.session.code, it, browser=True) for it in names]


# Statuses


def test_a_card_played_into_a_dead_link_says_so_within_two_seconds(server):
    ana = at_her_turn(server)
    ana.go_silent()
    ana.press("enter")
    ana.wait(1)
    assert ana.status == ""
    ana.wait(1)
    assert WAITING in ana.sees()
    assert "Your turn" not in ana.sees()
    ana.connect()
    assert (ana.status, "Your turn" in ana.sees()) == ("", True)


def test_someone_who_only_waits_sees_a_dead_link_too(server):
    (host,) = server.table(1, start=False)
    di = joins(server, host.view.code)
    di.wait(20)
    assert WAITING not in di.sees()
    di.go_silent()
    for _second in range(7):
        di.wait(1)
    assert WAITING in di.sees()


def test_line_mode_says_once_that_it_is_waiting(server):
    ana = at_her_turn(server, plain=True)
    ana.go_silent()
    ana.type("1")
    ana.wait(5)
    assert ana.said.count(WAITING) == 1


def test_offline_a_menu_and_a_setting_work_and_the_rest_says_why_not(server):
    ana = at_her_turn(server)
    ana.runtime.handle(effects.SavePreferences, lambda effect: None)
    ana.drop()
    assert "Your turn" not in ana.sees()
    ana.do(MENU)
    ana.choose("Settings", "Motion")
    assert not ana.scene.style.motion
    ana.press("escape")
    ana.choose("Scores and review", "Standings: tonight")
    assert "Not connected." in ana.reads()
    ana.wait(10)
    assert "The connection to the server is lost." in ana.reads()


def test_alone_with_bots_and_away_the_game_is_said_to_wait(server):
    ana = at_her_turn(server)
    ana.do(intents.StandIn(True))
    assert ana.status == "The game waits for you."


# Notifications


def test_a_phone_that_sleeps_through_the_game_it_sits_out_is_not_told_that_it_watches(server):
    ana, *others = taking_turns(server)
    ana.drop()
    for _game in range(2):
        next(each for each in others if each.view.hosting).choose("Rematch")
        if ana.session.me.name not in [each.name for each in others[0].view.sitters]:
            play_out(*others)
    ana.connect()
    assert ana.view.seat is not None
    assert "You watch" not in ana.notification + ana.scene.status_message
    assert any("You watch" in line for line in ana.log())


def test_an_announcement_outlasts_turns_taps_and_a_restart_until_it_is_put_away(server):
    organiser, entrants = tournament(server)
    organiser.choose("Start game 1", "Game controls", "Speak to everyone")
    organiser.answer("Dinner")
    assert organiser.notification == ""
    play_out(*entrants)
    server.crash()
    di = joins(server, organiser.session.code, browser=True)
    assert di.notification == "Org, to everyone: Dinner"
    di.dismiss()
    di.drop()
    assert joins(server, organiser.session.code, browser=True).notification == ""


@pytest.mark.parametrize("key", ["x", "click"])
def test_a_terminal_shows_each_notification_until_its_key(server, key):
    ana = at_her_turn(server)
    server.admin("say", "First")
    server.admin("say", "Second")
    ana.press("enter")
    ana.wait(20)
    for text in "Second", "First":
        assert f"The server says: {text}" in ana.sees().split("\n")[0]
        ana.click("x close") if key == "click" else ana.press(key)
    assert "x close" not in ana.sees()


def test_an_unread_line_outlasts_any_number_of_moves(server):
    (host,) = server.table(1, rules={"rounds": 10, "chips": 100})
    di = Person(server, "Di", requests.Watch(host.view.code))
    host.send("chat", text="hello")
    play([host])
    assert di.state.log.count > 400 > len(di.scene.log)
    assert [it.text for it in di.scene.log if it.number in di.scene.unread] == ["Ana: hello"]


def test_a_game_that_ended_during_a_sleep_is_said_in_front(server):
    (host,) = server.table(1, start=False, rules={"players": 3, "rounds": 1})
    di = joins(server, host.view.code, browser=True)
    host.send("start")
    di.drop()
    play([host])
    di.connect()
    assert di.notification.startswith("A game ended while you were away.")
    host.send("start")
    while not (di.to_move and di.view.playable):
        di.wait(1)
        if host.view.my_turn:
            host.move()
    di.wait(1)
    di.do(intents.Play(di.view.playable[0], di.view.turn.turn))
    assert di.notification == ""


def test_entrants_are_told_of_changed_options_and_of_a_hold_while_it_lasts(server):
    organiser, (ana, *_) = tournament(server)
    organiser.choose("Game controls", "Options", "Bots", "expert", "Make these changes")
    assert "Bots: expert" in ana.notification
    organiser.choose("Start game 1", "Game controls", "Hold the next game")
    assert ana.notification == "The next game is on hold."
    organiser.choose("Release the next game")
    assert ana.notification == ""


def test_a_restart_makes_nobody_the_host(server):
    ana = Person(server, "Ana", requests.Create())
    hugo = joins(server, ana.view.code, "Hugo")
    server.crash()
    for each in hugo, ana:
        each.drop()
        each.connect()
    assert not [line for line in ana.log() + hugo.log() if "Hugo is now the host" in line]


# Answers


def test_an_answer_goes_by_itself_and_a_hint_lasts_the_turn(server):
    ana = at_her_turn(server)
    ana.do(intents.Play(next(it for it in ana.view.hand if it not in ana.view.playable), None))
    assert ana.scene.status_message
    ana.wait(10)
    assert not ana.scene.status_message
    ana.do(intents.AskForHint())
    ana.wait(20)
    assert ana.scene.status_message


def test_a_second_tap_on_ready_is_no_fault(server):
    ana = Person(server, "Ana", requests.Create())
    di = joins(server, ana.view.code)
    ana.choose("Ready")
    for _tap in range(2):
        di.runtime.dispatch(send(requests.Ready(True)))
    di.wait(0)
    assert (di.view.phase, di.scene.status_message) == ("playing", "")


# Pages


def test_the_standings_stay_current_while_they_are_open(server):
    di = Person(server, "Di")
    di.choose("Your games and standings", "Standings: all time")
    assert "No game that counts has ended in that time." in di.sees()
    play(server.table(2, rules={"players": 3, "rounds": 1}))
    di.wait(5)
    assert "Ana" in di.sees()
    assert di.scene.depth == 2


def test_taking_turns_awaits_the_newcomer_and_not_whoever_sits_out(server):
    ana, bo, cy, di = taking_turns(server)
    assert "Not ready yet: Bo, Cy and Di." in bo.reads()
    assert "Ready" not in ana.labels
    bo.choose("Ready")
    cy.choose("Ready")
    assert (bo.view.phase, "Not ready yet: Di." in bo.reads()) == ("over", True)
    di.choose("Ready")
    assert (di.view.phase, di.view.seat is None, ana.view.seat) == ("playing", False, None)


def test_the_last_game_offers_no_way_to_enter_again_and_its_podium_shares_one_chat():
    organiser, entrants = tournament(Server(), games=1)
    organiser.choose("Start game 1")
    ana = entrants[0]
    ana.do(MENU)
    ana.choose("Leave")
    assert "you cannot enter again" in ana.scene.page.choices[-1].about
    ana.do(intents.ToHand())
    play_out(*entrants)
    assert len({each.view.code for each in entrants}) == 2
    ana.say("Well played")
    organiser.say("Thanks")
    for each in organiser, *entrants:
        assert each.log("chat") == ["Ana: Well played", "Org: Thanks"]


def test_an_invitation_does_not_say_that_someone_is_there_once_they_have_left(server):
    (host, bo), di = server.table(2, start=False), Person(server, "Di")
    code = host.view.code
    bo.send("invite", name="Di")
    assert di.labels[0] == f"Go to {code}"
    assert di.scene.page.choices[0].value == "Bo invited you"
    bo.send("leave")
    di.wait(2)
    assert di.labels[0] == f"Go to {code}"


def test_a_phone_is_given_the_link_before_any_command(server):
    ana = Person(server, "Ana", requests.Create(), browser=False)
    di = joins(server, ana.view.code, browser=True)
    for each, first in (ana, "sixes join"), (di, "http://"):
        each.session.ways_in = WaysIn(["10.0.0.2"], "10.0.0.2", 6606, web_port=6680)
        each.do(intents.DismissStatusMessage())
        commands = [it.text for it in each.scene.page.lines if getattr(it, "tone", "") == "command"]
        assert commands[0].startswith(first)


def test_a_wait_is_given_to_the_nearest_minute():
    assert [phrases.roughly(n) for n in (60, 599, 601)] == ["60 s", "10 min", "10 min"]
