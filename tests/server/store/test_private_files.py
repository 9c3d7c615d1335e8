from sixes_server.store.directory import kept_key
from tests.harness.power_cut import Disk


def test_a_key_survives_a_power_cut(tmp_path, monkeypatch):
    disk = Disk(tmp_path, monkeypatch)
    kept_key(tmp_path / "tls.key", lambda: b"first")
    disk.cut_power()
    assert kept_key(tmp_path / "tls.key", lambda: b"second") == b"first"
