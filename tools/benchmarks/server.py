"""What a server costs under load. Each benchmark yields the lines that it reports."""

import gc
import threading
import time
from contextlib import closing

from sixes_protocol.rules import STANDARD
from sixes_server.arena import contest
from sixes_server.bots.levels import expert, steady
from sixes_server.store.database import connect
from sixes_server.store.database import copy as copy_database
from tests.harness.memory import Server, play
from tools.benchmarks.gauges import cpu_seconds, latency, resident_kib, spread
from tools.benchmarks.load import Load

RUNS = 5


def _measure(processes, tables, period, tls=False, seconds=8):
    """CPU a move in µs, KiB a seated connection, MB in all, and the load with its waits."""
    server = processes.server(directory=f"server{time.monotonic_ns()}")
    pid = server.process.pid
    with closing(Load(server.port, period, tls)) as load:
        empty = resident_kib(pid)
        load.seat(tables)
        seated = resident_kib(pid)
        load.start()
        gc.disable()  # The load's own pauses would count as the server's.
        load.run(3)
        load.latencies, load.longest_pause, before = [], 0, cpu_seconds(pid)
        load.run(seconds)
        gc.enable()
        cost = (cpu_seconds(pid) - before) / len(load.latencies) * 1e6
        size = resident_kib(pid) * 1024 / 1e6
        server.kill()
    return cost, (seated - empty) / tables / 5, size, load


def moves(processes):
    """200 tables, plain and with TLS, at full speed and at five moves a second each"""
    cases = [(period, tls) for period in (0, 0.2) for tls in (False, True)]
    runs = [[_measure(processes, 200, *case) for case in cases] for _ in range(RUNS)]
    for (period, tls), results in zip(cases, zip(*runs, strict=True), strict=True):
        costs, sizes, *_ = zip(*results, strict=True)
        kind = f"{'TLS' if tls else 'plain'}, {'paced' if period else 'full speed'}"
        yield f"{kind}: {spread(costs, 'µs a move')}, {spread(sizes, 'KiB a connection', 1)}"


def campus(processes):
    """10,000 players at 2,000 tables, a move a second at each; five runs of 45 s"""
    for _ in range(RUNS):
        cost, _, size, load = _measure(processes, 2000, 1, seconds=45)
        pause = f"longest pause {1000 * load.longest_pause:.1f} ms"
        yield f"{cost:.0f} µs a move, {size:.0f} MB, {pause}; {latency(load.latencies)}"


def churn(processes):
    """a million moves, with five new players for every game"""
    server, over, sizes = processes.server(), [], []
    with closing(Load(server.port)) as load:
        load.seat(100, rules={"chips": 10})
        load.on_game_over = over.append
        load.start()
        while len(sizes) < 10:
            load.run(until=lambda: over)
            over.pop().leave()
            load.seat(1, rules={"chips": 10})[0].start()
            load.tables.clear()
            if len(load.latencies) >= 100_000:
                del load.latencies[:100_000]
                sizes.append(f"{resident_kib(server.process.pid) * 1024 / 1e6:.1f}")
    yield f"MB after each 100,000 moves: {', '.join(sizes)}; {next(load.numbers)} players in all"


def restart(processes):
    """a restart with 2,000 live tables and 100,000 finished games"""
    path = processes.folder / "server" / "sixes.db"
    path.parent.mkdir()
    memory = Server(seed=1)
    play(memory.table())
    copy_the_finished_game(memory.database, 100_000)
    memory.crash()
    for number in range(2000):
        guests = [memory.guest(f"p{number} {seat}") for seat in range(5)]
        guests[0].send("create", pace=0)
        for guest in guests[1:]:
            guest.send("join", table=guests[0].view.code)
        guests[0].send("start")
        play(guests, until=lambda view: len(view.game.moves) == 20)
        for guest in guests:
            guest.drop()  # or each step would look at every connection
    with closing(connect(str(path))) as stored:
        copy_database(memory.database, stored)
    server, times = processes.server(), []
    for _ in range(RUNS):
        server.kill()
        began = time.perf_counter()
        assert server.start().guest(token=guests[0].token).until("table")["hand"]
        times.append(time.perf_counter() - began)
    yield f"{spread(times, 's', 2)} to a player's hand; {path.stat().st_size / 1e6:.0f} MB stored"


def copy_the_finished_game(database, games):
    (step,) = database.execute("SELECT max(id) FROM rounds").fetchone()
    shifted = {"games": ["id"], "rounds": ["id", "game"], "ledger": ["game"]}
    for table, ids in shifted.items():
        names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(f"{name} + n * {step}" if name in ids else name for name in names)
        database.execute(
            "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
            f" INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN {table}",
            (games - 1,),
        )


def thinking(processes):
    """`expert`'s time for a real choice, over 200 games"""
    times = []

    def timed(view, rng):
        began = time.perf_counter()
        card = expert(view, rng)
        if len(view.playable) > 1:
            times.append(time.perf_counter() - began)
        return card

    for number in range(200):
        contest.play([timed, *[steady] * 4], number, seed=1, rules=STANDARD)
    yield latency(times[1:], digits=2)  # The first one loads the weights.


def experts(processes):
    """a person's move, while 20 tables of experts play and ten rounds a second are reviewed"""
    server = processes.server()
    reader = server.guest()
    reader.open_table(rules={"rounds": 1})
    reader.send("start")
    game = reader.until("table")["game"]
    reader.play_until("game_over")
    done = threading.Event()

    def review():
        while not done.wait(0.1):
            reader.send("review", game=game, round=1)
            reader.until("review")

    reviewer = threading.Thread(target=review)
    reviewer.start()
    for pace in (0.2, 0):
        with closing(Load(server.port)) as load:
            load.seat(20, people=1, bots="expert", pace=pace)
            load.start()
            load.run(30 if pace else 10)
        yield f"experts that take {pace} s a move: {latency(load.latencies)}"
    done.set()
    reviewer.join()
