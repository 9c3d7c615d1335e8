"""A club's secretary puts its season right."""

import json
import re
from datetime import date

import pytest

from sixes_client.runtime import files
from sixes_server.cli import main
from sixes_server.command_errors import CommandError
from sixes_server.settings import DAY
from sixes_server.store.directory import open_database
from tests.harness.memory import EPOCH, Server, play
from tests.harness.records import finished, standings

SHORT = {"rounds": 1, "players": 3}


def tonight(guest):
    return {each.name: each.games for each in guest.view.tonight}


def test_a_void_game_stays_listed_and_counts_for_nobody_until_that_is_taken_back(server):
    ana, bo = finished(server, rules=SHORT)
    game, before = str(ana.view.game_number), standings(bo)
    assert re.search(r"\(20\d\d-.*: .*Bo.*\) now counts for nobody", server.admin("void", game))
    assert (standings(bo), tonight(bo)) == ({}, {})
    assert bo.send("games")[0]["games"][0]["void"]
    server.admin("unvoid", game)
    assert (standings(bo), tonight(bo)) == (before, {"Ana": 1, "Bo": 1})


def test_a_game_that_is_going_on_cannot_be_voided(server):
    (ana,) = server.table(1)
    for typed in (str(ana.view.game_number), "99", "last"):
        with pytest.raises(CommandError, match="no finished game"):
            server.admin("void", typed)


def test_a_new_name_is_in_every_result_and_outlasts_the_old_one_on_the_device(server):
    ana, bo = finished(server, rules=SHORT)
    bo.send("leave")
    bo.drop()
    server.admin("rename", "bo 'Bo Díaz'")
    assert "Bo Díaz" in tonight(ana).keys() & standings(ana).keys()
    assert ana.send("fetch", game=ana.view.game_number)[0]["saved"]["names"][1] == "Bo Díaz"
    assert bo.connect().last("welcome")["name"] == "Bo Díaz"
    bo.send("rename", name="Bob")
    bo.drop()
    assert bo.connect(name="Bobby").last("welcome")["name"] == "Bobby"


def test_a_name_that_two_players_have_is_refused_with_their_ids(server):
    for _ in range(2):
        server.guest("José").drop()
    with pytest.raises(CommandError, match="Give one's id: 1, 2"):
        server.admin("forget", "josé")


def test_someone_who_was_merged_and_is_forgotten_has_no_name_in_either_seat(server):
    ana, bo, carmen = finished(server, 3, rules=SHORT)
    server.admin("merge", "Bo Carmen")
    server.admin("forget", "Bo")
    saved = ana.send("fetch", game=ana.view.game_number)[0]["saved"]
    assert saved["names"] == [each["name"] for each in saved["people"]] == ["Ana", "?", "?"]
    assert (list(standings(ana)), list(tonight(ana))) == (["Ana"], ["Ana"])
    assert bo.heard[-1]["type"] == "forgotten"
    assert carmen.wire.closed


@pytest.mark.parametrize("order", ["1 2", "2 1"])
def test_a_merge_keeps_the_game_really_played_in_either_order(order):
    server = Server(seed=3)
    old, new, bo = server.guest("Di"), server.guest("Di"), server.guest("Bo")
    bo.send("create", rules=SHORT, pace=0, turn_seconds=0)
    for guest in (old, new):
        guest.send("join", table=bo.view.code)
    old.drop()
    bo.send("start")
    play([bo, new])
    place = new.view.game.place_of(2)
    server.admin("merge", order)
    (record,) = (each for name, each in standings(bo).items() if name != "Bo")
    assert (record["games"], record["best"]) == (1, place)


def test_a_game_under_a_clock_that_was_fast_is_in_no_later_month(server):
    server.epoch += 365 * DAY
    ana, _bo = finished(server, rules=SHORT)
    server.epoch -= 365 * DAY
    assert ana.send("standings", since=EPOCH)[0]["with_people"] == []
    assert len(standings(ana)) == 2


def test_the_season_is_put_right_and_closed_with_no_server_running(tmp_path, capsys):
    def admin(*words):
        assert main(["admin", *words, "--data-dir", str(tmp_path)]) == 0
        return capsys.readouterr().out

    with open_database(tmp_path) as (database, _):
        server = Server(database=database)
        ana, bo = finished(server, rules=SHORT)
        server.epoch += 2 * DAY
        ana.send("start")
        play([ana, bo])
    last_day = str(date.fromtimestamp(EPOCH))
    later, earlier = json.loads(admin("games", "--json"))
    assert json.loads(admin("games", "--json", "--until", last_day)) == [earlier]
    admin("rename", "Bo", "Bo", "O'Neill")
    admin("void", str(later["game"]))
    assert "Ana, Bo O'Neill, Lola" in admin("games", "--csv")
    rows = json.loads(admin("standings", "--json"))
    assert {each["name"]: each["games"] for each in rows} == {"Ana": 1, "Bo O'Neill": 1}
    admin("unvoid", str(later["game"]))
    assert json.loads(admin("standings", "--json", "--until", last_day)) == rows


def test_on_a_laptop_that_has_hosted_the_hosts_games_are_found(capsys):
    hosted = files.data_path() / "host" / "1"
    with open_database(hosted) as (database, _):
        finished(Server(database=database), rules=SHORT)
    assert main(["admin", "standings", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)) == 2
