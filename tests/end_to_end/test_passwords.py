"""`--ask-password`, which keeps a password out of every process list, history and screen."""

import subprocess

import psutil
import pytest

from tests.harness.processes import SIXES, SIXES_SERVER, RealGuest, children_of, run

SERVE = [*SIXES_SERVER, "--port", "0", "--no-ssh", "--ask-password"]
HOST = [*SIXES, "host", "--port", "0", "--no-ssh", "--ask-password"]
either = pytest.mark.parametrize("command", [SERVE, HOST], ids=["sixes-server", "sixes host"])


def command_lines(pid):
    return " ".join(psutil.Process(pid).cmdline()) + "".join(map(command_lines, children_of(pid)))


def type_twice(terminal, first, second):
    terminal.shows("Password.*:")
    terminal.keys(f"{first}\r")
    terminal.shows("The same again:")
    terminal.keys(f"{second}\r")


def answer_to(port, password):
    guest = RealGuest(port)
    guest.send("hello", protocol=1, name="Bo", password=password)
    answer = guest.until("welcome", "error")
    guest.close()
    return answer.get("code", "welcome")


@either
def test_a_typed_password_guards_the_server_and_shows_nowhere(processes, command):
    host = processes.terminal(*command)
    type_twice(host, "olives", "olives")
    port = int(host.shows(r"sixes join 127\.0\.0\.1:(\d+)\s")[1])
    assert answer_to(port, None) == "wrong_password"
    assert answer_to(port, "olives") == "welcome"
    assert "olives" not in command_lines(host.child.pid)
    assert b"olives" not in host.raw


@either
def test_a_slip_in_typing_it_starts_no_server(processes, command):
    host = processes.terminal(*command)
    type_twice(host, "olives", "olvies")
    host.shows("passwords differ")
    assert host.exit_status() != 0


@either
@pytest.mark.parametrize("key", ["\r", "\x04", "\x03"], ids=["enter", "ctrl-d", "ctrl-c"])
def test_typing_none_starts_no_server(processes, command, key):
    host = processes.terminal(*command)
    host.shows("Password.*:")
    host.keys(key)
    assert host.exit_status() != 0
    assert "Traceback" not in host.text


@either
def test_without_a_terminal_the_other_way_is_named(command):
    refused = run(*command, stdin=subprocess.DEVNULL)
    assert refused.returncode != 0
    assert "needs a terminal" in refused.stderr
    assert "SIXES_PASSWORD" in refused.stderr


@pytest.mark.parametrize("command", [["join"], ["bot", "bo.py"]], ids=["join", "bot"])
def test_a_guest_types_it_once(processes, tmp_path, command):
    (tmp_path / "bo.py").write_text("def choose(view):\n    return view.playable[0]\n")
    server = processes.server("--password", "olives")
    ana = server.guest(password="olives")
    bo = processes.sixes(*command, server.address, ana.open_table(), "--ask-password", "--name=Bo")
    bo.shows("Password:")
    bo.keys("olives\r")
    assert ana.until("table")["seats"][1]["name"] == "Bo"
