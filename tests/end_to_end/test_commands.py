"""`sixes verify`, `sixes replay` and `sixes bot`."""

import json
import os
import subprocess
from importlib.metadata import distributions, version
from pathlib import Path

import pytest

from sixes_protocol.release import VERSION
from tests.harness.manual import example
from tests.harness.processes import SIXES, SIXES_SERVER, run
from tests.harness.systems import needs_linux, needs_unix

SAMPLE = Path(__file__).parents[1] / "samples" / "game-1.json"


def test_verify_exits_with_0_or_1(tmp_path):
    assert run(*SIXES, "verify", SAMPLE).returncode == 0
    game = json.loads(SAMPLE.read_text())
    game["rounds"][1]["chips_after"][0] += 1
    (tmp_path / "altered.json").write_text(json.dumps(game))
    for name, cause in {"altered.json": "round 2: the chips", "none.json": "Cannot read"}.items():
        failed = run(*SIXES, "verify", tmp_path / name)
        assert failed.returncode == 1
        assert cause in failed.stderr


def test_both_commands_name_the_installed_version():
    assert run(*SIXES, "--version").stdout == f"sixes {VERSION}\n"
    assert run(*SIXES_SERVER, "--version").stdout == f"sixes-server {VERSION}\n"


@pytest.mark.skipif(not list(distributions(name="sixes")), reason="Sixes is not installed here")
def test_the_package_is_built_as_that_version():
    assert version("sixes") == VERSION


def test_a_replay_is_stepped_through_and_left(processes):
    replay = processes.sixes("replay", SAMPLE)
    replay.shows("step")
    replay.keys("\x1b[C")
    replay.shows("plays 6♦")
    replay.keys("q")
    assert replay.exit_status() == 0


def test_the_manuals_bot_plays_at_a_table_and_in_the_arena(processes, tmp_path):
    (bot := tmp_path / "hoarder.py").write_text(example("how-to/write-a-bot.md", "python"))
    assert len(bot.read_text().splitlines()) <= 10
    arena = run(*SIXES_SERVER, "arena", bot, "easy", "--games", 200, "--json")
    assert json.loads(arena.stdout)["ci95"][0] > 0.2

    server = processes.server()
    ana = server.guest()
    command = [*SIXES, "bot", bot, server.address, ana.open_table(rules={"rounds": 2})]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as seated:
        assert ana.until("table")["seats"][1]["name"] == "hoarder"
        ana.send("start")
        assert ana.play_until("game_over")["names"][1] == "hoarder"
        assert len(seated.stdout.readlines()) == 3
    assert seated.returncode == 0


def test_a_bots_fault_is_reported_with_its_line(processes, tmp_path):
    (bot := tmp_path / "bad.py").write_text("def choose(view):\n    return view.hand[99]\n")
    server = processes.server()
    ana = server.guest()
    command = [*SIXES, "bot", bot, server.address, ana.open_table()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as seated:
        ana.until("table")
        ana.send("start")
        while not ana.play_until("status").get("offline"):
            pass
        assert seated.stderr.read() == f"{bot}, line 2: IndexError: list index out of range\n"
    assert seated.returncode == 1


@needs_unix("arguments that are bytes")
def test_a_password_that_is_not_text_is_wrong_usage():
    refused = run(*SIXES, "join", "127.0.0.1:1", "--password", "caf\udce9")
    assert refused.returncode == 2
    assert refused.stderr.endswith("The password is not UTF-8 text. Type it in a UTF-8 terminal.\n")


@pytest.mark.parametrize("shut", ["", ".local/share/sixes", ".local/share/sixes/home"])
@needs_linux("setpriv")
def test_a_home_that_cannot_be_read_is_named(tmp_path, shut):
    (folder := tmp_path / "home" / shut).mkdir(parents=True)
    folder.chmod(0)
    homeless = ["env", "-u", "XDG_DATA_HOME", "-u", "XDG_CONFIG_HOME", f"HOME={tmp_path}/home"]
    no_powers = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    refused = run(*no_powers, *homeless, *SIXES, "solo", input="1\n")
    folder.chmod(0o700)
    assert refused.returncode == 1
    assert "Traceback" not in refused.stderr
    assert refused.stderr.endswith("(Permission denied). Check free space and permissions.\n")


@pytest.mark.parametrize(
    ("program", "typed", "offered"),
    [
        (SIXES, "sixes standings --o", "--output"),
        (SIXES_SERVER, "sixes-server admin unv", "unvoid"),
    ],
    ids=["sixes", "sixes-server"],
)
@needs_linux("a bash that is new enough")
def test_bash_completes_from_the_parser(tmp_path, program, typed, offered):
    assert run(*program, "completion", "bash", "--output", tmp_path / "script").returncode == 0
    name = typed.split()[0]
    ask = f"""source ./script; COMP_WORDS=({typed}); COMP_CWORD=2
        _shtab_{name.replace("-", "_")} {name} "${{COMP_WORDS[2]}}" "${{COMP_WORDS[1]}}"
        echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", ask, cwd=tmp_path).stdout.split() == [offered]


def test_a_report_goes_to_its_output_as_it_would_be_printed(processes, tmp_path):
    directory = processes.server().directory
    for command in (
        [*SIXES, "standings"],
        [*SIXES_SERVER, "admin", "games", "--data-dir", directory],
    ):
        (output := tmp_path / "año 1.csv").unlink(missing_ok=True)
        written = run(*command, "--csv", "--output", output)
        assert (written.returncode, written.stdout) == (0, "")
        assert output.read_bytes() == subprocess.check_output([*command, "--csv"])
        assert output.read_bytes().startswith(b"\xef\xbb\xbf")
        refused = run(*command, "--csv", "--output", tmp_path)
        assert (refused.returncode, f"Cannot write {tmp_path}" in refused.stderr) == (1, True)
