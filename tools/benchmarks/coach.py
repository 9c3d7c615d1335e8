"""Whether the coach's mistakes are real, by play-outs that owe nothing to its own estimates."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card, deck_of
from sixes_protocol.rules import STANDARD, Rules
from sixes_server.bots import advice
from sixes_server.bots.levels import easy, steady
from sixes_server.bots.network import Floats
from sixes_server.engine.game import Game
from tools.training import fair_play_outs
from tools.training.fair_play_outs import chips_from

GAMES = 1000
SEED = 2027  # The ideas were chosen on other seeds.
HOUSES = {"Sixes": STANDARD, "Sevens": Rules(deck=52, start=7)}
# Each choice, and then each mistake, is played out on so many deals against each kind of rival.
EVERY_CHOICE = {fair_play_outs.steady: 128, fair_play_outs.careless: 128, fair_play_outs.easy: 128}
EVERY_MISTAKE = {**dict.fromkeys(EVERY_CHOICE, 1024), fair_play_outs.expert: 256}


class Choice(NamedTuple):
    view: BotView
    card: Card
    advised: Card | None  # It is set in a mistake, and in each of its repeats.


def coach(processes: object) -> Iterator[str]:
    """the mistakes of one who makes half their choices at random, in 1,000 games of each kind"""
    for name, rules in HOUSES.items():
        choices, mistakes = play(rules, GAMES, Random(SEED))
        rng = np.random.default_rng(SEED)
        ideas = Counter(each.idea(each.card) for each, _view in mistakes)
        repeats = sum(len(each.repeats) for each, _view in mistakes)
        yield f"{name}: {len(choices)} choices, {len(mistakes)} mistakes, {repeats} repeats"
        yield f"{name}: ideas missed: {dict(ideas.most_common())}"
        yield from (f"{name}: {line}" for line in _coverage(choices, rng))
        yield from (f"{name}: {line}" for line in _truth(mistakes, rng))


def play(
    rules: Rules, games: int, rng: Random
) -> tuple[list[Choice], list[tuple[advice.Judged, BotView]]]:
    """Return seat 0's choices and mistakes, with `steady` in the other seats."""
    choices = []
    mistakes = []
    for _ in range(games):
        game = Game(rules, dealer=rng.randrange(rules.players))
        while not game.face_up.over:
            game.deal(rng.sample(deck_of(rules.deck), rules.deck))
            views = {}
            while game.in_play:
                view = game.view(game.seat)
                if game.seat == 0:
                    views[len(view.moves)] = view
                bot = easy if game.seat == 0 and rng.random() < 0.5 else steady
                game.move(bot(view, rng) if view.playable else None)
            for each in advice.judge(game.face_up, game.hands, views):
                advised = each.best if each.is_mistake or each.is_repeat else None
                choices.append(Choice(views[each.move], each.card, advised))
                if each.is_mistake:
                    mistakes.append((each, views[each.move]))
    return choices, mistakes


def _coverage(choices: list[Choice], rng: np.random.Generator) -> Iterator[str]:
    views = [each.view for each in choices]
    by_rival = [chips_from(views, rival, deals, rng) for rival, deals in EVERY_CHOICE.items()]
    lost = at_most = explained = 0.0
    for choice, *found in zip(choices, *by_rival, strict=True):
        chips = np.concatenate(found, axis=1)
        gains = chips - chips[choice.view.playable.index(choice.card)]
        # The best card is picked on half of the deals and valued on the rest, or luck would count.
        even = gains[:, 0::2].mean(axis=1)
        odd = gains[:, 1::2].mean(axis=1)
        lost += (even[odd.argmax()] + odd[even.argmax()]) / 2
        at_most += gains.mean(axis=1).max()
        if choice.advised:
            explained += gains[choice.view.playable.index(choice.advised)].mean()
    yield f"chips lost by choice: {lost:.0f}; the advice wins back {explained / lost:.1%}"
    yield f"with sampling luck counted as loss: {at_most:.0f}; {explained / at_most:.1%}"


def advantages(
    mistakes: list[tuple[advice.Judged, BotView]],
    rival: fair_play_outs.Rival,
    deals: int,
    rng: np.random.Generator,
) -> Floats:
    """Return the (mistake, deal) chips by which the advised card beats the one that was played."""
    pairs = [replace(view, playable=[each.best, each.card]) for each, view in mistakes]
    return np.array([advised - played for advised, played in chips_from(pairs, rival, deals, rng)])


def _truth(
    mistakes: list[tuple[advice.Judged, BotView]], rng: np.random.Generator
) -> Iterator[str]:
    yield f"said to cost {np.mean([-each.worths[each.card] for each, _view in mistakes]):.2f}"
    means = []
    errors = []
    for rival, deals in EVERY_MISTAKE.items():
        gains = advantages(mistakes, rival, deals, rng)
        means.append(gains.mean(axis=1))
        errors.append(gains.std(axis=1) / deals**0.5)
        yield f"against {rival.__name__}: {_verdicts(means[-1], errors[-1])}"
    error = np.linalg.norm(errors, axis=0) / len(errors)
    yield f"against all four: {_verdicts(np.mean(means, axis=0), error)}"


def _verdicts(gain: Floats, error: Floats) -> str:
    return (
        f"costs {gain.mean():.2f}, clearly better {np.mean(gain > 2 * error):.1%},"
        f" level or ahead {np.mean(gain >= 0):.1%},"
        f" not clearly worse {np.mean(gain >= -2 * error):.1%}"
    )
