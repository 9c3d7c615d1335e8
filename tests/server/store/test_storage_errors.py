"""A running server whose database is locked, full or damaged, or rejects a fact."""

import errno
from contextlib import closing

import apsw
import pytest

from sixes_server.pruning import prune_some
from sixes_server.store.database import connect
from sixes_server.store.directory import open_database
from sixes_server.store.storage_errors import diagnose
from tests.harness.memory import Server, framed, in_turn, play
from tests.harness.storage import stored_moves


@pytest.fixture
def on_disk(tmp_path):
    with open_database(tmp_path) as (database, _):
        yield Server(database=database)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("FULL", "full"),
        ("IOERR_SHMSIZE", "full"),
        ("IOERR_WRITE", "io"),
        ("IOERR_FSYNC", "io"),
        ("BUSY_RECOVERY", "locked"),
        ("READONLY_DBMOVED", "read_only"),
        ("CANTOPEN", "no_access"),
        ("CORRUPT", "damaged"),
        ("CONSTRAINT_UNIQUE", None),
        ("ERROR", None),
    ],
)
def test_sqlites_codes_are_told_apart(code, cause):
    fault = apsw.Error()
    fault.extendedresult = getattr(apsw, f"SQLITE_{code}")
    assert getattr(diagnose(fault), "cause", None) == cause


def test_the_systems_codes_are_told_apart():
    codes = errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EIO
    causes = [diagnose(OSError(code, "")).cause for code in codes]
    assert causes == ["full", "full", "read_only", "no_access", "io"]


def test_another_programs_lock_is_named_and_passes(on_disk, tmp_path, caplog):
    guests = on_disk.table()
    actor = in_turn(guests)
    assert on_disk.database.execute("PRAGMA busy_timeout").fetchone()[0] <= 10
    with closing(connect(str(tmp_path / "sixes.db"))) as other:
        other.execute("BEGIN IMMEDIATE")
        (notice,) = actor.move()
        assert (notice["code"], notice["cause"]) == ("cannot_save", "locked")
        assert actor.send("list")[0]["cause"] == "locked"
        assert actor.send("ping") == [{"type": "pong"}]
        on_disk.wait(3)
    assert "Close that program" in caplog.text
    on_disk.wait(1)
    assert [each.count("played") for each in guests] == [1] * 5
    assert next(iter(stored_moves(on_disk.database).values())) == ["6D"]


def test_a_full_database_is_named_and_so_is_a_change_of_cause(server):
    guest = server.guest()
    server.guest().send("prefer", preferences={"first": "x" * 400, "second": "x" * 400})
    server.database.execute("VACUUM")  # The migrations have left free pages.
    server.database.execute("PRAGMA max_page_count = 1")
    (notice,) = guest.send("prefer", preferences={str(n): "x" * 400 for n in range(9)})
    assert notice["cause"] == "full"
    assert "the disk is full" in notice["message"]
    server.database.execute("PRAGMA query_only = true")
    server.wait(5)
    assert [each["cause"] for each in guest.heard[1:]] == ["full", "read_only"]


@pytest.mark.parametrize("rejected", ["UPDATE ON rounds", "INSERT ON tables"])
def test_a_fact_that_is_rejected_closes_its_own_table_unannounced(server, rejected):
    unlucky, others = server.table(), server.table()
    view, actor = unlucky[0].view, in_turn(unlucky)
    theirs = f"new.game = {view.game_number}"
    server.database.execute(
        f"CREATE TRIGGER bug BEFORE {rejected} WHEN {theirs} BEGIN SELECT raise(ABORT, 'bug'); END"
    )
    for each in (actor, in_turn(others)):
        each.wire.arrive(framed("play", turn=each.view.turn.turn, card="6D"))
    before = len(actor.heard)
    if "tables" in rejected:
        server.step()
        before = len(actor.heard)
        actor.wire.arrive(framed("contribute", commitment=view.commitment, contribution="a" * 64))
    actor.send("ping")
    assert actor.heard[before:][-2:] in (
        [{"type": "pong"}, {"type": "left", "reason": "fault"}],
        [{"type": "left", "reason": "fault"}, {"type": "pong"}],
    )
    assert len(actor.heard) == before + 2
    assert [(each.count("played"), each.count("notice")) for each in others] == [(1, 0)] * 5
    assert list(stored_moves(server.database)) == [others[0].view.code]
    play(others)


def test_a_rejected_fact_about_a_player_stalls_nobody(server):
    guests = server.table()
    server.database.execute(
        "CREATE TRIGGER bug BEFORE UPDATE ON players BEGIN SELECT raise(ABORT, 'bug'); END"
    )
    assert guests[0].refused("prefer", preferences={"bell": True}) == "not_stored"
    play(guests)
    assert not any(each.count("notice") for each in guests)


@pytest.mark.parametrize("harm", ["moves = 'KD'", "chips = '{'", "deck = ''"])
def test_a_record_that_cannot_be_read_is_named_and_the_connection_stays(server, harm):
    (ana,) = server.table(1, rules={"rounds": 1})
    play([ana])
    with server.database:
        server.database.execute(f"UPDATE rounds SET {harm}")
    for kind in ("fetch", "review"):
        (answer,) = ana.send(kind, game=ana.view.game_number, round=1)
        assert (answer["code"], answer["cause"]) == ("cannot_read", "damaged")
    assert ana.send("games")[0]["games"]


def test_a_hello_whose_records_cannot_be_read_is_told_so(server):
    ana = server.guest()
    ana.drop()
    with server.database:
        server.database.execute("UPDATE players SET preferences = '{'")
    assert ana.connect().heard[-1]["code"] == "cannot_read"
    assert ana.wire.closed
    assert not server.lobby.players.by_id


def test_long_games_are_pruned_a_few_at_a_time(monkeypatch):
    server = Server(keep_games_days=0)
    monkeypatch.setattr("sixes_server.pruning._ROWS_AT_ONCE", 3)
    (ana,) = server.table(1, rules={"rounds": 3, "chips": 100})
    for request in ("start", "leave"):
        play([ana])
        ana.send(request)
    left = []
    server.now += 1
    while server.call(prune_some, server.game_server)["games"]:
        left += server.database.execute("SELECT count(*) FROM rounds").fetchone()
    assert left == [3, 0]
