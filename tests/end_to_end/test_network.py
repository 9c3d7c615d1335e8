"""Two machines on a bridge, as network namespaces. Nothing here reaches a real network."""

import re
import shutil
import subprocess

import pytest

from tests.harness.processes import SIXES, run

_BUILD = """
mount -t tmpfs tmpfs /run
ip link add bridge type bridge mcast_snooping 0
ip link set bridge up
ip netns add alone
ip -n alone link set lo up
for n in 1 2; do
    ip netns add machine$n
    ip link add cable$n type veth peer name eth0 netns machine$n
    ip link set cable$n master bridge up
    ip -n machine$n address add 10.66.0.$n/24 dev eth0
    ip -n machine$n link set eth0 up
    ip -n machine$n link set lo up
done
echo built
read done
"""


@pytest.fixture
def on(processes, monkeypatch):
    """`on(machine)` gives the words that run a command there; with no name, on the bridge."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("network namespaces need unshare, nsenter and ip")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["unshare", "-rnm", "sh", "-ec", _BUILD], text=True, **pipes) as holder:
        if (said := holder.stdout.readline()) != "built\n":
            pytest.skip(f"network namespaces cannot be made here: {said}")
        inside = ["nsenter", "-t", holder.pid, "-U", "-m", "-n", "--preserve-credentials"]
        discovering = ["env", "-u", "SIXES_NO_DISCOVER", "-u", "SIXES_HOST"]
        yield lambda name=None: inside + ["ip", "netns", "exec", name, *discovering] * bool(name)


def test_a_game_is_found_and_joined_and_outlasts_a_minutes_cut(processes, on):
    host = processes.terminal(*on("machine1"), *SIXES, "host", "--clock", 0, "--pace", 3600)
    code = host.shows(r"sixes join 10.66.0.1 ([A-Z]{4})")[1]
    bo = processes.terminal(*on("machine2"), *SIXES, LOGNAME="bo")
    bo.shows(f"Join ana at {code} +10.66.0.1 · 4 free seats")
    listed = run(*on("machine2"), *SIXES, "find")
    assert listed.stdout == f"10.66.0.1:6606  ana  {code} (4 free seats)\n"
    bo.keys("\x1b[B" * 3 + "\r")
    host.shows("bo sits down")
    host.keys("\r")
    processes.watch(lambda: len(bo.hand()) == 8)
    hand = bo.hand()
    bo.keys("/bye\r")
    host.shows("bo: bye")

    # Off the bridge, both ends still think that their cable is in: nobody gets an error.
    run(*on(), "ip", "link", "set", "cable2", "nomaster", check=True)
    bo.shows("Reconnecting")
    host.shows("bo is away")  # after 30 s of silence, and 30 s more of waiting
    run(*on(), "ip", "link", "set", "cable2", "master", "bridge", check=True)
    host.shows("bo is back")
    processes.watch(lambda: "Reconnecting" not in bo.text)
    assert bo.hand() == hand


def test_with_no_network_nothing_hangs_or_fails(processes, on):
    home = processes.terminal(*on("alone"), *SIXES)
    host = processes.terminal(*on("alone"), *SIXES, "host")
    listed = run(*on("alone"), *SIXES, "find")
    assert listed.returncode == 1
    assert re.fullmatch("No games found nearby.* sixes join ADDRESS\n", listed.stderr)
    home.shows("No games found nearby. Ask the host for the address")
    host.shows("No network: only this machine can join.")
    for each in (home, host):
        each.keys("\x03")
        assert each.exit_status() == 0
