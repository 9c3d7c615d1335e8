"""What people cost who are not playing: a full lobby."""

import selectors
import socket
import time
from contextlib import ExitStack, closing

from tests.harness.memory import framed
from tools.benchmarks.gauges import cpu_seconds, latency
from tools.benchmarks.load import Load, beside

SECONDS = 10
WHO_EVERY = 10  # seconds, for each person


def presence(processes):
    """1,000 and 10,000 people in the lobby, beside ten tables in play"""
    for people in (1000, 10_000):
        server = processes.server(
            *("--ping-seconds", "600", "--dead-seconds", "900"), directory=f"server{people}"
        )
        pid = server.process.pid
        with ExitStack() as stack:
            before = cpu_seconds(pid)
            crowd = [stack.enter_context(_arrive(server.port, n)) for n in range(people)]
            yield f"{people} arrive: {(cpu_seconds(pid) - before) / people * 1e6:.0f} µs each"
            measured = stack.enter_context(closing(Load(server.port, period=0.05)))
            measured.seat(10)
            measured.start()
            loads = {
                "nothing": (framed("pong"), 1),
                f"each asks `who` every {WHO_EVERY} s": (framed("who"), people / WHO_EVERY),
                "100 chat lines a second": (framed("lobby_chat", text="x" * 40), 100),
            }
            for name, load in loads.items():
                with beside(_taking_turns(crowd, *load)):
                    measured.latencies, before = [], cpu_seconds(pid)
                    measured.run(SECONDS)
                    share = (cpu_seconds(pid) - before) / SECONDS
                yield f"{name}: {share:.0%} of a core; a move: {latency(measured.latencies)}"
            server.kill()


def _arrive(port, number):
    sock = socket.create_connection(("127.0.0.1", port))
    sock.sendall(framed("hello", protocol=1, name=f"guest {number}"))
    assert b"welcome" in sock.recv(4096)
    return sock


def _taking_turns(crowd, request, rate):
    def load(begin):
        selector = selectors.DefaultSelector()
        for sock in crowd:
            selector.register(sock, selectors.EVENT_READ)
        begin()
        sent, began = 0, time.perf_counter()
        while True:
            while sent < (time.perf_counter() - began) * rate:
                crowd[sent % len(crowd)].sendall(request)
                sent += 1
            for key, _ in selector.select(0.005):
                assert key.fileobj.recv(2**16), "the server hung up"

    return load
