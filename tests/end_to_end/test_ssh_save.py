"""A remote user ends up with the file."""

import re
import shlex

from sixes_protocol.saved_game import from_file
from tests.harness.processes import SIXES, run


def test_the_line_that_save_shows_gets_a_keyless_user_the_file(processes, ssh, tmp_path):
    # The file is larger than the output that a remote user may otherwise leave unread.
    server = processes.server("--unsent-bytes", 32768, ssh=True)
    host = server.guest()
    table = host.open_table(rules={"chips": 100, "rounds": 80}, bots="easy")
    host.send("start")
    host.play_until("game_over")
    bo = ssh.session(server, "bo", table, key=None)
    bo.shows("f +Figures")
    bo.keys("f")
    bo.shows("▶ Save")
    bo.keys("\r")
    flags = f"-p {server.ssh_port} -o HostKeyAlias={host.welcome['ssh_alias']}"
    line = bo.shows(rf"ssh {flags} bo@127\.0\.0\.1 save [A-Z]+ >\s+(\S+\.json)")
    line, file = " ".join(line[0].split()), tmp_path / line[1]  # It takes two rows of 80.

    keyless = shlex.join(["ssh", *ssh.options(server, key=None)])
    assert run("sh", "-c", re.sub("^ssh", keyless, line), cwd=tmp_path).returncode == 0
    assert file.stat().st_size > 2 * 32768
    assert len(from_file(file.read_bytes()).rounds) == 80
    assert run(*SIXES, "verify", file).returncode == 0
    assert not bo.ended

    wrong = ssh.run(server, "save", "ABCDEFGHIJ")
    assert (wrong.returncode, wrong.stdout) == (1, "")
    assert "No game is waiting under that code. Choose Save again." in wrong.stderr
