"""Each format of the database opens, from its sample, with all that it held."""

import shutil
import sqlite3
from contextlib import contextmanager
from pathlib import Path

from sixes_server.store import schema
from sixes_server.store.directory import open_journal
from tests.harness.memory import EPOCH, Server, play

SAMPLES = Path(__file__).parents[2] / "samples"


@contextmanager
def serving(version, directory):
    shutil.copy(SAMPLES / f"database-{version}.db", directory / "sixes.db")
    with open_journal(directory, vet=lambda journal: Server(database=journal.database)) as journal:
        yield Server(database=journal.database)


def records(guest, **period):
    rows = guest.send("standings", **period)[0]["with_people"]
    return [(each["name"], each["games"], each["wins"], each["chips"]) for each in rows]


def test_there_is_a_sample_of_every_format():
    assert len(list(SAMPLES.glob("database-*.db"))) == len(schema.STEPS)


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
        assert result.story is None  # Its first round was never tallied.
        assert ("Bo", 2, int(1 in result.winners), result.chips[1] - 16) in records(ana)
        ana.send("start")
        play([ana, bo])
        assert ana.view.game_over.story


def test_the_migration_counts_leavers_latecomers_and_watchers_as_a_new_server_does(server):
    ana, bo = server.table(2, rules={"rounds": 3, "ante": 1}, pace=0.01)
    late = server.guest("Late")
    late.send("join", table=ana.view.code)
    server.guest("Watcher").send("watch", table=ana.view.code)
    play([ana, bo, late], until=lambda view: view.game.round == 2)
    bo.send("leave")
    play([ana, late])
    late.send("leave")
    ana.send("start")
    play([ana])
    ana.send("start")
    ana.send("leave")

    old = sqlite3.connect(":memory:")
    schema.migrate(old, schema.STEPS[:1])
    for table in ("players", "games", "rounds", "attendance", "standings"):
        columns = [row[1] for row in old.execute(f"PRAGMA table_info({table})")]
        rows = server.database.execute(f"SELECT {', '.join(columns)} FROM {table}")
        old.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
    old.commit()
    upgraded = Server(database=old).guest("Ana")
    for period in ({}, {"since": 0}):
        assert upgraded.send("standings", **period) == ana.send("standings", **period)


def test_format_2_has_its_score_its_queue_and_a_tournament_that_goes_on(tmp_path):
    with serving(2, tmp_path) as server:
        names = ("Ana", "Bo", "Carmen", "Dani", "Org", "P0", "P1", "P2", "P3")
        ana, _, _, dani, organiser, *entrants = map(server.guest, names)
        assert (ana.view.tonight[0].name, ana.view.tonight[0].chips) == ("Bo", 6)
        dani.send("watch", table=ana.view.code)
        assert ana.view.status.spectators[0].replaces == 0
        assert records(ana)[0] == ("P2", 1, 1, 16)
        play(entrants)
        assert sum(each.pots for each in entrants[0].view.game_over.story.seats) == 4
        final = organiser.last("tournament")
        assert (final["phase"], [each["games"] for each in final["standings"]]) == ("over", [2] * 4)
