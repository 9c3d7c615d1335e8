"""`sixes-server admin`, on a running server."""

import json
import socket

from tests.harness.processes import SIXES_SERVER, run


def test_looking_at_a_server(processes):
    server = processes.server()
    ana = server.guest("李 <b>")
    code = ana.open_table(rules={"rounds": 1})
    ana.send("start")
    ana.play_until("game_over")
    status = json.loads(server.admin("status", "--json").stdout)
    assert status["moves"] >= 36
    assert status.items() >= {"players": 1, "tables": 1, "tables_over": 1, "saving": True}.items()
    assert f"{code}  over   no       1      李 <b>" in server.admin("tables").stdout
    assert f"李 <b>  yes     127.0.0.1  {code}" in server.admin("players").stdout


def test_saying_closing_kicking_and_banning(processes):
    server = processes.server()
    ana = server.guest()
    token, code = ana.welcome["token"], ana.open_table()
    server.admin("say", "Supper", "is\x1b[2J ready")
    assert ana.until("notice")["message"] == "Supper is[2J ready"
    server.admin("close", code.lower())
    assert ana.until("left")["reason"] == "closed"
    server.admin("kick", "ana")
    assert ana.until("error")["code"] == "kicked"
    ana = server.guest(token=token)
    server.admin("ban", "Ana")
    assert ana.until("error")["code"] == "banned"
    server.kill()
    server.start()
    assert server.guest("Other", token=token).welcome["code"] == "banned"
    server.admin("unban", "Ana")
    assert server.guest(token=token).welcome["type"] == "welcome"


def test_giving_a_seat_and_going_on_after_a_restart(processes):
    server = processes.server()
    code = server.guest("Ana").open_table(pace=3600)
    server.kill()
    server.start()
    again = server.guest("Ana")
    again.send("watch", table=code)
    again.until("table")
    assert "Ana 2 now has the seat" in server.admin("give-seat", "Ana", "2").stdout
    assert again.until("you")["name"] == "Ana"
    assert f"Table {code} is playing" in server.admin("go-on", code).stdout
    assert len(again.until("dealt")["hand"]) == 8


def test_a_mistake_names_the_way_out(processes, tmp_path):
    unknown = processes.server().admin("kick", "Zed")
    assert unknown.returncode == 1
    assert "Nobody here is called Zed. `admin players` lists them." in unknown.stderr
    nowhere = run(*SIXES_SERVER, "admin", "status", "--data-dir", tmp_path / "none")
    assert nowhere.returncode == 1
    assert "No server is running on" in nowhere.stderr


def test_a_request_without_the_directorys_secret_gets_nothing(processes):
    server = processes.server()
    endpoint = json.loads((server.directory / "admin.json").read_text())
    answers = []
    for secret in ("0" * 64, endpoint["secret"]):
        with socket.create_connection(("127.0.0.1", endpoint["port"])) as sock:
            request = {"secret": secret, "command": "players", "argument": ""}
            sock.sendall(json.dumps(request).encode() + b"\n")
            answers.append(sock.recv(100))
    assert answers == [b"", b'{"done": []}']


def test_a_backup_made_during_play_brings_back_the_same_players(processes, tmp_path, ssh):
    server = processes.server(ssh=True)
    host = server.guest()
    code = host.open_table(pace=3600)
    people = [
        processes.sixes("join", server.address, code, "--name", "Bo"),
        ssh.session(server, "carmen", code),
    ]
    for each in people:
        each.shows("Waiting for Ana")
    host.send("start")
    processes.watch(lambda: all(len(each.hand()) == 8 for each in people))
    assert server.admin("backup", tmp_path / "copy").returncode == 0
    assert "already exists" in server.admin("backup", tmp_path / "copy").stderr
    for each in people:
        each.close()
    server.kill()

    restored = processes.server(ssh=True, directory="copy")
    again = [
        processes.sixes("join", restored.address, "--name", "Bo"),
        ssh.session(restored, "carmen"),
    ]
    for before, after in zip(people, again, strict=True):
        assert processes.watch(lambda: after.hand() == before.hand())  # noqa: B023


def test_a_tournament_outlasts_a_kill_in_mid_game_and_reaches_the_standings(processes):
    server = processes.server()
    ana, bo = server.guest("=1+1"), server.guest("Bo")
    ana.send("create_tournament", games=1, rules={"rounds": 1}, pace=0)
    code = ana.until("tournament")["code"]
    for each in (bo, ana):
        each.send("enter", tournament=code)
        each.send("ping")
        each.until("pong")
    ana.send("next_game")
    ana.until("turn")
    server.kill()
    server.start()
    ana, bo = (server.guest(token=each.welcome["token"]) for each in (ana, bo))
    bo.send("away", away=True)
    ana.play_until("game_over")
    assert ana.until("tournament")["phase"] == "over"
    assert (
        f"{code}  over   no       1     1      =1+1       2" in server.admin("tournaments").stdout
    )
    assert "bots,'=1+1,1," in server.admin("standings", "--csv").stdout
