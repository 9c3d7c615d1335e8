"""What anyone has been shown is on the disk, and not only in the system's cache."""

import shutil
from pathlib import Path

import apsw
import pytest

from sixes_server.admin.backup import back_up
from sixes_server.store.directory import DATABASE, open_database
from tests.harness.memory import Server, in_turn, play


class Disk(apsw.VFS):
    """SQLite's way to files, which notes what each one held when it was last synced."""

    def __init__(self):
        self.real = apsw.vfs_names()[0]
        self.synced = {}
        super().__init__("test-disk", self.real, makedefault=True)

    def xOpen(self, name, flags):
        return File(self, name, flags)

    def after_a_cut(self, directory, copy):
        self.unregister()
        copy.mkdir()
        for path in directory.glob(f"{DATABASE}*"):
            (copy / path.name).write_bytes(self.synced.get(path, b""))
        return copy


class File(apsw.VFSFile):
    def __init__(self, disk, name, flags):
        super().__init__(disk.real, name, flags)
        self.disk = disk
        self.path = Path(name.filename() if isinstance(name, apsw.URIFilename) else name or "")

    def xLock(self, level):
        try:
            super().xLock(level)
        except apsw.IOError:  # A reader on Windows is told this as it closes, and SQLite goes on.
            raise apsw.BusyError from None

    def xSync(self, flags):
        self.disk.synced[self.path] = read_all(self)


def read_all(file):
    """SQLite reads no more than 64 KiB at once."""
    size = file.xFileSize()
    return b"".join(file.xRead(min(65536, size - at), at) for at in range(0, size, 65536))


@pytest.fixture
def disk():
    disk = Disk()
    yield disk
    disk.unregister()


def test_a_finished_game_and_the_next_are_both_there(disk, tmp_path):
    with open_database(tmp_path / "data") as (database, _):
        guests = Server(database=database).table(rules={"rounds": 1})
        play(guests)
        guests[0].send("start")
        for _ in range(7):
            in_turn(guests).move()
        left = disk.after_a_cut(tmp_path / "data", tmp_path / "left")
    with open_database(left) as (database, _):
        server = Server(database=database)
        for guest in guests:
            shown = guest.view
            back = server.guest(guest.name, token=guest.token)
            assert (back.view.hand, back.view.game.moves) == (shown.hand, shown.game.moves)
            assert len(back.send("games")[0]["games"]) == 1


def test_a_migration_and_a_backup_are_there(disk, tmp_path):
    (tmp_path / "data").mkdir()
    path = tmp_path / "data" / DATABASE
    shutil.copy(Path(__file__).parents[2] / "samples/database-1.db", path)
    disk.synced[path] = path.read_bytes()
    with open_database(tmp_path / "data") as (database, _):
        version = database.pragma("user_version")
        back_up(tmp_path / "data", tmp_path / "copy")
        left = disk.after_a_cut(tmp_path / "data", tmp_path / "left")
    assert apsw.Connection(str(left / DATABASE)).pragma("user_version") == version
    assert (tmp_path / "copy" / DATABASE).read_bytes() in disk.synced.values()
