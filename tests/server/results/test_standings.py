"""A club's standings: their order, their periods, and the owner's copy."""

import csv
import json
from contextlib import closing

import pytest

from sixes_server.cli import main
from sixes_server.results import standings
from sixes_server.store.database import connect
from sixes_server.store.database import copy as copy_database
from tests.harness.memory import EPOCH, Server, play

SHORT = {"rounds": 2, "ante": 1}


def by_name(guest, **request):
    return {each["name"]: each for each in guest.send("standings", **request)[0]["with_people"]}


def games(server, guests, count):
    """An hour apart. Returns each one's chips won less lost, by seat."""
    gains = []
    for _ in range(count):
        server.wait(3600)
        guests[0].send("start")
        play(guests)
        gains.append([chips - 10 for chips in guests[0].view.game.chips])
    return gains


def test_since_counts_only_later_games(server):
    guests = server.table(3, start=False, rules=SHORT)
    gains = games(server, guests, 3)
    server.crash()
    ana = guests[0].connect()
    assert ana.send("standings", since=0) == ana.send("standings")
    for counted in (3, 2, 1):
        records = by_name(ana, since=int(EPOCH + server.now) - 3600 * (counted - 1))
        for seat, guest in enumerate(guests):
            record = records[guest.name]
            assert record["games"] == counted
            assert record["chips"] == sum(each[seat] for each in gains[-counted:])
    assert by_name(ana, since=2**34) == {}
    assert ana.refused("standings", since=-1) == "bad_message"


def test_chips_count_from_sitting_down_to_the_end_of_the_round_of_leaving(server):
    ana, bo = server.table(2, rules={"rounds": 3, "ante": 1}, pace=0.01)
    late = server.guest("Late")
    late.send("join", table=ana.view.code, seat=2)
    play([ana, bo, late], until=lambda view: view.game.round == 2)
    bo.send("leave")
    play([ana, late])
    first, second, third = ana.view.history
    chips = {name: each["chips"] for name, each in by_name(ana).items()}
    assert chips == {"Ana": third[0] - 10, "Bo": second[1] - 10, "Late": third[2] - first[2]}


@pytest.mark.parametrize("period", [{}, {"since": 0}], ids=str)
def test_ties_go_by_best_place_then_chips_and_the_asker_is_always_listed(period, monkeypatch):
    monkeypatch.setattr(standings, "LEADERS", 4)
    server = Server()
    in_order = [("Won", 1, -9, 0), ("Rich", 3, 5, 0), ("Third", 3, 4, 1), ("Fourth", 4, 9, 7)]
    in_order += [("Hidden", 5, 0, 0), ("Left", None, 20, 9)]
    asker = [server.guest(name) for name, *_ in in_order][-1]
    for name, place, chips, rounds in in_order:
        figures = server.lobby.players.by_name[name.lower()].id, place, chips, rounds
        server.database.execute(
            "INSERT INTO ledger (alias, part, ended_at, with_people, wins, place, chips,"
            " rounds_won) VALUES (?1, 'played', 5, 1, ?2 IS 1, ?2, ?3, ?4)",
            figures,
        )
    assert list(by_name(asker, **period)) == ["Won", "Rich", "Third", "Fourth", "Left"]
    assert list(by_name(asker, skip=4, **period)) == ["Hidden", "Left"]


@pytest.fixture
def admin(server, tmp_path, capsys):
    """Runs `admin standings` on one game between people with awkward names."""
    guests = [server.guest(name) for name in ("=1+1", '-2, "李"', "a;@b")]
    guests[0].send("create", rules=SHORT, pace=0)
    for guest in guests[1:]:
        guest.send("join", table=guests[0].view.code)
    games(server, guests, 1)
    with closing(connect(str(tmp_path / "sixes.db"))) as stored:
        copy_database(server.database, stored)

    def run(*flags):
        status = main(["admin", "standings", "--data-dir", str(tmp_path), *flags])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    run.told = guests[0].send("standings")[0]["with_people"]
    return run


def test_the_administrator_gets_what_players_see_as_json_a_table_or_csv(admin):
    rows = json.loads(admin("--json"))
    assert sorted((each["name"], each["chips"]) for each in rows) == sorted(
        (each["name"], each["chips"]) for each in admin.told
    )
    assert [line.split()[:2] for line in admin().splitlines()[:2]] == [
        ["against", "name"],
        ["people", rows[0]["name"].split()[0]],
    ]
    cells = list(csv.DictReader(admin("--csv").splitlines()))
    assert {each["name"] for each in cells} == {"'=1+1", '\'-2, "李"', "a;'@b"}
    assert [int(each["chips"]) for each in cells] == [each["chips"] for each in rows]
    assert admin("--since", "2200-01-01") == "None.\n"


def test_the_administrators_mistakes_are_named(admin, tmp_path, capsys):
    assert "Choose one" in admin("--csv", "--json")
    with pytest.raises(SystemExit):
        admin("--since", "yesterday")
    assert "choose tonight, month, all, or a date" in capsys.readouterr().err
    with closing(connect(str(tmp_path / "sixes.db"))) as stored:
        stored.execute("PRAGMA user_version = 1")
    assert "Start this server on it first" in admin()
    (tmp_path / "sixes.db").write_text("not a database" * 100)
    assert "is damaged" in admin()
    (tmp_path / "sixes.db").unlink()
    assert "there is none" in admin()
