"""Real processes: servers, clients in pseudo-terminals, and raw clients on real sockets."""

import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import msgpack
import pexpect
import psutil
import pyte
import pytest

from tests.harness.memory import framed

PATIENCE = 60  # seconds before a test gives up on an event; none is expected to take that long
SIXES = [sys.executable, "-m", "sixes_client"]
SIXES_SERVER = [sys.executable, "-m", "sixes_server"]
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # On Windows, SIGTERM kills.
_MODES = {
    "other screen": 1049,
    "mouse": 1000,
    "drags": 1003,
    "pastes": 2004,
    "cursor": 25,
    "wrap": 7,
}
AS_FOUND = {"cursor", "wrap"}


def run(*command, **options):
    options = {"encoding": "utf-8", "errors": "replace", **options}
    return subprocess.run(list(map(str, command)), capture_output=True, timeout=PATIENCE, **options)


def children_of(pid):
    return [child.pid for child in psutil.Process(pid).children() if child.name() != "conhost.exe"]


def ends(pid):
    """Waits for a process that is not our child to end. Nobody may be there to reap it."""
    deadline = time.monotonic() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            with suppress(psutil.TimeoutExpired):
                process.wait(0.02)
                break
    return True


class Processes(ExitStack):
    """Ends what it started."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.terminals = folder, []

    def server(self, *flags, ssh=False, directory="server", before=(), **options):
        flags = ["--port", "0", *(["--ssh-port", "0"] if ssh else ["--no-ssh"]), *flags]
        server = RealServer(self.folder / directory, flags, before, options)
        self.enter_context(server.reserved_ports)
        self.callback(server.kill)
        return server.start()

    def terminal(self, *command, size=(80, 24), **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals of the kind that pexpect drives.")
        terminal = Terminal(self, list(map(str, command)), size, environment)
        self.terminals.append(terminal)
        self.callback(terminal.close)
        return terminal

    def sixes(self, *words, **options):
        return self.terminal(*SIXES, *words, **options)

    def watch(self, done, patience=PATIENCE):
        """Read every terminal until `done()`, and return that."""
        deadline = time.monotonic() + patience
        while not (result := done()):
            live = {each.child.child_fd: each for each in self.terminals if not each.ended}
            left = deadline - time.monotonic()
            assert live and left > 0, "\n=====\n".join(each.text for each in self.terminals)
            for ready in select.select(live, [], [], left)[0]:
                live[ready].read()
        return result

    def play(self, terminals, until, prompt="Enter (play|pass|go on)"):
        """Press Enter wherever it is someone's turn."""

        def step():
            for each in terminals:
                # Once for each drawing, and not on a drawing that is half done.
                if each.fresh and re.search(prompt, each.text) and not until():
                    each.fresh = False
                    each.keys("\r")
            return until()

        return self.watch(step)


class RealServer:
    def __init__(self, directory, flags, before, options):
        self.directory, self._flags, self._before, self._options = directory, flags, before, options
        self.log_file = directory.with_suffix(".log")
        self.port = self.ssh_port = self.web_port = None
        self.reserved_ports = ExitStack()

    def start(self):
        ready = self.directory.with_suffix(".ready")
        command = [
            *self._before,
            *SIXES_SERVER,
            "--data-dir",
            self.directory,
            "--ready-file",
            ready,
            *self._flags,
        ]
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **self._options,
            )
        self.invitation = self.process.stdout.readline()
        assert self.invitation, self.log
        self.reserved_ports.close()
        ports = json.loads(ready.read_text())
        self.port, self.ssh_port, self.web_port = (ports[f"{n}port"] for n in ("", "ssh_", "web_"))
        self.address = f"127.0.0.1:{self.port}"
        self._flags += ["--port", self.port, "--ssh-port", self.ssh_port or 0]
        self._flags += ["--web-port", self.web_port] if self.web_port else []
        return self

    @property
    def log(self):
        return self.log_file.read_text("utf-8", "replace")

    def kill(self, how=KILL):
        if self.process.poll() is not None:
            return self.process.returncode
        gateway = children_of(self.process.pid)
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        assert all(map(ends, gateway))
        if sys.platform == "linux":
            self._reserve_ports()
        return self.process.returncode

    def _reserve_ports(self):
        """Keep the ports for a restart, or Linux may give one to another test's server.

        A socket that is bound and does not listen refuses callers, and lets the server bind again.
        """
        for port in filter(None, (self.port, self.ssh_port, self.web_port)):
            holder = self.reserved_ports.enter_context(socket.socket())
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with suppress(OSError):  # The server may have been in another network namespace.
                holder.bind(("127.0.0.1", port))

    def admin(self, *words):
        return run(*SIXES_SERVER, "admin", *words, "--data-dir", self.directory)

    def guest(self, name="Ana", **hello):
        guest = RealGuest(self.port)
        guest.send("hello", protocol=1, name=name, **hello)
        guest.welcome = guest.until("welcome", "error")
        return guest


class RealGuest:
    def __init__(self, port, host="127.0.0.1"):
        self.socket = socket.create_connection((host, port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.stream = self.socket.makefile("rb")

    def send(self, kind, /, **fields):
        self.socket.sendall(framed(kind, **fields))

    def read(self):
        """None once the server has hung up."""
        with suppress(ConnectionError):
            length = int.from_bytes(self.stream.read(4))
            if length and len(body := self.stream.read(length)) == length:
                return msgpack.unpackb(body)
        return None

    def until(self, *kinds):
        while (message := self.read())["type"] not in kinds:
            assert message["type"] != "error", message
        return message

    def play_until(self, kind):
        while (message := self.read())["type"] != kind:
            if playable := message.get("playable"):
                self.send("play", turn=message["turn"], card=playable[0])
            elif playable == []:
                self.send("pass", turn=message["turn"])
        return message

    def open_table(self, **options):
        self.send("create", **{"pace": 0, "turn_seconds": 0, **options})
        return self.until("table")["code"]

    def close(self):
        self.stream.close()
        self.socket.close()


class Terminal:
    def __init__(self, processes, command, size, environment):
        self._processes, self.raw, self.ended, self.fresh = processes, b"", False, False
        self.screen = pyte.Screen(*size)
        self._stream, self._rows = pyte.ByteStream(self.screen), {}
        self.child = pexpect.spawn(
            command[0],
            command[1:],
            dimensions=size[::-1],
            env={**os.environ, **environment},
            cwd=processes.folder,
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        for y in self.screen.dirty:
            row = self.screen.buffer[y]
            self._rows[y] = "".join([row[x].data for x in range(self.screen.columns)])
        self.screen.dirty.clear()
        return "\n".join([self._rows[y] for y in range(self.screen.lines)])

    def read(self):
        try:
            received = self.child.read_nonblocking(65536, 0)
        except pexpect.EOF:
            self.ended = True
        else:
            self.raw += received
            self._stream.feed(received)
            self.fresh = True

    def shows(self, pattern, patience=PATIENCE):
        return self._processes.watch(lambda: re.search(pattern, self.text), patience)

    def keys(self, text):
        self.child.send(text)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def modes(self):
        """Those that are on now. Each must have been set one way or the other."""
        last = {
            name: re.findall(rb"\x1b\[\?%d([hl])" % n, self.raw)[-1] for name, n in _MODES.items()
        }
        return {name for name, switch in last.items() if switch == b"h"}

    def hand(self):
        """The cards in hand, at 80×24."""
        return sorted(re.findall(r"(\w)([♦♥♠♣])", "\n".join(self.text.split("\n")[18:20])))

    def exit_status(self):
        self._processes.watch(lambda: self.ended)
        return self.child.wait()

    def close(self):
        self.ended = True
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.ptyproc.delayafterclose = 0
        self.child.close()
