"""A club that has played for years: its standings, and putting its records right."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from sixes_server.results import ledger, standings
from sixes_server.store.database import connect, copy, transaction
from tests.harness.memory import Server, play
from tests.harness.processes import Processes, RealServer
from tools.benchmarks.gauges import latency, spread
from tools.benchmarks.load import Load, beside
from tools.benchmarks.server import copy_the_finished_game

FIRST_PLAYER = 10
RUNS = 7
_SHARE_OUT = f"""
    UPDATE ledger SET
        alias = {FIRST_PLAYER} + (game * 7919 % 10007 % (:players / 5)) * 5 + seat,
        ended_at = unixepoch() - rowid * 600;
    INSERT INTO players (id, name, seen_at)
        SELECT DISTINCT alias, 'Player ' || alias, 0 FROM ledger;
"""


def store_a_clubs_games(directory: Path, games: int = 100_000, players: int = 5000) -> None:
    """Give a server's directory finished games of five. The same five always play together."""
    memory = Server(seed=1)
    play(memory.table(rules={"rounds": 1}))
    memory.database.pragma("foreign_keys", False)
    copy_the_finished_game(memory.database, games)
    memory.database.execute(_SHARE_OUT, {"players": players})
    directory.mkdir()
    with closing(connect(str(directory / "sixes.db"))) as stored:
        copy(memory.database, stored)


def club(processes: Processes) -> Iterator[str]:
    """standings and merges with 20,000 games, and a move's wait while they go on without pause"""
    for players in (40, 5000):
        name = f"club of {players}"
        store_a_clubs_games(processes.folder / name, 20_000, players)
        yield from (f"{name}, {line}" for line in _queries(processes.folder / name))
    server = processes.server(directory=name)
    with closing(Load(server.port, period=0.05)) as load:
        load.seat(10)
        load.start()
        for what, work in {"nothing": _rest, "standings": _ask, "merges": _merge}.items():
            with beside(partial(work, server)):
                load.latencies = []
                load.run(5)
            yield f"a move beside {what}: {latency(load.latencies)}"


def _queries(directory: Path) -> Iterator[str]:
    with closing(connect(str(directory / "sixes.db"))) as database:
        now = time.time()
        for name, days in {"all time": None, "a year": 365, "a month": 30}.items():
            period = standings.period(days and int(now - days * 86400), None, now)
            yield f"standings, {name}: " + _timed(
                partial(standings.leaders, database, 0, period, None)
            )

        def merge(pairs: Iterator[tuple[int, int]]) -> None:
            player, other = (FIRST_PLAYER + each for each in next(pairs))
            with transaction(database):
                database.execute(ledger.MERGE, {"player": player, "other": other})

        apart = ((seat, seat + 5) for seat in range(4))
        together = ((first, first + 1) for first in range(20, 40, 5))
        for name, pairs in {"never": apart, "always": together}.items():
            yield f"merging two who {name} played together: {_timed(partial(merge, pairs), 4)}"


def _timed(work: Callable[[], object], runs: int = RUNS) -> str:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return spread(times, "ms")


def _rest(server: RealServer, ready: Callable[[], None]) -> None:
    ready()
    time.sleep(60)


def _ask(server: RealServer, ready: Callable[[], None]) -> None:
    guest = server.guest()
    ready()
    while True:
        guest.send("standings")
        guest.until("standings")


def _merge(server: RealServer, ready: Callable[[], None]) -> None:
    ready()
    for other in count(FIRST_PLAYER + 100, 10):
        assert "now part of" in server.admin("merge", str(other - 5), str(other)).stdout
