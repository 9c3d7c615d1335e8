"""The SSH gateway, with the real OpenSSH client."""

import json
import os
import re
import signal
import socket

import pytest

from tests.harness.processes import AS_FOUND, KILL, children_of, ends

RETURN_CODE = r"[A-Z]{4}-[A-Z]{4}"


@pytest.fixture
def server(processes):
    return processes.server(ssh=True)


def test_a_mixed_table_plays_a_whole_game_and_a_user_is_cut_off(processes, server, ssh):
    opener = server.guest("Opener")
    code = opener.open_table(rules={"chips": 2})
    ana = ssh.session(server, "ana", code)
    ana.shows("Waiting for Opener")
    opener.send("leave")
    bo = ssh.session(server, "bo", code, key=None)
    installed = [processes.sixes("join", server.address, code, "--name", n) for n in ("Cris", "Di")]
    processes.watch(lambda: all(f"  {name} " in ana.text for name in ("bo", "Cris", "Di")))
    ana.keys("\r")
    people = [ana, bo, *installed]
    processes.play(people, until=lambda: "Enter play" in ana.text and 0 < len(ana.hand()) < 8)
    processes.watch(lambda: "Enter play" in ana.text)
    ana.close()
    bo.shows("ana lost the connection")
    people[0] = again = ssh.session(server, "ana")
    again.shows("Enter play")
    assert again.hand() == ana.hand()
    processes.play(people, until=lambda: all("Review" in each.text for each in people))
    for each in people:
        assert all(name in each.text for name in ("ana", "bo", "Cris", "Di", "Lola"))
        assert b"assword" not in each.raw


def test_a_user_with_no_key_comes_back_with_a_code_that_works_once(processes, server, ssh):
    host = server.guest()
    bo = ssh.session(server, "bo", host.open_table(pace=3600), key=None)
    code = bo.shows(RETURN_CODE)[0]
    host.send("start")
    processes.watch(lambda: len(bo.hand()) == 8)
    bo.close()
    again = ssh.session(server, "bo", code, key=None)
    again.shows("Are you bo?")
    again.keys("\r")
    processes.watch(lambda: again.hand() == bo.hand())
    assert ssh.session(server, "thief", code, key=None).shows("That transfer code has been used")
    installed = processes.sixes("join", server.address, again.shows(RETURN_CODE)[0])
    installed.shows("Are you bo?")
    installed.keys("\r")
    processes.watch(lambda: installed.hand() == bo.hand())
    again.shows("Bring bo back here")
    again.keys("\x1b[B\r")
    processes.watch(lambda: again.hand() == bo.hand())
    installed.shows("Your player has moved")


def test_key_and_name_are_the_identity_and_settings_stay_with_it(server, ssh):
    assert "Jugar" not in ssh.run(server, input="6\n2\n2\n").stdout.partition("Language")[0]
    server.kill()
    server.start()  # `ssh` would refuse a host key that had changed.
    assert "Jugar contra bots" in ssh.run(server, input="6\n").stdout
    assert "Play against bots" in ssh.run(server, input="6\n", key="other").stdout
    assert "Play against bots" in ssh.run(server, input="6\n", flags=["-l", "bo"]).stdout


def test_colours_and_language_follow_the_users_terminal(processes, ssh):
    bare = {name: value for name, value in os.environ.items() if name not in ("TERM", "LANG")}
    server = processes.server(ssh=True, env={**bare, "NO_COLOR": "1"})
    modern = ssh.session(server, "ana", LANG="eo.UTF-8")
    old = ssh.session(server, "bo", TERM="vt100")
    modern.shows("Ludi kontraŭ")
    old.shows("Play against")
    assert b"38;5;" in modern.raw
    assert not re.search(rb"[\[;][349]\d[;m]", old.raw)


def test_a_users_change_of_language_redraws_their_screen_and_nobody_elses(server, ssh):
    ana, bo = ssh.session(server, "ana"), ssh.session(server, "bo")
    for each in ana, bo:
        each.shows("No table is open")
    ana.keys("\x1b[A" * 2 + "\r")
    ana.shows("Language")
    ana.keys("\x1b[B\x1b[C")
    ana.shows("Idioma")
    bo.keys("?")
    assert bo.shows("Be the first to play")


def test_the_clock_and_the_title_keep_up_with_no_key_pressed(server, ssh):
    host = server.guest()
    bo = ssh.session(server, "bo", host.open_table(pace=0, turn_seconds=600))
    bo.shows("Waiting for Ana")
    host.send("leave")
    bo.shows("Start")
    bo.keys("\r")
    first = bo.shows(r"Your turn · ([\d:]+)")[1]
    assert bo.shows(f"Your turn · (?!{first})\\d")
    assert b"\x1b]2;Your turn - Sixes\a" in bo.raw


def test_without_a_terminal_it_is_line_mode(server, ssh):
    said = ssh.run(server, flags=["-T"], input="2\n1\n6d\n1\n").stdout
    assert "You play 6 of diamonds" in said
    assert "\x1b" not in said


def test_a_remote_command_gets_one_line(server, ssh):
    for command in "cat /etc/passwd", "sh", "--name root", "CODE; id":
        answer = ssh.run(server, "--", command)
        assert answer.returncode == 2, command
        (line,) = answer.stdout.splitlines()
        assert line.startswith("This gateway leads only to a game of Sixes."), command


def test_files_and_forwarding_are_refused(server, ssh):
    assert "subsystem request failed" in ssh.run(server, program="sftp").stderr
    outward = ssh.run(server, flags=["-W", server.address])
    assert "stdio forwarding failed" in outward.stderr
    inward = ["-N", "-oExitOnForwardFailure=yes", "-R", f"0:{server.address}"]
    assert "remote port forwarding failed" in ssh.run(server, flags=inward).stderr
    assert "Lobby" in ssh.run(server, input="6\n").stdout


def test_no_key_opens_an_editor_or_a_shell_or_suspends_anything(processes, ssh, tmp_path):
    touch = f"touch {tmp_path / 'opened'}"
    tools = dict.fromkeys(("EDITOR", "VISUAL", "SHELL"), touch)
    server = processes.server(ssh=True, env={**os.environ, **tools})
    host = server.guest("Host")
    ana = ssh.session(server, "ana", host.open_table(), flags=["-e", "none"])
    ana.shows("Waiting for Host")
    controls = [chr(code) for code in range(32) if chr(code) not in "\x03\r\n\x1b"]
    keys = "".join([*controls, "\x18\x05", "\x1b999999x", *(f"\x1b{key}" for key in "v!|#")])
    ana.keys(f"/{keys}")
    other = ssh.session(server, "bo")
    assert other.shows("Lobby")
    (gateway,) = children_of(server.process.pid)
    assert children_of(gateway) == []
    assert not (tmp_path / "opened").exists()


def test_a_crashed_gateway_is_opened_again_and_the_game_goes_on(processes, server, ssh):
    host = server.guest()
    bo = ssh.session(server, "bo", host.open_table(pace=3600))
    bo.shows("Waiting for Ana")
    host.send("start")
    processes.watch(lambda: len(bo.hand()) == 8)
    hand = bo.hand()
    (gateway,) = children_of(server.process.pid)
    os.kill(gateway, KILL)
    assert ends(gateway)
    assert any(ssh.run(server, "--", "no").returncode == 2 for _ in range(5000))
    again = ssh.session(server, "bo")
    assert processes.watch(lambda: again.hand() == hand)
    assert json.loads(server.admin("status", "--json").stdout)["ssh_pid"] not in (gateway, None)


def test_a_taken_ssh_port_is_reported_and_the_server_still_serves(processes):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        server = processes.server("--ssh-port", port, ssh=True)
    assert server.ssh_port is None
    assert f"port {port} is taken. Choose another with --ssh-port." in server.log
    assert server.guest().open_table()


def test_authorized_keys_shut_the_gateway_on_strangers(processes, ssh, tmp_path):
    friend = ssh.key("key").with_suffix(".pub").read_text().strip()
    (tmp_path / "friends").write_text(f"\ufeff# friends\r\n{friend}\r\n")
    server = processes.server("--authorized-keys", tmp_path / "friends", ssh=True)
    assert "Lobby" in ssh.run(server, input="6\n").stdout
    for stranger in ("other", None):
        assert "Permission denied" in ssh.run(server, key=stranger).stderr


def test_the_password_is_asked_for_on_screen_and_not_shown(processes, ssh):
    ana = ssh.session(processes.server("--password", "sesame", ssh=True), "ana")
    ana.shows("This server has a password")
    ana.keys("wrong\r")
    ana.shows("That is not the password")
    ana.keys("sesame\r")
    ana.shows("Lobby")
    assert b"sesame" not in ana.raw


def test_a_ban_applies_to_the_users_own_address(server, ssh):
    server.admin("ban", "127.0.0.9")
    assert "has banned you" in ssh.run(server, flags=["-b", "127.0.0.9"], input="6\n").stdout
    assert "Lobby" in ssh.run(server, flags=["-b", "127.0.0.8"], input="6\n").stdout


@pytest.mark.parametrize("how", [signal.SIGTERM, KILL])
def test_a_server_that_stops_leaves_the_terminal_as_it_was_and_shows_the_way_back(
    processes, server, ssh, how
):
    host = server.guest()
    bo = ssh.session(server, "bo", host.open_table(pace=3600), "--lang", "es", key=None)
    code = bo.shows(RETURN_CODE)[0]
    host.send("start")
    bo.shows("bote")
    server.process.send_signal(how)  # not `kill`, during which nobody would read the terminal
    assert bo.exit_status() == 1
    server.kill(how)
    last_words = bo.raw.rpartition(b"\x1b[?1049l")[2].decode()
    assert re.search(f"(?s)El servidor .*\\s{code}\\.", last_words)
    assert bo.modes() == AS_FOUND
    (line,) = (each for each in last_words.splitlines() if each.startswith("ssh "))
    alias = f"-o HostKeyAlias={host.welcome['ssh_alias']}"
    assert line == f"ssh -t -p {server.ssh_port} {alias} -- bo@127.0.0.1 --lang es {code}"
    again = processes.terminal("ssh", *ssh.options(server.start(), key=None), *line.split()[1:])
    again.shows("¿Eres bo?")
    again.keys("\r")
    processes.watch(lambda: "bote" in again.text and re.search("bo  ● 10", again.text))
