"""Files that survive a power cut."""

import errno
import os
import stat
import sys

import pytest

from sixes_protocol import durable
from tests.harness.power_cut import Disk


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    (folder / "old.json").write_bytes(b"old")
    return folder


@pytest.fixture
def disk(folder, monkeypatch):
    return Disk(folder, monkeypatch)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def failing_with(number):
    def fail(descriptor):
        raise OSError(number, os.strerror(number))

    return fail


def test_what_was_not_synced_is_lost(folder, disk):
    (folder / "old.json").write_bytes(b"changed")
    (folder / "new.json").write_bytes(b"new")
    disk.cut_power()
    assert contents(folder) == {"old.json": b"old"}


def test_a_replaced_file_survives(folder, disk):
    durable.write(folder / "old.json", b"changed")
    disk.cut_power()
    assert contents(folder) == {"old.json": b"changed"}


def test_a_file_in_new_folders_survives(folder, disk):
    durable.make_folder(folder / "a" / "b")
    durable.write(folder / "a" / "b" / "key", b"secret")
    disk.cut_power()
    assert contents(folder / "a" / "b") == {"key": b"secret"}


def test_a_removed_file_stays_removed(folder, disk):
    durable.remove(folder / "old.json")
    durable.remove(folder / "never.json")
    disk.cut_power()
    assert contents(folder) == {}


def test_a_new_file_survives_beside_the_one_that_had_its_name(folder, disk):
    assert durable.write_new(folder / "old.json", b"second") == folder / "old-2.json"
    assert durable.write_new(folder / "old.json", b"third") == folder / "old-3.json"
    disk.cut_power()
    assert contents(folder) == {"old.json": b"old", "old-2.json": b"second", "old-3.json": b"third"}


@pytest.mark.parametrize("write", [durable.write, durable.write_new])
def test_a_write_that_fails_changes_nothing(folder, monkeypatch, write):
    monkeypatch.setattr(os, "fsync", failing_with(errno.ENOSPC))
    with pytest.raises(OSError, match="space"):
        write(folder / "old.json", b"changed")
    assert contents(folder) == {"old.json": b"old"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder.")
def test_a_drive_that_cannot_sync_folders_is_usable_and_a_failing_one_is_reported(
    folder, monkeypatch
):
    monkeypatch.setattr(os, "fsync", failing_with(errno.EINVAL))
    durable.sync_folder(folder)
    monkeypatch.setattr(os, "fsync", failing_with(errno.EIO))
    with pytest.raises(OSError):
        durable.sync_folder(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes in folders.")
def test_a_pipe_is_written_to_and_not_replaced(folder):
    pipe = folder / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        durable.write(pipe, b"ready")
        assert reader.read() == b"ready"
    assert stat.S_ISFIFO(pipe.stat().st_mode)
