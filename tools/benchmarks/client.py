"""What a player waits for, and what an idle evening costs."""

import asyncio
import random
import subprocess
import sys
import time
import warnings
from statistics import median

from sixes_server.settings import Settings
from tests.harness.processes import children_of
from tools.benchmarks.gauges import cpu_seconds, latency, resident_kib, spread


def start(processes):
    """`sixes` to its first screen, and `sixes solo` and `sixes daily` to the first deal"""

    def until(sign, *words, home):
        began = time.perf_counter()
        client = processes.sixes(*words, XDG_DATA_HOME=str(processes.folder / home))
        while sign not in client.raw:
            client.raw += client.child.read_nonblocking(65536, 30)
        took = time.perf_counter() - began
        client.close()
        return took

    def yardstick():
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
        return time.perf_counter() - began

    times = {
        "import prompt_toolkit": [],
        "sixes": [],
        "sixes solo, first ever run": [],
        "sixes daily, first ever run": [],
    }
    for number in range(11):
        runs = [yardstick(), until(b"Settings", home="a")]
        runs.append(until(b"pot", "solo", home=f"solo{number}"))
        time.sleep(0.5)  # Its server has to stop first.
        runs.append(until(b"pot", "daily", home=f"daily{number}"))
        for kept, took in zip(times.values(), runs, strict=True):
            kept.append(1000 * took)
        time.sleep(0.5)  # Its server has to stop too.
    for name, taken in times.items():
        ratio = median(taken) / median(times["import prompt_toolkit"])
        yield f"{name}: {spread(taken, 'ms')}, {ratio:.2f}×"


def idle(processes):
    """a server, its gateway, a client in the lobby and one at home, with nobody playing"""
    server = processes.server(ssh=True)
    lobby, home = processes.sixes("join", server.address), processes.sixes()
    lobby.shows("No table is open")
    home.shows("Settings")
    pids = {
        "server": server.process.pid,
        "SSH gateway": children_of(server.process.pid)[0],
        "client in the lobby": lobby.child.pid,
        "client at home": home.child.pid,
    }
    time.sleep(2)
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    time.sleep(30)
    for name, pid in pids.items():
        share = (cpu_seconds(pid) - before[name]) / 30
        yield f"{name}: {share:.2%} of a core, {resident_kib(pid) * 1024 / 1e6:.0f} MB"


def ssh(processes):
    """100 SSH users at 20 tables, each of whom types every 1.5 to 4.5 s"""
    yield from _users(processes, 100)


def full_gateway(processes):
    """the same with as many remote users as the gateway takes by default"""
    yield from _users(processes, Settings().ssh_visitors)


def _users(processes, count):
    server = processes.server(ssh=True)
    (gateway,) = children_of(server.process.pid)
    empty, rng = resident_kib(gateway), random.Random(1)
    with warnings.catch_warnings(action="ignore"):
        import asyncssh

    async def scene():
        users = []
        for _ in range(count // 5):
            opener = server.guest("Opener")
            code = opener.open_table(rules={"chips": 100}, pace=0.8, turn_seconds=60)
            for seat in range(5):
                users.append(await Typist().arrive(asyncssh, server.ssh_port, code))
                if seat == 0:
                    opener.send("leave")
                    opener.until("left")
            users[-5].channel.write(b"\r")
        typing = [asyncio.create_task(each.type(rng)) for each in users]
        await asyncio.sleep(10)
        for each in users:
            each.waits.clear()
        before = cpu_seconds(gateway)
        await asyncio.sleep(45)
        assert not any(task.done() for task in typing)
        busy, size = (cpu_seconds(gateway) - before) / 45, (resident_kib(gateway) - empty) / count
        return busy, size, [wait for each in users for wait in each.waits]

    busy, size, waits = asyncio.run(scene())
    moves = server.admin("status").stdout.partition("moves")[2].split()[0]
    yield f"{size * 1024 / 1e6:.2f} MB a remote user, gateway {busy:.0%} busy, {moves} moves played"
    yield f"key press to redraw: {latency(waits)}"


class Typist:
    """Times a letter in the chat box, which no other redraw can be mistaken for; then plays."""

    async def arrive(self, asyncssh, port, code):
        typist, self.waits = self, []
        self._sign, self._seen = b"chat", asyncio.Event()

        class Session(asyncssh.SSHClientSession):
            def data_received(self, data, datatype):
                if typist._sign in data:
                    typist._seen.set()

        nothing = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
        self._connection = await asyncssh.connect(
            "127.0.0.1", port, username="ana", password="", **nothing
        )
        self.channel, _ = await self._connection.create_session(
            Session, code, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        await self._seen.wait()
        return self

    async def type(self, rng):
        self._sign = "§".encode()
        await asyncio.sleep(rng.uniform(0, 3))
        while True:
            self._seen.clear()
            began = time.perf_counter()
            self.channel.write(b"/" + self._sign)
            await self._seen.wait()
            self.waits.append(time.perf_counter() - began)
            self.channel.write(b"\x7f\r\r")
            await asyncio.sleep(rng.uniform(1.5, 4.5))
