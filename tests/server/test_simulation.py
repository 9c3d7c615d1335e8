"""The public `Simulation`."""

import copy
import pickle
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import example as also
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from sixes_protocol.audit import check_game
from sixes_protocol.bot_view import BotView
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import from_file
from sixes_server.simulation import Simulation
from tests.harness.manual import examples
from tests.harness.processes import SIXES, run
from tests.harness.strategies import HOUSE_RULES


def play(game, rng=None, until=lambda game: game.over):
    while not until(game):
        cards = game.view(game.seat).playable or [None]
        game.move(rng.choice(cards) if rng else cards[0])
    return game


def everything(game):
    return game.seat, [game.view(seat) for seat in range(game.rules.players)]


def test_a_game_is_played_to_its_end():
    game = Simulation(rules={"chips": 5}, seed=1)
    assert (game.over, game.round, game.chips, game.winners) == (False, 1, [5] * 5, [])
    view = game.view(game.seat)
    assert (type(view), view.playable, len(view.hand)) == (BotView, ["6D"], 8)
    play(game)
    assert (sum(game.chips), min(game.chips)) == (25, 0)
    assert {game.chips[seat] for seat in game.winners} == {max(game.chips)}


def test_the_same_seed_and_moves_give_the_same_game_and_no_seed_gives_a_new_one():
    def saved(seed):
        return play(Simulation({"rounds": 2}, seed)).saved_game()

    assert saved(0) == saved(0) == saved(np.int64(0))
    assert len({saved(seed) for seed in (0, 1, -1, "one", None, None)}) == 6


def test_every_round_has_a_deal_of_its_own():
    rounds = from_file(play(Simulation(seed=1)).saved_game().encode()).rounds
    assert len({each.secret for each in rounds}) == len(rounds) > 1


@given(HOUSE_RULES, st.integers())
@also(Rules(chips=1, ante=1, sudden_death=True), 0)
@also(Rules(chips=3, ante=2, sudden_death=True), 0)
def test_any_finished_game_is_saved_as_one_that_holds(rules, seed):
    game = play(Simulation(replace(rules, rounds=rules.rounds or 20), seed), Random(seed))
    saved = from_file(game.saved_game().encode())
    check_game(saved)
    assert (saved.chips, saved.winners, len(saved.rounds)) == (game.chips, game.winners, game.round)


@pytest.mark.parametrize(
    "copied",
    [Simulation.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["method", "copy", "deepcopy", "pickle"],
)
def test_a_copy_is_an_independent_game_with_the_same_future(copied):
    game = play(Simulation(seed=2), until=lambda game: game.round == 2 and game.view(0).pot)
    before = everything(game)
    twin = copied(game)
    assert everything(twin) == before
    play(twin)
    assert everything(game) == before
    assert play(game).saved_game() == twin.saved_game()


def test_what_is_handed_out_cannot_change_the_game():
    game = Simulation(seed=1)
    before = copy.deepcopy(everything(game))
    view = game.view(game.seat)
    for handed_out in (view.hand, view.playable, game.chips):
        handed_out.clear()
    assert everything(game) == before


def test_an_illegal_move_names_its_cause_and_changes_nothing():
    game = Simulation(seed=1)
    before, misfit = everything(game), game.view(game.seat).hand[-1]
    theirs = game.view((game.seat + 1) % 5).hand[0]
    for card, cause in [
        (None, "may not pass"),
        (misfit, "does not fit"),
        *((card, "do not hold") for card in (theirs, "6d", "", 6, ["6D"])),
    ]:
        with pytest.raises(ValueError, match=rf"{cause}.* Play one of \['6D'\]"):
            game.move(card)
        assert everything(game) == before


def test_a_finished_game_takes_no_move_and_an_unfinished_one_is_not_saved():
    game = Simulation({"rounds": 1}, seed=1)
    with pytest.raises(ValueError, match="Only a finished game"):
        game.saved_game()
    with pytest.raises(ValueError, match="The game is over"):
        play(game).move(None)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rules": {"chip": 5}}, "no house rule 'chip'. They are: chips, players"),
        ({"rules": {"chips": 0}}, r">= 1 - at `\$.chips`"),
        ({"rules": {"chips": "5"}}, r"got `str` - at `\$.chips`"),
        ({"rules": Rules(players=9)}, r"<= 6 - at `\$.players`"),
        ({"rules": "sevens"}, "given by name"),
        ({"seed": 0.5}, "whole number or a string"),
    ],
    ids=str,
)
def test_bad_rules_and_seeds_are_named(given, cause):
    with pytest.raises(ValueError, match=cause):
        Simulation(**given)


@pytest.mark.parametrize("seat", [-1, 5, None, 1.0])
def test_only_a_real_seat_has_a_view(seat):
    with pytest.raises(ValueError, match="Seats are 0 to 4"):
        Simulation().view(seat)


def test_the_manuals_example_runs_and_sixes_verify_accepts_its_game(tmp_path):
    (source,) = (
        each for each in examples("how-to/simulate-games.md", "python") if "Simulation(" in each
    )
    played = run(sys.executable, "-c", source, cwd=tmp_path)
    assert f"# {played.stdout}" in source
    assert run(*SIXES, "verify", tmp_path / "game.json").returncode == 0
