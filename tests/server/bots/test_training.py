import numpy as np
import pytest

from sixes_protocol.blocking import best_cards
from sixes_protocol.rules import Rules
from sixes_server.bots.network import Watcher, layout_of
from sixes_server.engine.game import Game
from tests.server.bots.test_bots import choices
from tools.training import fair_play_outs
from tools.training.rounds import Rounds

HOUSES = [{}, {"players": 3, "deck": 48, "start": 5}, {"players": 6, "deck": 52, "start": 7}]


def game_with(rules, masks):
    """A game whose first round has these hands, by whichever dealer gives them their sizes."""
    bit_of = layout_of(rules).bit_of
    hands = [[card for card, bit in bit_of.items() if int(mask) & bit] for mask in masks]
    for dealer in range(rules.players):
        seats = [(dealer + 1 + number) % rules.players for number in range(rules.deck)]
        if all(seats.count(seat) == len(hand) for seat, hand in enumerate(hands)):
            game = Game(rules, dealer)
            game.deal([hands[seat].pop() for seat in seats])
            return game
    raise AssertionError("No dealer gives these hands.")


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_training_sees_what_a_seat_sees_and_plays_as_steady_does(house):
    rules = Rules(chips=100, **house)
    layout = layout_of(rules)
    rounds = Rounds.dealt(layout, 30, np.random.default_rng(1))
    card_of = {bit: card for card, bit in layout.bit_of.items()}
    games = [game_with(rules, masks) for masks in rounds.hands.T]
    watchers = [Watcher(rules) for _ in games]
    for seat in list(range(rules.players)) * 30:
        picks = rounds.steady(seat)
        for number, (game, watcher) in enumerate(zip(games, watchers, strict=True)):
            if game.in_play and game.seat == seat:
                position = watcher.position(0, game.hands[0], game.face_up.cards, 0)
                assert position.planes == list(rounds.planes[:, number])
                view, card = game.view(seat), card_of.get(int(picks[number]))
                assert game.refusal_of(card) is None
                assert not card or card in best_cards(rules, view.hand, view.playable)
                watcher.see(game.move(card).move)
        rounds.move(seat, picks)
    gains = (rounds.hands[0] == 0) * rounds.passes - rounds.own_passes
    assert list(gains) == [game.face_up.chips[0] - 100 for game in games]


def test_a_fair_deal_keeps_to_the_passes_and_is_otherwise_even():
    hidden = np.array([1, 2, 4, 8], np.uint64)
    ruled_out = np.array([1, 3, 0], np.uint64)
    hands = fair_play_outs._shared_out(hidden, [2, 1, 1], ruled_out, 6000, np.random.default_rng(1))
    dealt, counts = np.unique(hands.T, axis=0, return_counts=True)
    assert dealt.tolist() == [[6, 8, 1], [10, 4, 1]]
    assert counts == pytest.approx([3000, 3000], rel=0.05)


@pytest.mark.parametrize("rival", ["steady", "careless", "easy", "expert"])
def test_a_fair_play_out_gives_a_sure_win_the_pot_and_the_penalties(rival):
    view = next(
        view
        for game in choices(50, penalty=1, chips=100)
        if len((view := game.view(game.seat)).hand) == 2
        if 1 not in view.cards
    )
    play = getattr(fair_play_outs, rival)
    (chips,) = fair_play_outs.chips_from([view], play, 20, np.random.default_rng(1))
    # Each rival has one more turn, in which they shed a card or pay a chip.
    left = sum(view.cards) - 2
    assert set(chips.ravel()) <= {view.pot + left + 2 * passes - 4 for passes in range(5)}
