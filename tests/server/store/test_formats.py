"""Each format of the database opens, from its sample, with all that it held."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from sixes_server.lobby.stored_tables import Wanted
from sixes_server.players.players import hashed
from sixes_server.settings import DAY
from sixes_server.store import schema
from sixes_server.store.database import connect
from sixes_server.store.directory import open_database
from sixes_server.store.upgrade.copying import migrate
from tests.harness.memory import EPOCH, Server, play
from tests.harness.storage import SAMPLES, dump, serving, stored_moves


def records(guest, **period):
    rows = guest.send("standings", **period)[0]["with_people"]
    return [(each["name"], each["games"], each["wins"], each["chips"]) for each in rows]


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_there_is_a_sample_of_every_format(version, tmp_path):
    with closing(connect(f"file:{SAMPLES}/database-{version}.db?immutable=1")) as sample:
        assert sample.pragma("user_version") == version
        games = sample.execute("SELECT count(*) FROM games").get
    with serving(version, tmp_path) as server:
        assert server.database.pragma("user_version") == schema.VERSION
        assert server.database.execute("SELECT count(*) FROM games").get == games > 0
        codes = server.database.execute("SELECT code FROM tables").fetchall()
        assert codes
        for (code,) in codes:
            server.call(server.game_server.stored.wake, Wanted([code]))
        assert server.game_server.stored.set_apart == []


def test_format_1_has_its_old_game_counted_and_its_running_one_goes_on(tmp_path):
    with serving(1, tmp_path) as server:
        ana, bo = server.guest("Ana"), server.guest("Bo")
        assert (ana.view.phase, ana.view.game.round, bo.view.seat) == ("playing", 2, 1)
        assert ana.last("welcome")["preferences"] == {"language": "eo"}
        assert len(ana.send("fetch", game=1)[0]["saved"]["rounds"]) == 3
        assert records(ana) == records(ana, since=EPOCH) == [("Ana", 1, 1, 12), ("Bo", 1, 0, -6)]
        assert records(ana, since=EPOCH + 1) == []
        play([ana, bo])
        result = ana.view.game_over
        assert result.summary is None  # Its first round was never tallied.
        assert ("Bo", 2, int(1 in result.winners), result.chips[1] - 16) in records(ana)
        ana.send("start")
        play([ana, bo])
        assert ana.view.game_over.summary


def test_format_2_has_its_score_its_queue_and_a_tournament_that_goes_on(tmp_path):
    with serving(2, tmp_path) as server:
        names = ("Ana", "Bo", "Carmen", "Dani", "Org", "P0", "P1", "P2", "P3")
        ana, _, _, dani, organiser, *entrants = map(server.guest, names)
        assert (ana.view.tonight[0].name, ana.view.tonight[0].chips) == ("Bo", 6)
        dani.send("watch", table=ana.view.code)
        assert ana.view.status.spectators[0].replaces == 0
        assert records(ana)[0] == ("P2", 1, 1, 16)
        play(entrants)
        assert sum(each.pots for each in entrants[0].view.game_over.summary.seats) == 4
        final = organiser.last("tournament")
        assert (final["phase"], [each["games"] for each in final["standings"]]) == ("over", [2] * 4)


@pytest.mark.parametrize("version", [3, 4, 5])
def test_a_moved_token_a_spectator_and_what_they_missed_are_kept(version, tmp_path):
    with serving(version, tmp_path) as server:
        old, bo, di, phone, kicked = (
            server.guest(name, catch_up=True) for name in ("Ana", "Bo", "Di", "Ana", "Eli")
        )
        assert (old.last("welcome")["moved"], old.view, phone.view.seat) == (True, None, 0)
        assert (di.view.seat, di.view.status.spectators[-1].queued) == (None, 1)
        assert (di.last("chat")["text"], di.last("chat").get("earlier")) == ("hello", None)
        assert (kicked.last("news")["code"], phone.view.made_for) == ("kicked", {0: "clock"})
        assert kicked.refused("watch", table=bo.view.code) == "kicked"
        play([phone, bo])
        assert [games for _name, games, *_ in records(phone)] == [2, 2]


def test_choices_that_an_older_release_judged_are_not_called_bad(tmp_path):
    with serving(2, tmp_path) as server:
        ana = server.guest("Ana")
        records = ana.send("standings")[0]["with_people"]
        assert any(each.get("choices") for each in records)
        assert not any("graded" in each for each in records)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_what_was_stored_before_uptime_is_as_new_whatever_the_date(version, tmp_path):
    with serving(version, tmp_path) as server:
        count = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM players)"
        before = server.database.execute(count).fetchall()
        server.epoch += 3000 * DAY
        server.crash()
        server.wait(3600)
        assert server.database.execute(count).fetchall() == before
        assert stored_moves(server.database)


def everything_by_token(database, token_of, results, player):
    """Each player's row and results, under their token's hash."""
    found = set()
    for table, column, kept in (
        ("players", "id", "name, seen_at, preferences, code_hash, code_at"),
        (results, player, "game, seat, first_round, last_round, rounds_won, place"),
    ):
        rows = database.execute(f"SELECT {column}, {kept} FROM {table}")
        found |= {(token_of(id), *rest) for id, *rest in rows}
    return found


@pytest.mark.parametrize("version", [1, 2])
def test_every_token_keeps_its_player_and_the_upgrade_is_logged(version, tmp_path, caplog):
    caplog.set_level("INFO", "sixes")
    with closing(connect(f"file:{SAMPLES}/database-{version}.db?immutable=1")) as old:
        before = everything_by_token(old, str, "attendance", "player")
    with closing(connect(str(shutil.copy(SAMPLES / f"database-{version}.db", tmp_path)))) as new:
        migrate(new)
        hashes = dict(new.execute("SELECT player, hash FROM tokens"))
        assert everything_by_token(new, hashes.get, "ledger", "alias") == before != set()
    steps = [each for each in caplog.messages if "to format 9" in each]
    assert [each.split(": ")[1].split(" (")[0] for each in steps] == [
        "starting", "players", "results", "tables and tournaments", "done",
    ]  # fmt: skip


def test_a_seat_a_kick_and_a_ban_keep_their_tokens_though_the_players_rows_had_gone(tmp_path):
    path = shutil.copy(SAMPLES / "database-2.db", tmp_path / "old.db")
    seated, kicked, banned = (hashed(token) for token in (f"{1:032}", "k" * 32, "b" * 32))
    with closing(connect(str(path))) as old:
        old.execute("DELETE FROM players WHERE id = ?", (seated,))
        old.execute(
            "UPDATE tables SET state = json_set(state, '$.kicked', json_array(?))", (kicked,)
        )
        old.execute("INSERT INTO bans VALUES (?, 'Pest'), ('10.0.0.9', 'Pest')", (banned,))
        server = Server(database=old)
        ana = server.guest("Ana")
        assert ana.view.seat == 0
        assert server.guest(token="k" * 32).refused("watch", table=ana.view.code) == "kicked"
        assert server.guest(token="b" * 32).greeting[0]["code"] == "banned"
        assert server.guest(address="10.0.0.9").greeting[0]["code"] == "banned"


KILLED_WHILE_UPGRADING = """
import apsw, logging, os, sys
from pathlib import Path
from sixes_server.store.directory import open_database

class Killer(logging.Handler):
    def emit(self, record):
        if f"format 9: {sys.argv[2]}" in record.getMessage():
            os.kill(os.getpid(), 9)  # It is SIGKILL, or on Windows the exit status.

# With so small a cache, unfinished pages reach the disk.
apsw.connection_hooks.append(lambda database: database.pragma("cache_size", 1))
logging.getLogger("sixes").addHandler(Killer())
logging.getLogger("sixes").setLevel("INFO")
with open_database(Path(sys.argv[1])):
    pass
"""


@pytest.mark.parametrize(
    ("version", "stage"), [(1, "results"), (2, "tables"), (6, "tables"), (2, "done")]
)
def test_a_kill_during_the_upgrade_loses_nothing(version, stage, tmp_path):
    (tmp_path / "whole").mkdir()
    shutil.copy(SAMPLES / f"database-{version}.db", tmp_path / "whole" / "sixes.db")
    with open_database(tmp_path / "whole") as (database, _):
        expected = dump(database)
    shutil.copy(SAMPLES / f"database-{version}.db", tmp_path / "sixes.db")
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_UPGRADING, tmp_path, stage])
    assert abs(killed.returncode) == 9
    with open_database(tmp_path) as (database, _):
        assert (dump(database)) == expected


def test_format_6_keeps_the_results_of_a_tournament_that_has_closed(tmp_path):
    with serving(6, tmp_path) as server:
        gil = server.guest("Gil", token="g" * 32)
        (past,) = gil.send("games")[0]["tournaments"]
        standings = gil.send("results", id=past["id"])[0]["standings"]
        assert {(row["name"], row["games"]) for row in standings} == {("Gil", 1), ("Hoa", 1)}


@pytest.mark.parametrize("version", [7, 8])
def test_a_mute_and_both_ways_back_from_a_move_are_kept(version, tmp_path):
    with serving(version, tmp_path) as server:
        sol = server.guest("Ivo", token="s" * 32, catch_up=True)
        welcome = sol.last("welcome")
        (own,) = welcome["others"]
        assert (own["name"], welcome["muted"]) == ("Sol", [own["player"]])
        assert server.guest(token="i" * 32, player=sol.id).id == sol.id


def by_name(guest, group):
    rows = guest.send("standings")[0][group]
    return {each["name"]: (each["games"], each["wins"], each["chips"]) for each in rows}


def test_format_6_is_counted_again_and_what_was_pruned_is_kept_as_a_balance(tmp_path):
    """Ana won a game that is gone. A bot won the next for Carmen, who later left a game."""
    with serving("6-season", tmp_path) as server:
        ana = server.guest("Ana")
        with_people = by_name(ana, "with_people")
        assert [with_people[name] for name in ("Ana", "Bo", "Carmen")] == [
            (2, 1, 0), (2, 0, 0), (1, 0, -1),
        ]  # fmt: skip
        assert by_name(ana, "with_bots") == {"Ana": (2, 2, 58), "Carmen": (1, 0, -2)}


def test_format_6_keeps_games_that_were_set_aside_and_a_tournament_in_mid_game(tmp_path):
    with serving("6-season", tmp_path) as server:
        _ana, bo, _carmen, organiser, *entrants = map(
            server.guest, ["A", "Bo", "C", "Org", "P0", "P1", "P2"]
        )
        assert bo.view.hand == ["2S", "3S", "6S", "7S", "JS", "6C"]
        play([bo])
        points = {each["name"]: each["points"] for each in organiser.tournament["standings"]}
        assert points == {"P2": 2, "P1": 1, "P0": 0}
        play(entrants)
        assert [each["games"] for each in organiser.tournament["standings"]] == [2, 2, 2]
        assert sum(each["points"] for each in organiser.tournament["standings"]) == 6


def test_format_9_keeps_a_void_a_merge_and_a_sleeping_game(tmp_path):
    with serving(9, tmp_path) as server:
        ana = server.guest("Ana")
        assert {name: row[0] for name, row in by_name(ana, "with_people").items()} == {
            "Ana": 1,
            "Bo": 1,
        }
        assert [each.get("void") for each in ana.send("games")[0]["games"]] == [True, None]
        assert (ana.view.phase, ana.view.game.round) == ("playing", 1)
