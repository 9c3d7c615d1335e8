"""What a real terminal sees, and how it is left."""

import os
import re
import shutil
import signal
import socket
import subprocess
import threading

import pytest

from tests.harness.processes import AS_FOUND, SIXES, children_of

termios = pytest.importorskip("termios", reason="Windows has no terminal modes.")


@pytest.mark.parametrize("ending", ["Ctrl-C", "SIGTERM", "a server that vanishes"])
def test_the_terminal_is_left_as_it_was_found(processes, ending):
    server = processes.server()
    # The shell stays, so that the terminal can be looked at once the game has gone.
    script = 'echo ready; read go; "$@"; echo "status $?"; read go'
    shell = processes.terminal("sh", "-c", script, "sh", *SIXES, "join", server.address)
    shell.shows("ready")
    before = termios.tcgetattr(shell.child.child_fd)
    shell.keys("\r")
    shell.shows("Lobby")
    assert termios.tcgetattr(shell.child.child_fd) != before
    if ending == "SIGTERM":
        os.kill(*children_of(shell.child.pid), signal.SIGTERM)
    else:
        if ending != "Ctrl-C":
            server.kill(signal.SIGKILL)
            shell.shows("Reconnecting")
        shell.keys("\x03")
    shell.shows("status 0")
    assert termios.tcgetattr(shell.child.child_fd) == before
    assert shell.modes() == AS_FOUND
    assert b"Traceback" not in shell.raw


def test_no_colour_and_no_unicode(processes):
    game = processes.sixes("learn", NO_COLOR="1", LANG="C")
    game.shows("Enter play")
    assert game.raw.isascii()
    codes = {
        code for each in re.findall(rb"\x1b\[([\d;]*)m", game.raw) for code in each.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"7"}


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize(("lang", "card"), [("", "6d +6h +6s +6c"), ("C.UTF-8", "6♦ +6♥ +6♠ +6♣")])
def test_under_tmux_the_suits_can_be_told_apart_with_a_locale_or_none(processes, lang, card):
    tmux = ["tmux", "-S", "tmux.socket", "-f", os.devnull]
    try:
        home = processes.terminal(*tmux, "new-session", *SIXES, LANG=lang)
        assert home.shows(card)
    finally:
        subprocess.run([*tmux, "kill-server"], cwd=processes.folder, check=False)


def test_a_dumb_terminal_gets_line_mode(processes):
    game = processes.sixes("learn", TERM="dumb")
    game.shows("1. 6 of diamonds")
    game.keys("6d\r")
    game.shows("You play 6 of diamonds")
    assert b"\x1b" not in game.raw


def test_a_whole_game_through_a_pipe_holds_no_escape_sequence():
    command = [*SIXES, "solo", "--pace", "0", "--chips", "2"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, bufsize=1, **pipes) as game:
        said = ""
        for line in game.stdout:
            said += line
            if line.startswith("Your turn"):
                game.stdin.write("1\n")
            elif line.startswith("Place 1"):
                game.stdin.close()
    assert game.returncode == 0
    assert len(re.findall(r"(?m)^Place \d: ", said)) == 5
    assert all(line.isprintable() for line in said.split("\n"))


@pytest.mark.parametrize("over_ssh", [False, True], ids=["installed", "over SSH"])
def test_resizing_a_paste_and_the_mouse(processes, request, over_ssh):
    server = processes.server(ssh=over_ssh)
    if over_ssh:
        game = request.getfixturevalue("ssh").session(server, "ana")
    else:
        game = processes.sixes("join", server.address)
    game.shows("No table is open")
    game.keys("\x1b[B\r")
    game.shows("Learn by playing")
    game.keys("\r")
    game.shows("Enter play")
    hand = game.hand()
    game.resize(20, 5)
    game.shows("40x16")
    game.resize(80, 24)
    processes.watch(lambda: game.hand() == hand)
    game.keys("/\x1b[200~")
    for _ in range(1024):
        game.keys("6d\rword " * 128)
    game.keys("\x1b[201~\r")
    game.shows("ana: 6d word")
    assert game.hand() == hand
    game.keys(f"\x1b[<0;{game.text.splitlines()[18].index('6♦') + 1};19M")
    game.shows("You play 6♦")


def refused(processes, *words):
    client = processes.sixes(*words)
    assert client.exit_status() == 1
    assert b"Traceback" not in client.raw
    return client.raw.rpartition(b"\x1b[23;0t")[2].decode().strip()


def test_nothing_listens_at_the_address(processes):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert refused(processes, "join", address) == (
            f"No Sixes server is running at {address}. Check the address and port with the host."
        )


def test_the_host_name_is_wrong(processes):
    # An empty label fails without a name server being asked.
    assert "No machine is called no..such. Check" in refused(processes, "join", "no..such")


def test_the_port_belongs_to_another_kind_of_server(processes):
    def answer():
        with web.accept()[0] as caller:
            caller.recv(4096)
            caller.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as web:
        threading.Thread(target=answer, daemon=True).start()
        sentence = refused(processes, "join", f"127.0.0.1:{web.getsockname()[1]}")
    assert "did not answer as a Sixes server. Check the port" in sentence


def test_the_port_is_taken(processes):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = refused(processes, "host", "--port", port)
    assert sentence.endswith(f"Port {port} is taken. Choose another with --port.")


def test_localhost_is_ipv6_first_and_the_server_is_on_ipv4_alone(processes, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import socket\nreal = socket.getaddrinfo\n"
        "socket.getaddrinfo = lambda _, *rest: real('::1', *rest) + real('127.0.0.1', *rest)\n"
    )
    address = f"localhost:{processes.server().port}"
    assert processes.sixes("join", address, PYTHONPATH=str(tmp_path)).shows("Lobby")


def test_a_server_on_ipv6(processes):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    server = processes.server("--host", "::1")
    assert processes.sixes("join", f"[::1]:{server.port}").shows("Lobby")
