"""Playing across a network, and with none."""

import re

import pytest

from tests.harness.network import private_network
from tests.harness.processes import SIXES, run


@pytest.fixture
def on():
    with private_network() as network:
        network.machine("alone")
        for number in 1, 2:
            network.machine(f"machine{number}")
            network.plug(f"machine{number}", f"10.66.0.{number}/24", f"fe80::{number}/64")
        yield network.on


@pytest.mark.long
def test_a_game_is_found_and_joined_and_outlasts_a_minutes_cut(processes, on):
    host = processes.terminal(*on("machine1"), *SIXES, "host", "--clock", 0, "--pace", 3600)
    code = host.shows(r"sixes join 10.66.0.1 ([A-Z]{4})")[1]
    bo = processes.terminal(*on("machine2"), *SIXES, LOGNAME="bo")
    bo.shows(f"Join ana at {code} +10.66.0.1 · 4 free seats")
    listed = run(*on("machine2"), *SIXES, "find")
    assert listed.stdout == f"10.66.0.1:6606  ana  {code} (4 free seats)\n"
    bo.keys("\x1b[A" * ("▶ Join" not in bo.text) + "\r")
    host.shows("bo sits down")
    host.keys("\r")
    processes.watch(lambda: len(bo.hand()) == 8)
    hand = bo.hand()
    bo.keys("/bye\r")
    host.shows("bo: bye")

    # Off the bridge, both ends still think that their cable is in: nobody gets an error.
    run(*on(), "ip", "link", "set", "machine2-eth0", "nomaster", check=True)
    bo.shows("Reconnecting")
    host.shows("bo is away")  # after 30 s of silence, and 30 s more of waiting
    run(*on(), "ip", "link", "set", "machine2-eth0", "master", "bridge", check=True)
    host.shows("bo is back")
    processes.watch(lambda: "Reconnecting" not in bo.text)
    assert bo.hand() == hand


def test_with_no_network_nothing_hangs_or_fails(processes, on):
    home = processes.terminal(*on("alone"), *SIXES)
    host = processes.terminal(*on("alone"), *SIXES, "host")
    listed = run(*on("alone"), *SIXES, "find")
    assert listed.returncode == 1
    assert re.fullmatch("No games found nearby.* sixes join ADDRESS\n", listed.stderr)
    home.shows("Play with friends")
    home.keys("\x1b[B\x1b[B\x1b[B\r")
    home.shows("No games found nearby.")
    host.shows("No network: only this machine can join.")
    for each in (home, host):
        each.keys("\x03")
        assert each.exit_status() == 0
