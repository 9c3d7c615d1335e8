"""Moving a player to another device, undoing that, and what must stay behind."""

import pytest

from sixes_client.core import intents
from sixes_client.core.scenes import MENU
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.people import Person, play_out

SHORT = Rules(players=3, rounds=1)


def browser(server, name, code="", token=None):
    return Person(server, name, intents.JoinServer(None, code), browser=True, token=token)


def play_one_game(person):
    person.send(requests.Create(SHORT, pace=0))
    person.send(requests.Start())
    person.wait(0)
    play_out(person)
    person.send(requests.Leave())
    person.wait(0)


def games_by_name(server):
    rows = server.guest("Reader").send("standings")[0]["with_bots"]
    return {each["name"]: each["games"] for each in rows}


def transfer_code(person):
    person.get_transfer_code()
    person.wait(0)
    return person.session.me.transfer_code


@pytest.fixture
def sol_opens_anas_link(server):
    ana, sol = browser(server, "Ana"), browser(server, "Sol")
    for each in (ana, sol):
        play_one_game(each)
    sol.choose("Settings", "Theme", "classic")
    sol.drop()
    return ana, browser(server, "Sol", transfer_code(ana))


def test_a_device_that_someone_plays_on_is_asked_first_and_enter_changes_nothing(
    sol_opens_anas_link,
):
    ana, sol = sol_opens_anas_link
    assert "It is Ana's private code for changing devices." in sol.reads()
    sol.press("enter")
    assert (sol.session.me.name, ana.state.exit) == ("Sol", None)
    assert games_by_name(sol.server) == {"Ana": 1, "Sol": 1}


def test_the_record_that_was_there_is_left_alone_and_can_be_had_back(server, sol_opens_anas_link):
    ana, sol = sol_opens_anas_link
    sol.choose("Play as Ana here")
    assert (sol.session.me.name, sol.scene.style.theme) == ("Ana", "four-colour")
    assert (ana.scene.page.id, games_by_name(server)) == ("who are you", {"Ana": 1, "Sol": 1})
    sol.drop()
    server.crash(down_for=1000)
    sol = browser(server, "Sol")
    assert sol.session.me.name == "Ana"
    sol.choose("Settings", "Go back to being Sol")
    assert (sol.session.me.name, sol.scene.style.theme) == ("Sol", "classic")


def test_two_records_are_joined_only_when_that_is_asked_for(server, sol_opens_anas_link):
    _, sol = sol_opens_anas_link
    sol.choose("Both are me: join the records")
    assert sol.labels == ["Cancel", "Join the records"]
    sol.choose("Join the records")
    assert (sol.session.me.name, games_by_name(server)) == ("Ana", {"Ana": 2})


def test_a_name_that_was_chosen_on_the_old_device_does_not_come_back(server):
    ana, sol = browser(server, "Ana"), browser(server, "Sol")
    sol.choose("Settings", "Name")
    sol.answer("Soledad")
    sol.drop()
    sol = browser(server, "Sol", transfer_code(ana))
    sol.choose("Play as Ana here")
    sol.drop()
    sol.connect()
    assert sol.session.me.name == browser(server, "Sol").session.me.name == "Ana"


@pytest.mark.parametrize("way", ["link", "name box", "login", "command"])
def test_a_new_device_is_asked_first_needs_no_name_and_shows_the_code_to_nobody(server, way):
    ana = browser(server, "Ana")
    ana.choose("Play against bots")
    code, hand = transfer_code(ana), ana.view.hand
    if way == "login":
        new = Person(server, code, browser=False, token="n" * 32)
    elif way == "command":
        new = Person(server, "bob", intents.JoinServer(None, code))
    else:
        new = browser(server, "", code if way == "link" else "", token="n" * 32)
    if way == "name box":
        new.answer(code.lower())
    new.wait(60)
    assert (new.scene.page.title, new.view, ana.session.progress.online) == (
        "Are you Ana?",
        None,
        True,
    )
    new.choose("Play as Ana here")
    assert (new.session.me.name, new.view.hand) == ("Ana", hand)
    assert server.database.execute("SELECT name FROM players").fetchall() == [("Ana",)]


def test_a_used_link_makes_no_player_and_asks_for_a_name(server):
    code = transfer_code(browser(server, "Ana"))
    browser(server, "", code, token="1" * 32).choose("Play as Ana here")
    late = browser(server, "", code, token="2" * 32)
    assert (late.scene.page.id, "works only once" in late.scene.status_message) == (
        "newcomer",
        True,
    )
    assert server.database.execute("SELECT name FROM players").fetchall() == [("Ana",)]
    late.answer("Luz")
    assert (late.session.me.name, late.scene.page.id) == ("Luz", "lobby")


def move(server, person):
    """Move a player to a new browser, and return that."""
    new = browser(server, "", transfer_code(person), token="n" * 32)
    new.choose(f"Play as {person.session.me.name} here")
    return new


def test_the_old_device_can_also_bring_its_player_back_by_a_code(server):
    ana = browser(server, "Ana")
    new = move(server, ana)
    ana.choose("Start as someone else")
    ana.answer(transfer_code(new))
    ana.choose("Play as Ana here")
    assert (ana.session.me.name, new.scene.page.id) == ("Ana", "who are you")


@pytest.fixture
def mistake(server):
    """Ana is in mid-game with Bo. Sol, who has a table of her own, has made herself Ana."""
    bo = server.guest("Bo")
    code = bo.send("create", rules={"players": 3}, turn_seconds=0)[0]["code"]
    ana, sol = browser(server, "Ana", code), Person(server, "Sol", requests.Create())
    bo.send("start")
    sol.drop()
    sol = Person(server, "Sol", intents.JoinServer(None, transfer_code(ana)))
    sol.choose("Play as Ana here")
    return ana, bo, sol


@pytest.mark.parametrize("first", ["Ana", "Sol"])
@pytest.mark.parametrize("restart", [False, True])
def test_both_undo_a_move_in_mid_game_and_keep_their_seats(server, mistake, first, restart):
    ana, bo, sol = mistake
    hand = sol.view.hand
    sol.choose("Continue")
    if restart:
        server.crash()
        ana, sol = browser(server, "Ana"), Person(server, "Sol")
        bo.connect()
    if first == "Ana":
        ana.choose("Bring Ana back here")
        assert sol.labels == ["Go back to being Sol", "Start as someone else"]
        sol.choose("Go back to being Sol")
    else:
        sol.do(MENU)
        sol.choose("Leave", "Go back to being Sol")
        ana.choose("Bring Ana back here")
    assert (ana.view.hand, bo.view.sitters[1].player) == (hand, ana.session.me.player)
    assert (sol.session.me.name, sol.view.name(0), sol.view.hosting) == ("Sol", "Sol", True)


def test_a_way_back_that_has_gone_is_refused_and_the_player_stays_herself(mistake):
    ana, _bo, sol = mistake
    sol.choose("Go back to being Sol")
    ana.choose("Bring Ana back here")
    sol.do(MENU)
    sol.choose("Settings", "Go back to being Ana")
    assert (sol.session.me.name, "no longer be brought back" in sol.scene.status_message) == (
        "Sol",
        True,
    )
    assert ana.view.hand


def test_a_key_that_was_meant_for_the_game_does_not_undo_a_move(mistake):
    ana, _bo, sol = mistake
    ana.press("enter")
    assert (ana.scene.page.id, sol.session.me.name) == ("who are you", "Ana")


def test_line_mode_is_asked_and_can_undo_a_move(server):
    ana = Person(server, "Ana", plain=True)
    new = Person(server, "bob", intents.JoinServer(None, transfer_code(ana)), plain=True)
    new.pick("Play as Ana here")
    assert "Your player has moved" in ana.said
    assert "You are Ana" in ana.pick("Bring Ana back here")


def test_a_new_device_that_said_yes_by_mistake_can_start_its_own_player(server):
    ana = browser(server, "Ana")
    ana.choose("Play against bots")
    hand = ana.view.hand
    new = move(server, ana)
    new.do(MENU)
    new.choose("Settings", "I am not Ana")
    new.answer("Sol")
    ana.choose("Bring Ana back here")
    assert (new.session.me.name, new.view, ana.view.hand) == ("Sol", None, hand)


@pytest.mark.parametrize("asleep", [False, True])
def test_the_next_person_on_the_old_device_gets_nothing_of_the_last(server, asleep):
    bo = server.guest("Bo")
    ana = browser(server, "Ana")
    ana.choose("Settings", "Theme", "classic")
    ana.do(intents.Back())
    ana.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    ana.session.route.password = "hers"
    code = transfer_code(ana)
    ana.drop() if asleep else ana.go_silent()
    ana.say("my secret")
    new = browser(server, "", code, token="n" * 32)
    new.choose("Play as Ana here")
    ana.connect()
    ana.say("typed too late")
    ana.choose("Start as someone else")
    assert "this device cannot bring Ana back" in ana.reads()
    ana.answer("Berta")
    bo.send("lobby_chat", text="hello")
    ana.wait(5)
    assert (ana.log("chat"), bo.count("lobby_chat")) == (["Bo: hello"], 1)
    assert (ana.scene.style.theme, ana.session.route.password) == ("four-colour", None)
    assert (ana.session.me.name, ana.session.me.others, new.session.me.name) == ("Berta", [], "Ana")


@pytest.mark.parametrize("answer", ["comes", "is lost"])
def test_a_player_who_moves_in_gets_nothing_of_the_last(server, answer):
    bo, ana = server.guest("Bo"), browser(server, "Ana")
    code = transfer_code(ana)
    ana.drop()
    sol = browser(server, "Sol")
    sol.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    sol.drop()
    sol = browser(server, "Sol", code)
    if answer == "is lost":
        sol.wire.send = lambda frames: None
    sol.runtime.dispatch(sol.scene.page.choices[1].intent)
    sol.say("from Sol")
    if answer == "is lost":
        sol.drop()
        sol.connect()
    sol.wait(5)
    bo.send("lobby_chat", text="hello")
    assert (sol.session.me.name, sol.log("chat"), bo.count("lobby_chat")) == (
        "Ana",
        ["Bo: hello"],
        1,
    )
    assert server.status_of(sol.token).name == "Ana"


def test_ones_own_code_is_not_used_up_and_is_no_name(server):
    ana = browser(server, "Ana")
    code = transfer_code(ana)
    ana.choose("Play with friends", "Enter a code")
    ana.answer(code)
    assert ana.scene.status_message == "That code is your own. Use it on the other device."
    ana.choose("Settings", "Name")
    ana.answer(code)
    assert "not a name" in ana.scene.status_message
    assert browser(server, "", code, token="n" * 32).scene.page.title == "Are you Ana?"


def test_a_new_device_drops_its_own_name_for_that_of_the_player_who_moves_to_it(server):
    code = transfer_code(Person(server, "Ana"))
    laptop = Person(server, "user", intents.JoinServer(None, code))
    laptop.choose("Play as Ana here")
    assert laptop.name == "Ana"
