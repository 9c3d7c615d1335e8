"""A tournament's results outlast it."""

import csv
import io
import json

import pytest

from sixes_server.cli import main
from sixes_server.store.directory import open_database
from tests.harness.memory import Guest, Server
from tests.server.tournaments.test_tournaments import finish, told, tournament

FIGURES = "name", "place", "points", "chips", "games"


def figures(rows):
    return [[row[name] for name in FIGURES] for row in rows]


def played(server, games=1, close=True):
    organiser, entrants = tournament(server, 4, start=True, games=games)
    finish(organiser, entrants)
    final = told(organiser)
    if close:
        server.admin("close", final["code"])
    return final, entrants


@pytest.mark.parametrize("games", [1, 3], ids=["finished", "closed half way"])
def test_each_entrant_finds_it_in_their_history_and_nobody_else_does(server, games):
    final, entrants = played(server, games)
    server.crash()
    for each in entrants:
        (past,) = each.connect().send("games")[0]["tournaments"]
        rows = each.send("results", id=past["id"])[0]["standings"]
        assert figures(rows) == figures(final["standings"])
        assert [(it["name"], it["place"]) for it in rows if "you" in it] == [
            (each.name, past["place"])
        ]
    (past,) = Guest(server, "Org", f"{1:032}").connect().send("games")[0]["tournaments"]
    assert (past["code"], "place" in past) == (final["code"], False)
    assert server.guest("Stranger").refused("results", id=past["id"]) == "no_such_game"


def test_someone_who_deletes_their_record_loses_their_name_and_the_last_takes_it_along(server):
    _final, (first, *others) = played(server)
    first.send("forget")
    rows = others[0].send("results", id=1)[0]["standings"]
    assert sorted(row["name"] for row in rows) == ["?", "P1", "P2", "P3"]
    for each in others:
        each.send("forget")
    assert server.database.execute("SELECT count(*) FROM placings").get == 0


@pytest.mark.parametrize(("games", "close"), [(1, True), (1, False), (2, False)])
def test_the_administrator_prints_them_whether_it_is_open_or_closed(
    tmp_path, capsysbinary, games, close
):
    def admin(*words):
        status = main(["admin", "results", *words, "--data-dir", str(tmp_path)])
        out, err = capsysbinary.readouterr()
        return err if status else out

    with open_database(tmp_path) as (database, _):
        final, _entrants = played(Server(database=database), games, close)
    code, expected = final["code"].lower(), figures(final["standings"])
    assert figures(json.loads(admin(code, "--json"))["standings"]) == expected
    sheet = admin(code, "--csv")
    assert sheet.startswith(b"\xef\xbb\xbfplace,name")
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert figures(rows) == [list(map(str, row)) for row in expected]
    assert admin(code).splitlines()[1].split()[1].decode() == expected[0][0]
    assert (final["code"].encode() in admin()) == (games == 1)
    assert b"No tournament with the code ZZZZ" in admin("ZZZZ")


def test_past_tournaments_are_on_the_first_page_of_games_only(server):
    organiser, entrants = tournament(server, start=True, games=1)
    finish(organiser, entrants)
    assert len(entrants[0].send("games")[0]["tournaments"]) == 1
    assert not entrants[0].send("games", before=2**31)[0].get("tournaments")
