"""Who is who: namesakes and new names."""

from sixes_client.core import intents
from sixes_client.core.scenes import MENU
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.memory import play
from tests.harness.people import Person, play_out

SHORT = Rules(players=3, rounds=1)


def browser(server, name, code="", token=None):
    return Person(server, name, intents.JoinServer(None, code), browser=True, token=token)


def test_a_namesake_who_only_watches_has_not_won_the_tournament(server):
    create = requests.CreateTournament(SHORT, games=2, pace=0, turn_seconds=0)
    organiser = Person(server, "Org", create)
    code = organiser.session.code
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
    assert namesake.session.me.name == leader.name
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
    ana.send("start")
    while not any(move.seat == 0 for move in ana.view.game.moves):
        ana.move() if ana.view.my_turn else again.press("enter")
        again.wait(1)
    ana.send("away", away=True)
    play_out(again)
    names = {f"#{jose.id} José", f"#{again.session.me.player} José", "Ana"}
    score = again.scene.table.score
    assert {row[0] for row in score.rows} == names
    assert score.rows[score.you][0] == f"#{again.session.me.player} José"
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
    assert browser(server, "Bo").session.me.name == "Roberto"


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
    assert "If it is yours, ask the administrator." in again.reads()
    stranger.do(MENU)
    assert stranger.view.hosting
    assert not any(label.startswith("Give") for label in stranger.labels)


def test_a_television_that_comes_back_watches_its_table_again(server):
    (ana,) = server.table(1, start=False)
    television = Person.television(server, ana.view.code)
    television.drop()
    television.connect()
    assert television.view.code == ana.view.code
