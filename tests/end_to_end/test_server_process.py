"""A real server, and what its machine can do to it."""

import json
import signal
import socket
import stat
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sixes_protocol.children import ServerFailed, ServerReady, read
from tests.end_to_end.kills import survive
from tests.harness.processes import SIXES_SERVER, RealGuest, run
from tests.harness.systems import needs_linux, needs_unix


def test_no_announced_move_is_lost_to_sigkill(processes):
    assert survive(processes.server(), kills=4) > 1000


@needs_unix("SIGTERM")
def test_sigterm_tells_the_players_and_stops_cleanly(processes):
    server = processes.server("--log-format", "json", "--password", "open sesame")
    ana = server.guest(password="open sesame")
    assert server.kill(signal.SIGTERM) == 0
    assert ana.until("notice")["code"] == "stopping"
    messages = [json.loads(line)["message"] for line in server.log.splitlines()]
    assert messages[1:] == ["Ana connected from 127.0.0.1", "Ana disconnected", "stopped"]


@needs_unix("permission bits")
def test_everything_in_the_data_directory_is_owner_only(processes):
    directory = processes.server(ssh=True).directory
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in directory.iterdir()}
    assert modes.keys() >= {"sixes.db", "sixes.db-wal", "tls.key", "ssh.key", "admin.json"}
    assert set(modes.values()) == {0o600}
    assert stat.S_IMODE(directory.stat().st_mode) == 0o700


def test_a_second_server_is_refused_by_name_and_the_first_plays_on(processes):
    server = processes.server()
    second = run(*SIXES_SERVER, "--data-dir", server.directory, "--port", "0")
    assert second.returncode == 1
    assert f"Another Sixes server is using {server.directory}." in second.stderr
    assert server.guest().open_table()
    assert server.admin("status").returncode == 0


@needs_linux("prlimit")
def test_running_out_of_file_descriptors_refuses_newcomers_and_harms_no_game(processes):
    server = processes.server()
    ana = server.guest()
    ana.open_table(rules={"rounds": 2})
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (40, 40))
    crowd = []
    while (guest := server.guest()).welcome["type"] == "welcome":
        crowd.append(guest)
    assert guest.welcome["code"] == "server_full"
    ana.send("start")
    assert ana.play_until("game_over")
    for each in crowd:
        each.close()
    ana.send("sync")
    ana.until("table")
    assert any(server.guest().welcome["type"] == "welcome" for _ in range(100))


@needs_linux("mount namespaces")
def test_a_real_full_disk_pauses_play_until_there_is_room(processes, tmp_path):
    (tmp_path / "server").mkdir()
    mount = 'mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"'
    small_disk = ["unshare", "-rm", "sh", "-c", mount, tmp_path / "server"]
    if (tried := run(*small_disk, "true")).returncode:
        pytest.skip(f"cannot mount a small disk: {tried.stderr}")
    server = processes.server(before=small_disk)
    ana = server.guest()
    ana.open_table(rules={"rounds": 20, "chips": 100})
    ana.send("start")
    filler = Path(f"/proc/{server.process.pid}/root{server.directory}/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(8 * 2**20))
    assert ana.play_until("notice")["code"] == "cannot_save"
    newcomer = RealGuest(server.port)
    newcomer.send("hello", protocol=1, name="Bo")
    assert newcomer.read()["code"] == "cannot_save"
    filler.unlink()
    assert ana.until("notice")["code"] == "saving_again"
    assert sum(ana.play_until("game_over")["chips"]) == 500


def test_a_child_tells_its_parent_that_it_is_ready_or_why_not(processes, tmp_path):
    def report(port):
        flags = "--child", "--no-ssh", "--data-dir", tmp_path / "child", "--port", port
        command = list(map(str, [*SIXES_SERVER, *flags]))
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            return read(child.stdout.readline(), ServerReady | ServerFailed)

    ready = report(0)
    assert ready == ServerReady(ready.port, None, ["127.0.0.1"], "127.0.0.1")
    taken = processes.server().port
    assert report(taken) == ServerFailed(
        "port_taken", f"Port {taken} is taken. Choose another with --port."
    )
    assert "--port: it must be a whole number" in report("many").message


def test_resets_at_every_port_shut_none_of_them(processes):
    server = processes.server("--web-port", "0", ssh=True)
    before = json.loads(server.admin("status", "--json").stdout)
    for port in [server.port, server.ssh_port, server.web_port] * 20:
        with socket.create_connection(("127.0.0.1", port)) as caller:
            abort = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abort)
    assert server.guest().open_table()
    assert RealGuest(server.ssh_port).stream.readline().startswith(b"SSH-2.0")
    browser = RealGuest(server.web_port)
    browser.socket.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert browser.stream.readline() == b"HTTP/1.1 200 OK\r\n"
    after = json.loads(server.admin("status", "--json").stdout)
    assert (after["ssh_pid"], after["web_pid"]) == (before["ssh_pid"], before["web_pid"])
    assert "warning" not in server.log
