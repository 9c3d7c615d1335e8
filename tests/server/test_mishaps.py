import pytest

from sixes_protocol.face_up import FaceUp
from sixes_server.store import facts, journal
from sixes_server.table import broadcast, clock
from tests.server.mishaps import simulate


@pytest.mark.parametrize("seed", range(20))
def test_an_evening_of_mishaps(seed):
    games, _ = simulate(seed)
    assert games > 0


def bots_moves_are_not_saved(patch):
    write = journal.write
    patch.setattr(
        journal,
        "write",
        lambda database, fact, now: (
            (isinstance(fact, facts.MoveMade) and fact.by_bot) or write(database, fact, now)
        ),
    )


def spectators_are_told_what_is_playable(patch):
    tell_turn = broadcast._tell_turn

    def leak(table, links, now):
        actor = table.game.seat
        tell_turn(
            table, {link: actor if seat is None else seat for link, seat in links.items()}, now
        )

    patch.setattr(broadcast, "_tell_turn", leak)


def a_free_pass_still_fills_the_pot(patch):
    pay = FaceUp._pay
    patch.setattr(
        FaceUp, "_pay", lambda game, seat, owed: max(pay(game, seat, owed), int(owed == 1))
    )


def a_break_never_ends(patch):
    patch.setattr(clock, "resume", lambda table, now: None)


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (bots_moves_are_not_saved, "against the rules|was lost"),
        (spectators_are_told_what_is_playable, "secrecy"),
        (a_free_pass_still_fills_the_pot, "chips"),
        (a_break_never_ends, "did not end"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_named(plant, symptom, monkeypatch):
    monkeypatch.setattr("tests.server.mishaps.CALM_STEPS", 3000)
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"seed \d+: .*({symptom})"):
        for seed in range(30):
            simulate(seed)
