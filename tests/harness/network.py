"""Machines on a bridge, as network namespaces. Nothing here reaches a real network."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.harness.processes import run

_BUILD = """
mount -t tmpfs tmpfs /run
ip link add bridge type bridge mcast_snooping 0
ip link set bridge up
echo built
read done
"""


class Network:
    def __init__(self, holder):
        self._inside = ["nsenter", "-t", holder.pid, "-U", "-m", "-n", "--preserve-credentials"]

    def on(self, machine=None):
        """The words that run a command there; with no name, on the bridge."""
        discovering = ["env", "-u", "SIXES_NO_DISCOVER", "-u", "SIXES_HOST"]
        return self._inside + ["ip", "netns", "exec", machine, *discovering] * bool(machine)

    def shell(self, script, machine=None):
        done = run(*self.on(machine), "sh", "-ec", script)
        assert done.returncode == 0, done.stderr

    def machine(self, name):
        self.shell(f"ip netns add {name}; ip -n {name} link set lo up")

    def plug(self, machine, *addresses, interface="eth0", bridge=True):
        """Gives it an interface with just these addresses, whose cable is MACHINE-INTERFACE."""
        cable, ip = f"{machine}-{interface}"[:15], f"ip -n {machine}"
        lines = [
            f"ip link add {cable} type veth peer name {interface} netns {machine}",
            f"ip link set {cable} {'master bridge' * bridge} up",
            f"{ip} link set {interface} addrgenmode none",
            *(
                f"{ip} address add {each} dev {interface}{' nodad' * (':' in each)}"
                for each in addresses
            ),
            f"{ip} link set {interface} up",
        ]
        self.shell("\n".join(lines))
        self.await_carrier(machine, interface, "UP")

    def await_carrier(self, machine, interface, state):
        """The kernel notes a change of carrier in its own time."""
        self.shell(f"until ip link show {interface} | grep -q 'state {state}'; do :; done", machine)


@contextmanager
def private_network():
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("network namespaces need unshare, nsenter and ip")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["unshare", "-rnm", "sh", "-ec", _BUILD], text=True, **pipes) as holder:
        if (said := holder.stdout.readline()) != "built\n":
            pytest.skip(f"network namespaces cannot be made here: {said}")
        yield Network(holder)
