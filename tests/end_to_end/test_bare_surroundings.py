"""Both programs with a stream that is closed or full, or with no home directory."""

import os
import signal
import subprocess
import sys

import pytest

from sixes_client import cli as client
from sixes_server import cli as server
from tests.end_to_end.test_commands import SAMPLE
from tests.harness.processes import SIXES, SIXES_SERVER, run
from tests.harness.systems import needs_linux

pwd = pytest.importorskip("pwd", reason="Windows has no list of homes, and no sh.")


def redirected(how):
    return "sh", "-c", f'exec "$@" {how}', "sh"


@pytest.mark.parametrize("how", [">&-", pytest.param(">/dev/full", marks=needs_linux("/dev/full"))])
@pytest.mark.parametrize(
    "command",
    [[*SIXES_SERVER, "config"], [*SIXES, "verify", SAMPLE], SIXES],
    ids=["config", "verify", "line mode"],
)
def test_lost_output_gets_one_line(command, how):
    ended = run(*redirected(how), *command, input="")
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, "Cannot write the output" in line) == (1, True)


def test_a_reader_that_has_had_enough_is_no_fault_to_report():
    reading, writing = os.pipe()
    os.close(reading)
    ended = run(*redirected(f">/dev/fd/{writing}"), *SIXES_SERVER, "config", pass_fds=[writing])
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (1, "")


PRINTS_A_MEGABYTE = """
import signal
from sixes_protocol.standard_streams import print_bytes, run_checking_output
signal.signal(signal.SIGWINCH, lambda *details: None)
run_checking_output(lambda: print_bytes(bytes(1_000_000)), str)
"""


def test_a_signal_does_not_cut_unbuffered_output_short():
    command = [sys.executable, "-u", "-c", PRINTS_A_MEGABYTE]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        first = program.stdout.read(1)  # The write has begun, and the pipe cannot hold it all.
        program.send_signal(signal.SIGWINCH)
        assert len(first + program.stdout.read()) == 1_000_000


def test_a_closed_input_or_log_harms_nothing():
    assert "port = 6606" in run(*redirected("<&- 2>&-"), *SIXES_SERVER, "config").stdout
    assert "Play against bots" in run(*redirected("<&- 2>&-"), *SIXES).stdout


@pytest.fixture
def homeless(monkeypatch):
    for name in "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


@pytest.mark.parametrize(
    ("main", "words"),
    [(client.main, []), (client.main, ["join", "127.0.0.1:1"]), (server.main, ["admin", "status"])],
)
def test_no_home_gets_one_line(homeless, capsys, main, words):
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "This user has no home directory. Set HOME" in line


def test_the_server_needs_no_home_for_its_settings(homeless, capsys):
    assert server.main(["config", "--port", "7000"]) == 0
    assert "port = 7000" in capsys.readouterr().out
