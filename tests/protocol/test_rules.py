from copy import deepcopy

import pytest

from sixes_protocol.cards import deck_of
from sixes_protocol.columns import waiting_behind
from sixes_protocol.rules import PRESETS, Rules
from sixes_server.engine.game import Game
from tests.harness.pictures import position


def refusal(game, card):
    before = deepcopy((game.face_up, game.hands, game.seat))
    refused = game.move(card)
    assert (game.face_up, game.hands, game.seat) == before
    return refused.code


def dealt(**house):
    game = Game(Rules(**house), dealer=0)
    game.deal(deck_of(game.face_up.rules.deck))
    return game


def test_everyone_gets_eight_cards_and_ten_chips():
    game = dealt()
    assert [len(hand) for hand in game.hands] == [8] * 5
    assert game.face_up.chips == [10] * 5


def test_cards_go_round_from_the_dealers_left():
    game = dealt(players=6)
    assert game.hands[1][0] == "AD"
    assert game.face_up.cards == [6, 7, 7, 7, 7, 6]


def test_whoever_holds_the_six_of_diamonds_opens():
    game = dealt()
    assert "6D" in game.hands[game.seat]


def test_the_opener_may_not_start_with_another_six():
    game = position(hands=["6D 6H 7D"])
    assert game.playable() == ["6D"]
    assert refusal(game, "6H") == "illegal_card"


def test_any_six_starts_its_column():
    assert position("6D", ["6H 5H 7S 6C"]).playable() == ["6H", "6C"]


def test_a_column_grows_both_ways_one_card_at_a_time():
    assert position("6D 5D", ["3D 4D 7D JD"]).playable() == ["4D", "7D"]


def test_the_jack_follows_the_seven():
    assert position("6D 7D", ["JD QD 2S"]).playable() == ["JD"]


@pytest.mark.parametrize(("deck", "columns"), [(48, "6D 7D 8D 9D"), (52, "6D 7D 8D 9D 10D")])
def test_a_larger_deck_puts_more_ranks_before_the_jack(deck, columns):
    assert position(columns, ["JD 2S"], deck=deck).playable() == ["JD"]
    assert position(columns[:-3], ["JD 2S"], deck=deck).playable() == []


def test_nothing_wraps_round():
    assert position("6D 7D JD QD KD", ["AD 2S"]).playable() == []
    assert position("6D 5D 4D 3D 2D AD", ["KD 2S"]).playable() == []


def test_a_card_that_does_not_fit_waits_for_one_that_does():
    columns = position("6D 5D").face_up.columns
    assert [columns.needed_before(card) for card in ("AD", "KD", "2S")] == ["4D", "7D", "6S"]
    assert waiting_behind(columns.rules, "4D") == ["3D", "2D", "AD"]
    assert position().face_up.columns.needed_before("6S") == "6D"


def test_play_goes_to_the_left_and_round_again():
    game, seats = position("6D", ["KS 2S"] * 5), []
    for _ in range(6):
        seats.append(game.move(None).move.seat)
    assert seats == [0, 1, 2, 3, 4, 0]


def test_a_player_who_can_play_may_not_pass():
    assert refusal(position("6D", ["7D KS"]), None) == "must_play"


def test_a_card_must_be_in_the_hand():
    assert refusal(position("6D", ["7D KS"]), "5D") == "not_in_hand"


def test_nobody_moves_before_the_deal_or_after_the_last_card():
    assert refusal(Game(Rules(), dealer=0), None) == "not_your_turn"
    assert not Game(Rules(), dealer=0).face_up.in_play
    game = position("6D", ["7D", "JD AS"])
    game.move("7D")
    assert refusal(game, "JD") == "not_your_turn"


def test_a_pass_pays_one_chip_to_the_pot():
    game = position("6D", ["KS 2S"])
    assert game.move(None).move.paid == 1
    assert (game.face_up.chips[0], game.face_up.pot) == (9, 1)


def test_the_last_card_ends_the_round_and_takes_the_pot():
    game = position("6D", ["7D"], chips=[9, 9, 9, 10, 10], pot=3)
    result = game.move("7D").round_over
    assert (result.winner, result.pot, result.chips) == (0, 3, [12, 9, 9, 10, 10])
    assert game.face_up.pot == 0
    assert not game.face_up.in_play
    assert not game.face_up.over


def test_the_opener_deals_next():
    game = dealt()
    opener = game.seat
    for _ in range(2):
        game.move([*game.playable(), None][0])
    last_mover, next_mover = game.face_up.moves[-1].seat, game.seat
    game.deal(deck_of(40))
    assert game.face_up.dealer == opener
    assert opener not in (0, last_mover, next_mover)


def test_a_player_pays_their_last_chip_passes_for_free_and_wins_the_whole_pot():
    game = position("6D", ["KD", "7D JD AS", "AH", "QD 2H", "3H 3S"], chips=[1, 10, 10, 10, 19])
    paid = [
        game.move(card).move.paid
        for card in (None, "7D", None, None, None, None, "JD", None, "QD", None)
    ]
    assert (paid[0], paid[5], game.face_up.chips[0], game.face_up.over) == (1, 0, 0, False)
    game.move("KD")
    assert game.face_up.chips[0] == sum(paid) == 6
    assert not game.face_up.over


def test_the_game_ends_after_the_round_in_which_someone_runs_out():
    game = position("6D", ["7D"], chips=[12, 0, 14, 14, 8], pot=2)
    assert not game.face_up.over
    game.move("7D")
    assert game.face_up.over
    assert game.face_up.leaders == [0, 2, 3]


def test_equal_chips_share_a_place():
    face_up = position(chips=[12, 0, 14, 14, 10]).face_up
    assert [face_up.place_of(seat) for seat in range(5)] == [3, 5, 1, 1, 4]


def test_an_ante_fills_the_pot_with_what_each_player_has():
    game = Game(Rules(ante=3), 0, [2, 12, 12, 12, 12], 1)
    game.deal(deck_of(40))
    assert (game.face_up.chips, game.face_up.pot) == ([0, 9, 9, 9, 9], 14)


def test_a_penalty_goes_to_the_winner_as_far_as_it_can_be_paid():
    game = position("6D", ["7D", "AS", "2S 3S 4S"], chips=[10, 15, 5], players=3, penalty=2)
    game.move("7D")
    assert game.face_up.chips == [17, 13, 0]


def test_a_limit_on_rounds_ends_the_game():
    game = position("6D", ["7D"], rounds=1)
    assert game.move("7D").game_over
    assert game.face_up.over


def test_sudden_death_ends_at_the_last_chip_and_nobody_takes_the_pot():
    game = position("6D", ["KS 2S"], chips=[1, 12, 12, 12, 11], pot=2, sudden_death=True)
    assert game.move(None).game_over
    assert game.face_up.over
    assert game.round_over() is None
    assert (game.face_up.chips, game.face_up.pot) == ([0, 12, 12, 12, 11], 3)


@pytest.mark.parametrize(
    ("name", "opening", "deck"), [("cinquillo", "5D", 40), ("sevens", "7D", 52)]
)
def test_presets(name, opening, deck):
    game = dealt(**PRESETS[name].changes())
    assert game.playable() == [opening]
    assert sum(game.face_up.cards) == deck
