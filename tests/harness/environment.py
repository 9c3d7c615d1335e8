"""No test touches the user's files or settings, or the network beyond loopback."""

import os


def isolate(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("SIXES_", "LC_", "XDG_", "SSH_")) or name in (
            "LANGUAGE",
            "NO_COLOR",
            "STY",
            "TMUX",
        ):
            monkeypatch.delenv(name)
    for name, value in {
        "XDG_DATA_HOME": tmp_path / "data",
        "XDG_CONFIG_HOME": tmp_path / "config",
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": tmp_path / "data",  # platformdirs heeds it on Windows.
        "WAKEPY_FAKE_SUCCESS": 1,
        "SIXES_NO_DISCOVER": 1,
        "SIXES_HOST": "127.0.0.1",
        "SIXES_WEB_PORT": "off",
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "LOGNAME": "ana",
    }.items():
        monkeypatch.setenv(name, str(value))
