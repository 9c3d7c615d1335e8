"""How well one daily challenge tells a careful player from a careless one."""

import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from random import Random
from statistics import mean, median

from sixes_protocol.bot_view import BotView
from sixes_server.bots import advice
from sixes_server.bots.accuracy import Accuracy
from sixes_server.bots.levels import easy, steady
from sixes_server.daily import deals
from sixes_server.engine.game import Game

DAYS, PAIRS_A_DAY = 200, 10
Try = tuple[Accuracy, int]  # The choices, and the chips at the end.
MEASURES: dict[str, Callable[[Try], float]] = {
    "mean loss": lambda it: -it[0].loss / max(1, it[0].choices),
    "good choices": lambda it: it[0].good / max(1, it[0].choices),
    "chips": lambda it: it[1],
}


def daily(processes: object) -> Iterator[str]:
    """`steady` beside a player who makes half their choices at random, on 200 days' challenges"""
    rng = Random(1)
    slices: list[float] = []
    picked = [_pick(date(2027, 1, 1) + timedelta(days), slices) for days in range(DAYS)]
    yield f"picking a day's deals: {1000 * sum(slices) / DAYS:.0f} ms"
    yield f"one slice of that: median {1000 * median(slices):.1f} ms"
    at_random = [[rng.randbytes(32).hex() for _ in range(deals.ROUNDS)] for _ in range(DAYS)]
    for name, days in {"picked deals": picked, "any deals": at_random}.items():
        pairs = [
            (_try(secrets, 0, rng), _try(secrets, 0.5, rng))
            for secrets in days
            for _ in range(PAIRS_A_DAY)
        ]
        yield f"{name}: {mean(careful[0].choices for careful, _ in pairs):.1f} choices"
        for what, measure in MEASURES.items():
            ahead = mean(measure(careful) > measure(careless) for careful, careless in pairs)
            level = mean(measure(careful) == measure(careless) for careful, careless in pairs)
            yield f"{name}, by {what}: the careful one is ahead {ahead:.1%}, level {level:.1%}"


def _pick(day: date, slices: list[float]) -> list[str]:
    work = deals.pick(day)
    while True:
        began = time.perf_counter()
        try:
            next(work)
        except StopIteration as finished:
            return list(finished.value)
        slices.append(time.perf_counter() - began)


def _try(secrets: list[str], at_random: float, rng: Random) -> Try:
    def choose(view: BotView) -> str:
        return (easy if rng.random() < at_random else steady)(view, rng)

    game = Game(deals.RULES, dealer=0)
    grades = []
    for secret in secrets:
        deals.play_round(game, secret, choose)
        own = {number for number, move in enumerate(game.face_up.moves) if move.seat == 0}
        grades += [each.grade() for each in advice.judge(game.face_up, game.hands, own)]
    return sum(grades, Accuracy()), game.face_up.chips[0]
