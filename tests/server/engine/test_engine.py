from math import sqrt
from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sixes_protocol.cards import deck_of
from sixes_protocol.rules import Rules
from sixes_server.engine.game import Game, Outcome
from tests.harness.strategies import HOUSE_RULES


def random_play(rules, rng):
    """The game after each deal and each move."""
    game = Game(rules, dealer=0)
    while not game.face_up.over:
        game.deal(rng.sample(deck_of(rules.deck), rules.deck))
        yield game
        while game.face_up.in_play:
            card = rng.choice(game.playable() or [None])
            assert isinstance(game.move(card), Outcome)
            yield game


@settings(max_examples=200)
@given(HOUSE_RULES, st.randoms(use_true_random=True))
def test_chips_and_cards_are_neither_made_nor_lost(rules, rng):
    for _, game in zip(range(600), random_play(rules, rng), strict=False):
        face_up = game.face_up
        assert sum(face_up.chips) + face_up.pot == rules.chips * rules.players
        assert min(face_up.chips) >= 0
        assert game.in_play == face_up.in_play
        held = [card for hand in game.hands for card in hand]
        assert sorted([*held, *face_up.columns.down]) == sorted(deck_of(rules.deck))
        assert face_up.cards == [len(hand) for hand in game.hands]


def test_a_bots_view_is_of_its_own_seat():
    game = next(random_play(Rules(), Random(1)))
    for seat, hand in enumerate(game.hands):
        assert (game.view(seat).seat, list(game.view(seat).hand)) == (seat, hand)


def agrees(samples, figure, last_digit):
    """Within sampling error, allowing for how the figure was rounded and sampled."""
    error = np.std(samples, ddof=1) * sqrt(1 / len(samples) + 1 / 50_000)
    return abs(np.mean(samples) - figure) < 3 * error + last_digit / 2


def test_random_play_gives_the_known_figures():
    """From an independent simulation of 50,000 games; docs/reference/rules.md lists them."""
    rng, seen = (
        Random(4),
        {name: [] for name in ("rounds", "turns", "passes", "from opener", "shared", "free")},
    )
    for _ in range(4000):
        free = False
        for game in random_play(Rules(), rng):
            if (winner := game.face_up.round_winner) is not None:
                moves = game.face_up.moves
                seen["turns"].append(len(moves))
                seen["passes"].append(sum(not move.card for move in moves) / 38.2)
                seen["from opener"].append((winner - moves[0].seat) % 5)
                free |= any(not move.card and not move.paid for move in moves)
        seen["rounds"].append(game.face_up.round)
        seen["shared"].append(len(game.face_up.leaders) > 1)
        seen["free"].append(free)
    assert agrees(seen["rounds"], 9.8, 0.1)
    assert agrees(seen["turns"], 38.2, 0.1)
    assert agrees(seen["passes"], 0.13, 0.01)
    assert agrees(seen["shared"], 0.048, 0.001)
    assert agrees(seen["free"], 0.36, 0.01)
    for place, share in enumerate([0.355, 0.195, 0.179, 0.151, 0.120]):
        assert agrees([each == place for each in seen["from opener"]], share, 0.001)


def test_fifteen_chips_last_about_nineteen_rounds():
    rng = Random(5)
    rounds = [[*random_play(Rules(chips=15), rng)][-1].face_up.round for _ in range(1000)]
    assert agrees(rounds, 19.2, 0.1)
