"""The commands that read and fill a player's home, and what a client remembers for next week."""

import json
import stat

from sixes_client.runtime import files
from tests.harness.processes import SIXES, children_of, ends, run


def sixes(*words):
    ended = run(*SIXES, *words)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_two_windows_share_one_home_which_outlasts_the_first(processes):
    first = processes.sixes("solo", "--pace", "3600")
    processes.watch(lambda: len(first.hand()) == 8)
    second = processes.sixes("solo", "--rounds", "1", "--pace", "0")
    processes.watch(lambda: second.hand())
    assert all(map(ends, children_of(second.child.pid)))
    (server,) = children_of(first.child.pid)
    first.close()
    assert ends(server)
    second.shows("Connected again")
    processes.play([second], until=lambda: "Rematch" in second.text)
    (game,) = json.loads(sixes("games", "--json"))["games"]
    assert (game["server"], len(game["names"])) == ("home", 5)
    assert "Rematch" in second.text


def test_a_guests_game_is_copied_home_and_the_server_is_remembered_by_its_key(
    processes, tmp_path, monkeypatch
):
    server = processes.server("--password", "hush", "--server-name", "El Club")
    host = server.guest("Bo", password="hush")
    code = host.open_table(rules={"rounds": 1, "players": 3}, turn_seconds=1)
    ana = processes.sixes("join", server.address, code, "--name", "Ana", SIXES_PASSWORD="hush")
    ana.shows("Waiting for Bo")
    host.send("start")
    host.send("away", away=True)
    processes.play([ana], until=lambda: "Figures" in ana.text)
    processes.watch(lambda: ana.keys("?\x1b") or any(files.data_path().glob("home/inbox/*.jsonl")))
    ana.close()

    home = processes.sixes()
    home.shows("Play with friends")
    home.keys("jjj\r")
    home.shows("Join El Club")
    home.close()
    again = processes.sixes("join", server.address)
    again.shows("Ana")
    assert stat.S_IMODE((files.data_path() / "servers.json").stat().st_mode) == 0o600

    stats = json.loads(sixes("stats", "--json"))
    assert (stats["games"], json.loads(sixes("games", "--json"))["games"][0]["server"]) == (
        1,
        "El Club",
    )
    sixes("export", tmp_path / "all")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "new laptop"))
    assert "Added 1 game." in sixes("import", tmp_path / "all")
    assert "Added 0 games. 1 was here already." in sixes("import", tmp_path / "all")
    assert json.loads(sixes("stats", "--json")) == stats
    assert json.loads(sixes("standings", "--json", "--until", "2000-01-01")) == {"standings": []}


def test_the_next_evening_has_last_weeks_rules_and_password_at_a_new_table(processes):
    flags = "--plain", "--port", "0", "--no-ssh", "--no-web"
    codes = []
    for given in (["--ante", "2", "--password", "hush", "--name", "Ana"], []):
        host = processes.sixes("host", *flags, *given, size=(200, 50))
        codes.append(
            host.shows(r"Table ([A-Z]{4})(?s:.*)password too(?s:.*)Ana, you(?s:.*)ante 2")[1]
        )
        (server,) = children_of(host.child.pid)
        host.close()
        assert ends(server)
    assert codes[0] != codes[1]
    host = processes.sixes("host", *flags, "--no-password", "--chips", "5", size=(200, 50))
    host.shows("Start: bots")
    assert "password" not in host.text and "ante" not in host.text
