"""The worst power cut: only what was synced is left, of each file and of each folder's names."""

import os
import shutil
import stat
import sys
from pathlib import Path

import pytest


class Disk:
    """Records this process's syncs beneath a folder, which is taken to be on disk as it stands."""

    def __init__(self, root, monkeypatch):
        if sys.platform != "linux":
            pytest.skip("A descriptor's file is found in /proc.")
        self._root = root
        self._synced = {}
        self._held = []
        for path in [root, *root.rglob("*")]:
            self._record(path)
        monkeypatch.setattr(os, "fsync", lambda fd: self._record(Path(f"/proc/self/fd/{fd}")))

    def cut_power(self):
        root = self._root.stat().st_ino
        shutil.rmtree(self._root)
        self._restore(self._root, root, is_folder=True)
        while self._held:
            os.close(self._held.pop())

    def _record(self, path):
        if path.is_dir():
            content = {each.name: self._identify(each) for each in path.iterdir()}
        else:
            content = path.read_bytes()
        inode, _ = self._identify(path)
        self._synced[inode] = content

    def _identify(self, path):
        # An open file's inode number is not given to another.
        self._held.append(os.open(path, os.O_PATH))
        found = path.stat()
        return found.st_ino, stat.S_ISDIR(found.st_mode)

    def _restore(self, path, inode, is_folder):
        if is_folder:
            path.mkdir()
            for name, entry in self._synced.get(inode, {}).items():
                self._restore(path / name, *entry)
        else:
            path.write_bytes(self._synced.get(inode, b""))
