import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sixes_server.errors import CommandError
from sixes_server.store import directory, schema
from sixes_server.store.directory import open_journal
from tests.harness.memory import Server, play

SAMPLE = Path(__file__).parents[1] / "samples/database-1.db"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "kept").mkdir()
    return Path(shutil.copy(SAMPLE, tmp_path / "kept/sixes.db"))


def vet(journal):
    journal.live_tables()


def alter(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_the_sample_of_format_1_opens_and_its_game_goes_on(path):
    with open_journal(path.parent, vet) as journal:
        server = Server(database=journal.database)
        ana, bo = server.guest("Ana", token="1".zfill(32)), server.guest("Bo", token="2".zfill(32))
        assert (ana.view.phase, ana.view.game.round, bo.view.seat) == ("playing", 2, 1)
        assert ana.last("welcome")["preferences"] == {"language": "eo"}
        assert [each["games"] for each in ana.send("standings")[0]["with_people"]] == [1, 1]
        assert len(ana.send("fetch", game=1)[0]["saved"]["rounds"]) == 3
        play([ana, bo])


def test_a_later_step_migrates_the_sample_whole_or_not_at_all(path):
    with closing(sqlite3.connect(path)) as database:
        later = "ALTER TABLE players ADD COLUMN motto TEXT"
        with pytest.raises(sqlite3.Error):
            schema.migrate(database, [*schema.STEPS, f"{later}; DROP TABLE missing"])
        assert database.execute("PRAGMA user_version").fetchone() == (len(schema.STEPS),)
        schema.migrate(database, [*schema.STEPS, later])
        assert database.execute("PRAGMA user_version").fetchone() == (len(schema.STEPS) + 1,)
        assert set(database.execute("SELECT name, motto FROM players")) == {
            ("Ana", None),
            ("Bo", None),
        }


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
        (lambda path: alter(path, "UPDATE tables SET state = '{}'"), "is damaged"),
        (lambda path: alter(path, "DELETE FROM rounds"), "is damaged"),
        (lambda path: alter(path, "PRAGMA application_id = 1"), "not a Sixes database"),
        (lambda path: alter(path, "PRAGMA user_version = 99"), "written by a newer Sixes"),
    ],
)
def test_a_bad_database_is_refused_by_name_and_left_untouched(path, harm, complaint):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(CommandError, match=complaint) as refused, open_journal(path.parent, vet):
        pass
    assert str(path) in str(refused.value)
    assert path.read_bytes() == before
    assert {each.name for each in path.parent.iterdir()} <= {"sixes.db", "server.lock"}


def test_a_second_server_is_refused(path, monkeypatch):
    monkeypatch.setattr(directory, "_LOCK_PATIENCE", 0)
    refused = pytest.raises(CommandError, match=f"Another Sixes server is using {path.parent}")
    with open_journal(path.parent, vet), refused, open_journal(path.parent, vet):
        pass


def test_a_file_in_place_of_the_directory_is_named(path):
    with pytest.raises(CommandError, match="Cannot use"), open_journal(path, vet):
        pass
