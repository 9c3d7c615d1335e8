"""A table with nobody online is only stored, until someone has need of it."""

import pytest

from sixes_server.command_errors import CommandError
from sixes_server.settings import DAY
from tests.harness.memory import Server, play
from tests.harness.records import standings


def paused(server, people=2, **options):
    guests = server.table(people, rules={"rounds": 1}, **options)
    for guest in guests:
        guest.drop()
    return guests


def unfinished(guest):
    return [each["code"] for each in guest.send("unfinished")[0]["games"]]


def test_it_is_not_listed_in_memory_or_counted_and_wakes_as_it_was():
    server = Server(tables=1)
    ana, bo = paused(server)
    hand, other = list(bo.view.hand), server.guest("Other")
    assert (server.lobby.tables, list(server.lobby.players.by_id)) == ({}, [other.id])
    assert other.send("list")[0]["tables"] == []
    assert other.send("create")[0]["type"] == "table"
    other.drop()
    server.wait(40 * DAY)
    server.crash()
    assert bo.connect().view.hand == hand
    play([ana.connect(), bo])


def test_a_friend_can_come_by_its_code_while_the_host_is_in_another_app(server):
    (ana,) = server.table(1, start=False, private=True)
    ana.drop()
    assert server.guest("Bo").send("join", table=ana.view.code.lower())[0]["seat"] == 1
    assert ana.connect().view.people_seated == 2


def test_a_table_between_games_is_cleared_away_once_its_places_have_run_out(server):
    (ana,) = server.table(1, start=False)
    ana.drop()
    server.wait(2 * 3600)
    assert server.database.execute("SELECT count(*) FROM tables").get == 0
    assert ana.connect(catch_up=True).last("news")["code"] == "absent"


def test_a_sleeping_seat_still_holds_its_name(server):
    _ana, bo = paused(server)
    welcome = server.guest("BO").last("welcome")
    assert (welcome["name"], welcome["held_at"]) == ("BO 2", bo.view.code)
    assert server.guest("Eli").send("rename", name="Ana")[0]["name"] == "Ana 2"


def test_someone_plays_elsewhere_while_a_game_with_friends_waits(server):
    ana, bo = paused(server)
    code, hand = ana.view.code, list(ana.view.hand)
    ana.connect().send("leave", set_aside=True)
    ana.send("create", pace=0)
    ana.send("start")
    assert bo.connect().view.status.offline == [0]
    assert (unfinished(ana), unfinished(bo)) == ([code], [])
    assert ana.refused("join", table=code) == "already_seated"
    alone = ana.view.code
    ana.send("leave", set_aside=True)
    server.crash()
    assert ana.connect(no_resume=True).view is None
    assert unfinished(ana) == [alone, code]
    ana.send("join", table=code)
    assert ana.view.hand == hand
    play([ana, bo.connect()])
    assert {name: each["games"] for name, each in standings(bo).items()} == {"Ana": 1, "Bo": 1}


def test_a_game_cannot_be_set_aside_while_someone_else_is_playing_it(server):
    ana, _bo = server.table(2)
    assert ana.refused("leave", set_aside=True) == "already_seated"


def test_a_merge_and_a_deletion_reach_games_that_are_asleep(server):
    (old,) = server.table(1)
    code = old.view.code
    old.send("leave", set_aside=True)
    old.drop()
    new = server.guest("New")
    server.admin("merge", f"{new.id} {old.id}")
    assert unfinished(new) == [code]
    assert new.send("join", table=code)[0]["seat"] == 0
    new.send("leave", set_aside=True)
    new.send("forget")
    assert server.database.execute("SELECT count(*) FROM tables").get == 0


def test_two_seats_of_one_sleeping_game_are_not_made_one_players(server):
    ana, bo = paused(server)
    ana.connect().send("leave", set_aside=True)
    with pytest.raises(CommandError, match="Finish it first"):
        server.admin("merge", f"{ana.id} {bo.id}")
    assert ana.refused("claim", code=bo.connect().send("move_code")[0]["code"]) == "not_now"


def test_the_administrator_reaches_a_sleeping_table_and_its_people(server):
    ana, bo = paused(server)
    assert "Removed Bo" in server.admin("kick", "Bo")
    assert "Its unfinished game is lost" in server.admin("close", ana.view.code)
    assert (ana.connect().view, bo.connect().view) == (None, None)


def test_a_new_evening_keeps_only_games_to_resume(server):
    playing, waiting = paused(server)[0], server.table(1, start=False)[0]
    over = server.table(1, rules={"rounds": 1})[0]
    play([over])
    over.drop()
    server.crash()
    server.do(server.game_server.stored.begin_new_evening)
    assert playing.connect().view.phase == "playing"
    for guest in (waiting, over):
        assert (guest.connect(catch_up=True).view, guest.count("news")) == (None, 0)
