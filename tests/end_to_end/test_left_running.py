"""A host goes, and the server stays for the others."""

import os
import signal
import socket
from contextlib import suppress

from sixes_client import cli
from tests.harness.processes import RealGuest, children_of, ends


def party(processes, *flags, **environment):
    """A host in line mode with one guest; their server's process; and the invitation."""
    words = "host", "--plain", "--port", "0", *flags
    host = processes.sixes(*words, size=(200, 50), **environment)
    port, code = host.shows(r"sixes join \S+:(\d+) ([A-Z]{4})").groups()
    (server,) = children_of(host.child.pid)
    processes.callback(end, server)
    guest = RealGuest(int(port))
    processes.callback(guest.close)
    guest.send("hello", protocol=1, name="Bo")
    guest.send("join", table=code)
    host.shows("Bo sits down")
    return host, server, guest, code


def end(server):
    with suppress(ProcessLookupError):
        os.kill(server, signal.SIGKILL)


def test_a_host_leaves_it_running_finds_it_again_and_stops_it(processes):
    host, server, guest, code = party(processes, "--ssh-port", "0", "--no-web")
    ssh_port = int(host.shows(r"ssh -t -p (\d+)")[1])
    host.keys("quit\r")
    host.shows("3. Go, but leave the server running")
    host.keys("3\r")
    assert host.exit_status() == 0
    assert "`sixes host --stop` stops it" in host.text
    guest.send("chat", text="still here")
    assert guest.until("chat", "notice")["text"] == "still here"
    with socket.create_connection(("127.0.0.1", ssh_port)) as gateway:
        assert gateway.recv(4) == b"SSH-"

    again = processes.sixes("host", "--plain", size=(200, 50))
    again.shows(f"still running(?s:.*)Table {code}(?s:.*)-p {ssh_port} (?s:.*)you, host")
    assert children_of(again.child.pid) == []

    assert cli.main(["host", "--stop"]) == 0
    assert ends(server)
    assert guest.until("notice")["code"] == "stopping"
    assert again.exit_status() == 1
    assert "The server has stopped." in again.text
    assert "Host again to resume" not in again.text  # No game had begun.


def test_a_closed_window_leaves_it_running_until_everyone_has_gone(processes, capsys):
    flags = "--no-ssh", "--no-web"
    host, server, guest, _code = party(processes, *flags, SIXES_LEFT_RUNNING_SECONDS="0.2")
    host.child.kill(signal.SIGHUP)
    host.exit_status()
    guest.send("start")
    assert guest.until("dealt", "error", "notice")["type"] == "dealt"
    guest.close()
    assert ends(server)
    assert cli.main(["host", "--stop"]) == 0
    assert "No server has been left running" in capsys.readouterr().out
