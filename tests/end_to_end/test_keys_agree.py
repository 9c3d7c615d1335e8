"""A local terminal and SSH take the same keys in the same way."""

import os
import signal

import pytest

from tests.harness.processes import AS_FOUND, SIXES

termios = pytest.importorskip("termios", reason="Windows has no terminal modes.")


@pytest.fixture(params=["installed", "over SSH"])
def arrive(request, processes):
    def at_a_server(*words, flags=()):
        server = processes.server(*flags, ssh=request.param == "over SSH")
        if server.ssh_port:
            return request.getfixturevalue("ssh").session(server, "ana", "--", *words)
        return processes.sixes("join", server.address, *words)

    return at_a_server


def test_a_pasted_password_the_keypad_and_editing_keys(processes, arrive):
    game = arrive(flags=["--password", "sesame"])
    game.shows("This server has a password")
    game.keys("\x1b[200~sesame\n\x1b[201~\r")
    game.shows("No table is open")
    game.keys("\x1b[B\x1bOM")
    game.shows("Learn by playing")
    game.keys("\x1bOM")
    game.shows("Enter play")
    game.keys("/ood gmae\x1b\x7f\x1b[[Agame\x1b[7~g\r")
    game.shows("ana: good game")
    game.keys("\n/still here\r")
    game.shows("ana: still here")
    assert len(game.hand()) == 8


def test_line_mode_edits_its_line_and_hides_a_password(arrive):
    game = arrive("--plain", flags=["--password", "sesame"])
    game.shows("This server has a password")
    game.keys("sesame\r")
    game.shows("Type a number")
    game.keys("2\r")
    game.shows("1. Learn by playing")
    game.keys("1\r")
    game.shows("1. 6 of diamonds")
    game.keys("say good gmae\x17game\r")
    game.shows("say good game *\nana: good game")
    assert b"sesame" not in game.raw


def test_a_stopped_client_gives_the_terminal_back_and_takes_it_again(processes):
    shell = processes.terminal("sh", "-i", PS1="ready ", ENV="")
    shell.shows("ready")
    before = termios.tcgetattr(shell.child.child_fd)
    shell.keys(" ".join([*SIXES, "learn\r"]))
    shell.shows("Enter play")
    os.kill(os.tcgetpgrp(shell.child.child_fd), signal.SIGTSTP)
    shell.shows("Stopped")
    assert (shell.modes(), termios.tcgetattr(shell.child.child_fd)) == (AS_FOUND, before)
    shell.keys("fg\r")
    shell.shows("Enter play")
    shell.keys("6d")
    shell.shows("You play 6♦")
    shell.keys("\x03")
    processes.watch(lambda: shell.modes() == AS_FOUND)
