"""When a game can tell who played best: the measurements behind `sixes_server.bots.accuracy`."""

import time
from collections import Counter
from random import Random
from statistics import mean, median

from sixes_protocol.cards import deck_of
from sixes_protocol.rules import STANDARD
from sixes_server.bots import accuracy, advice
from sixes_server.bots.levels import easy, steady
from sixes_server.engine.game import Game
from tools.benchmarks.gauges import latency

GAMES = 2000
# How often each chooses at random, and otherwise as `steady` does.
CAREFUL, CARELESS, RANDOM = 0, 0.25, 1
COMPANIES = {
    "two careful": [CAREFUL] * 2,
    "two careless": [CARELESS] * 2,
    "two random": [RANDOM] * 2,
    "five careless": [CARELESS] * 5,
    "careful, careless": [CAREFUL, CARELESS],
    "careful, random": [CAREFUL, RANDOM],
    "careful, four careless": [CAREFUL, *[CARELESS] * 4],
}


def judging(processes):
    """who is named best, over 2,000 standard games for each company; `steady` fills the table"""
    rng, times = Random(1), []
    played = {
        name: [_game(company, rng, times) for _ in range(GAMES)]
        for name, company in COMPANIES.items()
    }
    yield f"judging one round: {latency(times[1:], digits=2)}"
    pairs = played["careful, careless"]
    yield f"choices a game: median {median(len(each) for game in pairs for each in game)}"
    for count in (3, 5, 8, 10, 15, 20, 30):
        firsts = [[each[:count] for each in game] for game in pairs if min(map(len, game)) >= count]
        right = mean(_loss(careful) < _loss(careless) for careful, careless in firsts)
        yield f"the first {count} choices pick the careful one in {right:.0%} of {len(firsts)}"
    for name, games in played.items():
        for errors in (0, 1, accuracy.STANDARD_ERRORS, 2):
            verdicts = Counter(_verdict(game, errors) for game in games)
            shares = (f"{what} {count / GAMES:.1%}" for what, count in sorted(verdicts.items()))
            yield f"{name}, at {errors} standard errors: {', '.join(shares)}"


def _loss(grades):
    return sum(grade.loss for grade in grades)


def _verdict(game, errors):
    people = [sum(losses, accuracy.Accuracy()) for losses in game]
    best = accuracy.best_of(dict(enumerate(people)), errors)
    return best if isinstance(best, str) else "another" if best else "the first"


def _game(company, rng, times):
    """Each person's grades, in order."""
    game, losses = Game(STANDARD, dealer=rng.randrange(5)), [[] for _ in company]
    while not game.face_up.over:
        game.deal(rng.sample(deck_of(40), 40))
        while game.in_play:
            slips = game.seat < len(company) and rng.random() < company[game.seat]
            bot = easy if slips else steady
            game.move(bot(game.view(game.seat), rng) if game.playable() else None)
        moves = game.face_up.moves
        wanted = {number for number, move in enumerate(moves) if move.seat < len(company)}
        began = time.perf_counter()
        found = advice.judge(game.face_up, game.hands, wanted)
        if len(company) == 5:
            times.append(time.perf_counter() - began)
        for each in found:
            losses[each.seat].append(each.grade())
    return losses
