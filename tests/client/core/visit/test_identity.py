"""Who is who: namesakes, new names, and moving to another device."""

import pytest

from sixes_client.core import intents
from sixes_client.core.scenes import MENU
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.memory import play
from tests.harness.people import Person, play_out, without_features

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


def move_code(person):
    person.send(requests.MoveCode())
    person.wait(0)
    return person.visit.me.move_code


@pytest.fixture
def sol_opens_anas_link(server):
    ana, sol = browser(server, "Ana"), browser(server, "Sol")
    for each in (ana, sol):
        play_one_game(each)
    sol.choose("Settings", "Theme", "classic")
    sol.drop()
    return ana, browser(server, "Sol", move_code(ana))


def test_a_device_that_someone_plays_on_is_asked_first_and_enter_changes_nothing(
    sol_opens_anas_link,
):
    ana, sol = sol_opens_anas_link
    assert "It is Ana's private code for changing devices." in sol.reads()
    sol.press("enter")
    assert (sol.visit.me.name, ana.state.exit) == ("Sol", None)
    assert games_by_name(sol.server) == {"Ana": 1, "Sol": 1}


def test_the_record_that_was_there_is_left_alone_and_can_be_had_back(server, sol_opens_anas_link):
    ana, sol = sol_opens_anas_link
    sol.choose("Play as Ana here")
    assert (sol.visit.me.name, sol.scene.style.theme) == ("Ana", "four-colour")
    assert (ana.state.exit.moved, games_by_name(server)) == (True, {"Ana": 1, "Sol": 1})
    (code,) = (line.text for line in sol.scene.page.lines if line.tone == "command")
    back = browser(server, "", code, token="n" * 32)
    assert (back.visit.me.name, back.scene.style.theme) == ("Sol", "classic")
    sol.drop()
    assert browser(server, "Sol").visit.me.name == "Ana"


def test_two_records_are_joined_only_when_that_is_asked_for(server, sol_opens_anas_link):
    _, sol = sol_opens_anas_link
    sol.choose("Both are me: join the records")
    assert sol.labels == ["Cancel", "Join the records"]
    sol.choose("Join the records")
    assert (sol.visit.me.name, games_by_name(server)) == ("Ana", {"Ana": 2})


def test_a_name_that_was_chosen_on_the_old_device_does_not_come_back(server):
    ana, sol = browser(server, "Ana"), browser(server, "Sol")
    sol.choose("Settings", "Name")
    sol.answer("Soledad")
    sol.drop()
    sol = browser(server, "Sol", move_code(ana))
    sol.choose("Play as Ana here")
    sol.drop()
    sol.connect()
    assert sol.visit.me.name == browser(server, "Sol").visit.me.name == "Ana"


@pytest.mark.parametrize("way", ["link", "name box", "login"])
def test_a_new_device_needs_no_question_and_no_name_and_shows_the_code_to_nobody(server, way):
    ana = browser(server, "Ana")
    ana.choose("Play against bots")
    code, hand = move_code(ana), ana.view.hand
    if way == "login":
        new = Person(server, code, browser=False, token="n" * 32)
    else:
        new = browser(server, "", code if way == "link" else "", token="n" * 32)
    if way == "name box":
        new.answer(code.lower())
    assert (new.visit.me.name, new.view.hand) == ("Ana", hand)
    assert server.database.execute("SELECT name FROM players").fetchall() == [("Ana",)]


def test_a_used_link_makes_no_player_and_asks_for_a_name(server):
    code = move_code(browser(server, "Ana"))
    browser(server, "", code, token="1" * 32)
    late = browser(server, "", code, token="2" * 32)
    assert (late.scene.page.id, "works only once" in late.scene.remark) == ("newcomer", True)
    assert server.database.execute("SELECT name FROM players").fetchall() == [("Ana",)]
    late.answer("Luz")
    assert (late.visit.me.name, late.scene.page.id) == ("Luz", "lobby")


def test_the_device_that_was_left_asleep_is_told_and_can_bring_its_player_back(server):
    ana = browser(server, "Ana")
    code = move_code(ana)
    ana.drop()
    new = browser(server, "", code, token="n" * 32)
    old = browser(server, "", token=ana.token)
    assert "Your player has moved to another device" in old.reads()
    old.answer(move_code(new))
    assert (old.visit.me.name, new.state.exit.moved) == ("Ana", True)


def test_ones_own_code_is_not_used_up_and_is_no_name(server):
    ana = browser(server, "Ana")
    code = move_code(ana)
    ana.choose("Play with friends", "Enter a code")
    ana.answer(code)
    assert ana.scene.remark == "That code is your own. Use it on the other device."
    ana.choose("Settings", "Name")
    ana.answer(code)
    assert "not a name" in ana.scene.remark
    assert browser(server, "", code, token="n" * 32).visit.me.name == "Ana"


def test_a_namesake_who_only_watches_has_not_won_the_tournament(server):
    create = requests.CreateTournament(SHORT, games=2, pace=0, turn_seconds=0)
    organiser = Person(server, "Org", create)
    code = organiser.visit.code
    first, second = server.guest("Bo"), server.guest("Luz")
    for guest in (first, second):
        guest.send("enter", tournament=code)
    organiser.choose("Start game 1")
    play([first, second])
    leader = next(e for e in (first, second) if e.name == first.tournament["standings"][0]["name"])
    leader.send("withdraw")
    leader.drop()
    namesake = Person(server, leader.name, requests.Watch(code), token="n" * 32)
    organiser.send(requests.EndTournament())
    namesake.wait(0)
    assert namesake.visit.me.name == leader.name
    assert "You win" not in namesake.reads()
    assert not any(each.you for each in namesake.scene.page.podium.finishers)


def test_namesakes_are_told_apart_and_only_ones_own_row_is_marked(server):
    ana, jose = server.table(2, rules={"players": 3, "rounds": 1})
    jose.send("rename", name="José", at_table=True)
    play([ana, jose])
    jose.send("leave")
    jose.drop()
    again = Person(server, "José", requests.Join(ana.view.code), token="n" * 32)
    assert again.scene.table.score.you is None
    ana.send("away", away=True)
    ana.send("start")
    again.send(requests.Start())
    again.wait(0)
    play_out(again)
    names = {f"#{jose.id} José", f"#{again.visit.me.player} José", "Ana"}
    score = again.scene.table.score
    assert {row[0] for row in score.rows} == names
    assert score.rows[score.you][0] == f"#{again.visit.me.player} José"
    again.do(MENU)
    again.choose("Scores and review", "Standings: all time")
    assert {row[0] for row in again.scene.page.lines[0].rows} == names


def test_a_new_name_takes_at_once_at_a_table_and_escapes_no_mute(server):
    ana = Person(server, "Ana", requests.Create())
    bo = browser(server, "Bo", ana.view.code)
    ana.do(MENU)
    ana.choose("People and invitations", "Bo", "Mute Bo")
    bo.do(MENU)
    bo.choose("Settings", "Name")
    bo.answer("Roberto")
    bo.say("hello")
    assert (ana.view.name(1), ana.log()[-1]) == ("Roberto", "Bo is now called Roberto")
    bo.drop()
    assert browser(server, "Bo").visit.me.name == "Roberto"


def test_on_an_earlier_server_a_new_name_takes_on_leaving_the_table(server):
    bo = Person(server, "Bo", wish=None)
    bo.tamper, bo.catch_up = without_features, False
    bo.arrive(requests.Create())
    bo.do(MENU)
    bo.choose("Settings", "Name")
    bo.answer("Roberto")
    assert bo.scene.remark == "You will have your new name when you leave this table."
    bo.do(MENU)
    bo.choose("Leave", "Leave the table")
    assert bo.visit.me.name == "Roberto"


def test_with_the_host_offline_a_spectator_is_offered_a_bots_seat(server):
    (host,) = server.table(1, start=False, rules={"players": 3})
    for _ in range(2):
        host.send("add_bot")
    di = Person(server, "Di", requests.Watch(host.view.code))
    assert "Sit down" not in di.labels
    host.drop()
    di.choose("Sit down")
    assert di.view.seat == 1


def test_a_host_who_came_too_late_is_not_offered_a_held_seat_to_give(server):
    luz = server.guest("Luz")
    luz.send("create")
    luz.drop()
    stranger = Person(server, "Eve", requests.Join(luz.view.code))
    again = Person(server, "Luz", requests.Watch(luz.view.code), token="n" * 32)
    assert "If it is yours, ask the server's owner." in again.reads()
    stranger.do(MENU)
    assert stranger.view.hosting
    assert not any(label.startswith("Give") for label in stranger.labels)
