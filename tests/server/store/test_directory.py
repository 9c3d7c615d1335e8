import errno
import os
import re
import shutil
from contextlib import closing
from pathlib import Path, PureWindowsPath
from re import escape

import apsw
import filelock
import pytest

from sixes_server.admin.backup import back_up
from sixes_server.command_errors import CommandError, StorageFailure
from sixes_server.store import directory, schema
from sixes_server.store.database import connect, uri
from sixes_server.store.directory import kept_key, open_database, write_private
from sixes_server.store.upgrade.copying import migrate
from tests.harness.power_cut import Disk
from tests.harness.storage import SAMPLES, dump, stored_moves
from tests.harness.systems import make_link

SAMPLE = Path(__file__).parents[2] / "samples/database-1.db"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "kept").mkdir()
    return Path(shutil.copy(SAMPLE, tmp_path / "kept/sixes.db"))


def alter(path, script):
    with closing(connect(str(path))) as database:
        database.execute(script)


def test_a_later_format_takes_every_row_along_or_changes_nothing(tmp_path, monkeypatch):
    def rows(database):
        lines = (line for line in dump(database) if not line.startswith("CREATE"))
        # Copying gives a row to a sequence that has never been used.
        return sorted(line for line in lines if not re.fullmatch(r"\('\w+', 0\)", line))

    with closing(connect(str(shutil.copy(SAMPLES / "database-9.db", tmp_path)))) as database:
        before = dump(database), rows(database)
        layout = schema.LAYOUT
        monkeypatch.setattr(schema, "VERSION", 10)
        monkeypatch.setattr(schema, "LAYOUT", f"{layout}; DROP TABLE missing")
        with pytest.raises(apsw.Error):
            migrate(database)
        assert (database.pragma("user_version"), dump(database)) == (9, before[0])
        monkeypatch.setattr(schema, "LAYOUT", layout)
        migrate(database)
        assert (database.pragma("user_version"), rows(database)) == (10, before[1])


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
        (lambda path: alter(path, "DROP TABLE rounds"), "is damaged"),
        (lambda path: alter(path, "PRAGMA application_id = 1"), "not a Sixes database"),
        (lambda path: alter(path, "PRAGMA user_version = 99"), "written by a newer Sixes"),
    ],
)
def test_a_bad_database_is_refused_by_name_and_left_untouched(path, harm, complaint):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(CommandError, match=complaint) as refused, open_database(path.parent):
        pass
    assert str(path) in str(refused.value)
    assert path.read_bytes() == before
    assert {each.name for each in path.parent.iterdir()} <= {"sixes.db", "server.lock"}


def test_a_second_server_is_refused(path, monkeypatch):
    monkeypatch.setattr(directory, "_LOCK_PATIENCE", 0)
    refused = pytest.raises(
        CommandError, match=escape(f"Another Sixes server is using {path.parent}")
    )
    with open_database(path.parent), refused, open_database(path.parent):
        pass


def test_a_file_in_place_of_the_directory_is_named(path):
    with pytest.raises(CommandError, match="Cannot use"), open_database(path):
        pass


def test_a_locked_database_is_not_called_damaged_and_opens_afterwards(path, monkeypatch):
    monkeypatch.setattr(directory, "_LOCK_PATIENCE", 0)
    with closing(connect(str(path))) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE").fetchall()
        with (
            pytest.raises(StorageFailure, match="Close that") as no,
            open_database(path.parent),
        ):
            pass
        assert no.value.cause == "locked"
        with pytest.raises(
            StorageFailure, match=escape(f"Cannot read {path}: another program has locked")
        ):
            back_up(path.parent, path.parent / "copy")
    with open_database(path.parent) as (database, _):
        assert stored_moves(database)


def test_a_database_that_is_a_link_is_read_with_its_log_and_stays_a_link(path, tmp_path):
    (tmp_path / "linked").mkdir()
    link = make_link(tmp_path / "linked/sixes.db", path)
    with open_database(link.parent) as (database, _):
        database.execute("INSERT INTO bans VALUES ('192.0.2.1', 'new')")
        back_up(link.parent, tmp_path / "copy")
    assert link.is_symlink()
    with open_database(tmp_path / "copy") as (database, _):
        assert ("192.0.2.1",) in database.execute("SELECT who FROM bans")


def test_a_file_that_is_a_link_stays_one(tmp_path):
    link = make_link(tmp_path / "link", "elsewhere")
    assert kept_key(link, lambda: b"first") == kept_key(link, lambda: b"second") == b"first"
    write_private(link, b"third")
    assert link.is_symlink()
    assert (tmp_path / "elsewhere").read_bytes() == b"third"


def test_a_backup_of_a_damaged_database_blames_the_source_and_leaves_nothing(path, tmp_path):
    path.write_bytes(SAMPLE.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(
        StorageFailure, match=escape(f"Cannot read {path}: the database is damaged")
    ):
        back_up(path.parent, tmp_path / "copy")
    assert not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize("harm", ["UPDATE tables SET state = '{}'", "DELETE FROM rounds"])
def test_a_backup_names_a_table_that_cannot_be_read(path, tmp_path, harm):
    with closing(connect(str(path))) as database:
        codes = [code for (code,) in database.execute("SELECT code FROM tables ORDER BY 1")]
    assert back_up(path.parent, tmp_path / "sound") == []
    alter(path, harm)
    set_apart = back_up(path.parent, tmp_path / "copy")
    assert set_apart and set(set_apart) <= set(codes)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: alter(path, "DROP TABLE bans"),
        lambda path: alter(path, "PRAGMA user_version = 99"),
        lambda path: (path.parent / "tls.key").write_text("no key"),
    ],
)
def test_a_copy_that_no_server_would_open_is_no_backup(path, tmp_path, harm):
    harm(path)
    with pytest.raises(CommandError, match=r"damaged|newer Sixes"):
        back_up(path.parent, tmp_path / "copy")
    assert not list(tmp_path.glob("copy*"))


def test_a_key_survives_a_power_cut(tmp_path, monkeypatch):
    disk = Disk(tmp_path, monkeypatch)
    kept_key(tmp_path / "tls.key", lambda: b"first")
    disk.cut_power()
    assert kept_key(tmp_path / "tls.key", lambda: b"second") == b"first"


def test_a_folder_may_have_spaces_accents_and_the_signs_of_an_address(tmp_path):
    folder = tmp_path / "José María #1 100%25 & co"
    with open_database(folder) as (database, _):
        database.execute("INSERT INTO bans VALUES ('192.0.2.1', 'new')")
    back_up(folder, folder / "copia de añoche")
    with open_database(folder / "copia de añoche") as (database, _):
        assert ("192.0.2.1",) in database.execute("SELECT who FROM bans")


def test_the_address_of_a_share_names_no_host(monkeypatch):
    monkeypatch.setattr(PureWindowsPath, "absolute", lambda path: path, raising=False)
    assert uri(PureWindowsPath(r"\\nas\club\a b\sixes.db")) == "file:////nas/club/a%20b/sixes.db"
    assert uri(PureWindowsPath(r"C:\Ana\sixes.db")) == "file:///C:/Ana/sixes.db"


def test_a_place_with_no_locks_is_called_unsafe_and_not_damaged(path, monkeypatch):
    def refuse(*given, **more):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    with (
        pytest.raises(StorageFailure, match=r"cannot be safe.*own disk"),
        open_database(path.parent),
    ):
        pass


def test_so_is_one_with_no_shared_memory(tmp_path, monkeypatch):
    class Share(apsw.VFS):
        def xOpen(self, name, flags):
            return File(name, flags)

    class File:
        """It is no VFSFile, so SQLite finds no shared memory in it."""

        def __init__(self, name, flags):
            self.real = apsw.VFSFile(real, name, flags)

        def __getattr__(self, name):
            return getattr(self.real, name)

    real = apsw.vfs_names()[0]
    share = Share("share", real, makedefault=True)
    try:
        with pytest.raises(StorageFailure, match="cannot be safe"), open_database(tmp_path):
            pass
    finally:
        share.unregister()
