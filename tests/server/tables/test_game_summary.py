"""The story of a game: pots, chips, and who played best."""

from random import Random

import pytest

from sixes_protocol import events
from sixes_protocol.framing import read_event
from sixes_protocol.view import View
from sixes_server.bots import advice
from sixes_server.bots.accuracy import FEWEST_CHOICES, Accuracy, best_of
from tests.harness.memory import in_turn

LONG = {"chips": 100, "rounds": 5}


def play_out(guests, choose, until=lambda view: view.phase == "over"):
    """Returns each guest's losses, by the hints that they could have asked for."""
    losses = {guest: [] for guest in guests}
    while not until(guests[0].view):
        guest = in_turn(guests)
        if guest is None:
            guests[0].server.wait(0.5)
        elif guest.view.playable and (found := advice.hint(0, guest.view.for_bot()).worths):
            card = choose(guest, found)
            losses[guest].append(-found[card])
            guest.send("play", turn=guest.view.turn.turn, card=card)
        else:
            guest.move()
    return losses


def best(guest, found):
    return max(found, key=found.get)


def worst(guest, found):
    return min(found, key=found.get)


def summary(guest):
    return guest.view.game_over.summary


def winnings_seen_by(guest):
    """Yields each round's winner, and what its last card brought them."""
    view = before = None
    for fields in guest.heard:
        event = read_event(fields)
        if isinstance(event, events.Table):
            view = View.of(event)
        elif isinstance(event, events.RoundOver):
            yield event.winner, event.chips[event.winner] - before[event.winner]
            view.apply(event)
        elif view:
            if isinstance(event, events.Played):
                before = list(view.game.chips)
            view.apply(event)


@pytest.mark.parametrize(
    "rules", [{}, {"ante": 2, "penalty": 1, "players": 3}, {"chips": 2, "sudden_death": True}]
)
def test_pots_and_chips_are_those_that_the_table_saw(server, rules):
    (ana,) = server.table(1, rules=rules)
    play_out([ana], best)
    for seat, told in enumerate(summary(ana).seats):
        winnings = [chips for winner, chips in winnings_seen_by(ana) if winner == seat]
        assert (told.pots, told.won) == (len(winnings), sum(winnings))
        assert ana.view.rules.chips + told.won - told.paid == ana.view.game.chips[seat]
    assert summary(ana).no_best == "alone"


def test_the_best_player_is_named_by_mean_loss_through_restarts(server):
    guests, rng = server.table(2, rules=LONG, pace=0.01), Random(1)
    ana, bo = guests
    losses = {ana: [], bo: []}
    while ana.view.phase != "over":
        more = play_out(
            guests,
            lambda guest, found: (best if guest is bo else worst)(guest, found),
            until=lambda view: view.phase == "over" or rng.random() < 0.05,
        )
        server.crash()
        for guest in guests:
            losses[guest] += more[guest]
            guest.connect()
    assert summary(ana).best == 1
    for guest, told in zip(guests, summary(ana).seats, strict=False):
        assert told.choices == len(losses[guest])
        assert told.loss == pytest.approx(sum(losses[guest]) / told.choices, abs=0.001)
    records = ana.send("standings")[0]["with_people"]
    assert {each["name"]: each["loss"] for each in records}["Ana"] == summary(ana).seats[0].loss


def test_a_hinted_choice_is_left_out_even_across_a_restart(server):
    guests = server.table(2, rules={"rounds": 1})

    def with_a_hint(guest, found):
        if guest is guests[0]:
            guest.send("hint")
            server.crash()
            for each in guests:
                each.connect()
        return best(guest, found)

    losses = play_out(guests, with_a_hint)
    assert all(losses.values())
    assert [each.choices for each in summary(guests[0]).seats] == [
        0,
        len(losses[guests[1]]),
        0,
        0,
        0,
    ]
    assert summary(guests[0]).no_best == "few_choices"


def test_a_stand_ins_choices_are_not_the_players(server):
    ana, bo = server.table(2, rules=LONG)
    bo.send("away", away=True)
    play_out([ana], best)
    assert [bool(each.choices) for each in summary(ana).seats[:2]] == [True, False]


def test_whoever_takes_a_seat_is_not_judged_on_what_was_chosen_there_before(server):
    ana, bo = server.table(2, rules=LONG, pace=0.01)
    before = play_out([ana, bo], worst, until=lambda view: view.game.round == 3)
    bo.send("leave")
    late = server.guest("Late")
    late.send("join", table=ana.view.code, seat=1)
    after = play_out([ana, late], best)
    told = summary(ana).seats[1]
    assert (told.choices, told.loss) == (len(after[late]), 0)
    records = {each["name"]: each for each in bo.send("standings")[0]["with_people"]}
    assert records["Bo"]["choices"] == len(before[bo])


def of(*losses):
    return sum((Accuracy(1, it, it**2, 1, it < 0.25, 1, 0.5) for it in losses), Accuracy())


@pytest.mark.parametrize(
    ("people", "verdict"),
    [
        ([of(*[0] * 30)], "alone"),
        ([of(*[0] * 30), of(*[1] * (FEWEST_CHOICES - 1))], "few_choices"),
        ([of(*[0] * 30), of(*[0] * 30)], "close"),
        ([of(*[0] * 30), of(9, *[0] * 29)], "close"),  # One blunder is no pattern.
        ([of(*[1, 0] * 15), of(*[0] * 30), of(0)], 1),
    ],
)
def test_nobody_is_named_on_too_few_choices_or_a_gap_within_the_noise(people, verdict):
    assert best_of(dict(enumerate(people))) == verdict
