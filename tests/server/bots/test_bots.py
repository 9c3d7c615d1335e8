from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import pytest

from sixes_protocol import blocking, ideas
from sixes_protocol.cards import deck_of, in_order
from sixes_protocol.rules import Rules
from sixes_server.bots import advice, network
from sixes_server.bots.levels import LEVELS, steady
from sixes_server.engine.game import Game
from tests.harness.pictures import position
from tools.benchmarks import coach
from tools.training import fair_play_outs


def choices(rounds, **house):
    """Games in which the seat in turn has a real choice."""
    rng, rules = Random(1), Rules(**house)
    for _ in range(rounds):
        game = Game(rules, 0)
        game.deal(rng.sample(deck_of(rules.deck), rules.deck))
        while game.face_up.in_play:
            if len(game.playable()) > 1:
                yield game
            game.move(rng.choice(game.playable() or [None]))


def test_the_blocking_rule():
    view = position("6D", ["7D KD 6H 4H 6S"]).view(0)
    # J and Q lead to our K; the 5 leads to our 4, and seven more lead nowhere; nine lead nowhere.
    assert [blocking.behind(view.rules, view.hand, card).score for card in view.playable] == [
        4,
        2 - 7,
        -9,
    ]
    assert steady(view, Random()) == "7D"


def test_steady_breaks_ties_at_random():
    view = position("6D", ["6H 6S"]).view(0)
    assert {steady(view, Random(seed)) for seed in range(20)} == {"6H", "6S"}


@pytest.mark.parametrize(
    "choose", [*LEVELS.values(), lambda view, rng: advice.hint(0, view)], ids=[*LEVELS, "hint"]
)
def test_rearranging_the_hidden_cards_never_changes_a_choice(choose):
    rng = Random(2)
    for game in choices(15):
        twin = deepcopy(game)
        others = [seat for seat in range(5) if seat != game.seat]
        hidden = [card for seat in others for card in game.hands[seat]]
        rng.shuffle(hidden)
        for seat in others:
            twin.hands[seat] = in_order(hidden.pop() for _ in game.hands[seat])
        assert choose(game.view(game.seat), Random(3)) == choose(twin.view(twin.seat), Random(3))


HOUSES = [
    {},
    {"players": 3, "deck": 52, "start": 5},
    {"players": 6, "deck": 48},
    {"players": 4, "deck": 52, "start": 7, "ante": 1, "penalty": 1},
]


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_under_any_rules_a_whole_round_is_judged_as_each_hint_was_given(house):
    hints = {}
    for game in choices(1, **house):
        hints[len(game.face_up.moves)] = advice.hint(0, game.view(game.seat)).worths
    judged = advice.judge(game.face_up, game.hands, range(len(game.face_up.moves)))
    assert [each.move for each in judged] == list(hints)
    for each in judged:
        assert each.worths == pytest.approx(hints[each.move], abs=0.011)
    assert min(min(worths.values()) for worths in hints.values()) < -0.25


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_every_mistake_misses_an_idea_and_holds_up_on_what_was_certain(house):
    _choices, mistakes = coach.play(Rules(rounds=6, chips=99, **house), 20, Random(1))
    assert len(mistakes) > 10
    assert all(each.idea(each.card) for each, _view in mistakes)
    gains = coach.advantages(mistakes, fair_play_outs.steady, 200, np.random.default_rng(1))
    assert np.mean(gains.mean(axis=1) >= -2 * gains.std(axis=1) / 200**0.5) > 0.97
    said = np.mean([each.loss for each, _view in mistakes])
    assert 0.8 * said < gains.mean() < 1.6 * said


def test_a_loss_with_no_idea_or_from_reading_the_others_choices_is_no_mistake():
    kinds = set()
    for game in choices(40):
        view = game.view(game.seat)
        hint = advice.hint(0, view)
        best = ideas.effect(view.rules, view.hand, hint.card)
        for card, worth in network.worths(view).items():
            has_idea = ideas.missed(best, ideas.effect(view.rules, view.hand, card)) is not None
            kinds.add((worth < -0.3, has_idea, hint.worths[card] <= -0.25))
    assert {(True, False, False), (True, True, False), (True, True, True)} <= kinds
    assert not any(is_mistake and not has_idea for _loses, has_idea, is_mistake in kinds)


def test_the_weights_are_under_500_kb():
    assert Path(network.__file__).with_name("expert.npz").stat().st_size < 500_000


def test_expert_keeps_a_card_that_blocks_only_others():
    worths = network.worths(position("6D 6S", ["7D JD KD 7S"]).view(0))
    assert worths["7D"] == 0 > worths["7S"]
