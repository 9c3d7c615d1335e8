"""Tournaments: how good a draw is, and how long one holds up the server."""

import time
from itertools import combinations
from random import Random
from statistics import mean

from sixes_server.tournaments.draw import draw
from tools.benchmarks.gauges import spread

SEEDS = 20
EVENINGS = [(6, 3), (10, 3), (15, 3), (20, 5), (25, 6), (50, 5), (200, 3), (200, 20)]


def draws(processes):
    """how many others each person meets at tables of five, over 20 seeds"""
    for people, games in EVENINGS:
        times = []
        ours = [_meet(people, games, Random(seed), times) for seed in range(SEEDS)]
        shuffled = [_meet(people, games, Random(seed), [], blind=True) for seed in range(SEEDS)]
        most = min(people - 1, games * _meet(people, 1, Random(), []))
        yield (
            f"{people} people, {games} games: {mean(ours):.1f}, by lot {mean(shuffled):.1f},"
            f" at most {most:.1f}; the slowest game's draw {spread(_slowest(times, games), 'ms')}"
        )


def _slowest(times, games):
    return [1000 * max(times[first : first + games]) for first in range(0, len(times), games)]


def _meet(people, games, rng, times, blind=False):
    histories, met = [[] for _ in range(people)], set()
    for game in range(games):
        began = time.process_time()
        tables = draw([[]] * people if blind else histories, 5, rng)
        times.append(time.process_time() - began)
        for number, table in enumerate(tables):
            met.update(combinations(sorted(table), 2))
            for person in table:
                histories[person].append((game, number))
    return 2 * len(met) / people


def tournament(processes):
    """200 people, on real sockets: from `next_game` until the last has a hand"""
    server, times = processes.server("--ping-seconds", "600", "--dead-seconds", "900"), []
    organiser = server.guest()
    organiser.send("create_tournament", games=5, rules={"rounds": 1}, pace=0)
    code = organiser.until("tournament")["code"]
    entrants = [server.guest(f"p{number}") for number in range(200)]
    for each in entrants:
        each.send("enter", tournament=code)
        each.until("tournament")
    for game in range(1, 6):
        began = time.perf_counter()
        organiser.send("next_game")
        while organiser.until("tournament")["game"] < game:
            pass
        for each in entrants:
            each.until("dealt")
        times.append(1000 * (time.perf_counter() - began))
        for each in entrants:
            each.send("away", away=True)
        while organiser.until("tournament")["phase"] == "playing":
            pass
        for each in entrants:
            while each.until("tournament")["phase"] == "playing":
                pass
    yield spread(times, "ms")
