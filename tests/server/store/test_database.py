"""The SQLite in use cannot lose rows to a checkpoint, and nothing reads past its locks."""

import os
import subprocess
import sys

import apsw
import pytest

from sixes_server.command_errors import CommandError
from sixes_server.store.database import connect, transaction
from sixes_server.store.directory import DATABASE, open_database, snapshot

INSERT = "INSERT INTO uptime VALUES (1)"
COUNT = "SELECT count(*) FROM uptime"


@pytest.mark.parametrize("version", ["3.7.0", "3.40.1", "3.51.2"])
def test_a_sqlite_with_the_wal_reset_bug_is_refused(version, monkeypatch):
    monkeypatch.setattr(apsw, "sqlite_lib_version", lambda: version)
    with pytest.raises(CommandError, match=f"SQLite {version}, which can lose .* pip install"):
        connect(":memory:")


@pytest.mark.parametrize("version", ["3.51.3", "3.100.0", "4.0.0"])
def test_a_mended_sqlite_is_taken(version, monkeypatch):
    monkeypatch.setattr(apsw, "sqlite_lib_version", lambda: version)
    assert connect(":memory:").execute("SELECT 1").fetchone() == (1,)


def test_no_library_brings_a_second_sqlite_into_the_servers_process():
    modules = "sixes_server.cli, sixes_server.game_server, sixes_server.store.directory"
    script = f"import sys, {modules}; sys.exit('_sqlite3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_transaction_that_fails_writes_nothing():
    database = connect(":memory:")
    database.execute("CREATE TABLE uptime (seconds)")
    with pytest.raises(apsw.SQLError), transaction(database):
        database.execute(f"{INSERT}; SELECT * FROM nowhere").fetchall()
    assert (database.in_transaction, database.execute(COUNT).fetchone()) == (False, (0,))


def test_a_snapshot_beside_a_server_sees_one_moment_and_never_checkpoints(tmp_path):
    with open_database(tmp_path) as (database, _):
        main_file = (tmp_path / DATABASE).read_bytes()
        with snapshot(tmp_path) as reader:
            database.execute(INSERT)
            assert reader.execute(COUNT).fetchall() == [(1,)]
        assert (tmp_path / DATABASE).read_bytes() == main_file


def test_a_snapshot_that_took_no_lock_is_thrown_away_if_a_server_wrote_meanwhile(tmp_path):
    with open_database(tmp_path):
        pass
    os.utime(tmp_path / DATABASE, (0, 0))
    with (
        pytest.raises(CommandError, match="Run this again"),
        snapshot(tmp_path),
        open_database(tmp_path) as (database, _),
    ):
        database.execute(INSERT)
