from copy import deepcopy
from random import Random

import numpy as np
import pytest

from sixes_protocol.cards import deck_of, in_order
from sixes_protocol.rules import Rules
from sixes_server.bots import advice, network
from sixes_server.bots.levels import LEVELS, blocking_score, expert, steady
from sixes_server.engine.game import Game
from tests.harness.pictures import position
from training.rounds import BITS, Rounds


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
    assert [blocking_score(view, card) for card in view.playable] == [4, 2 - 7, -9]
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


@pytest.mark.parametrize(
    "house", [{"players": 4}, {"deck": 52}, {"start": 5}, {"ante": 1}, {"penalty": 1}], ids=str
)
def test_expert_plays_as_steady_under_rules_it_did_not_learn(house):
    for game in choices(3, **house):
        view = game.view(game.seat)
        assert expert(view, Random(1)) == steady(view, Random(1))


def test_expert_keeps_a_card_that_blocks_only_others():
    worths = network.worths(position("6D 6S", ["7D JD KD 7S"]).view(0))
    assert worths["7D"] == 0 > worths["7S"]


def test_training_sees_what_a_seat_sees_and_plays_as_steady_does():
    rounds = Rounds.dealt(30, np.random.default_rng(1))
    card_of = dict(zip(map(int, BITS), deck_of(40), strict=True))
    games = [Game(Rules(), dealer=4) for _ in range(30)]
    for number, game in enumerate(games):
        hands = [
            [card for bit, card in card_of.items() if int(hand) & bit]
            for hand in rounds.hands[:, number]
        ]
        game.deal([card for five in zip(*hands, strict=True) for card in five])
    for seat in list(range(5)) * 12:
        picks = rounds.steady(seat)
        for number, game in enumerate(games):
            if game.face_up.in_play and game.seat == seat:
                assert network.observe(game.view(0))[0] == list(rounds.planes[:, number])
                view, card = game.view(seat), card_of.get(int(picks[number]))
                assert game.refusal_of(card) is None
                assert all(
                    blocking_score(view, each) <= blocking_score(view, card)
                    for each in view.playable
                )
                game.move(card)
        rounds.move(seat, picks)
    assert list(rounds.gain) == [game.face_up.chips[0] - 10 for game in games]
