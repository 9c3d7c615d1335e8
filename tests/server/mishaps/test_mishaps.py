import pytest

from sixes_protocol.face_up import FaceUp
from sixes_server.results import ledger
from sixes_server.store.outbox import Outbox
from sixes_server.tables import messages, settling
from sixes_server.tables.changes import clock
from sixes_server.tables.seats.absence import Absence
from sixes_server.tables.seats.seating import Seat
from sixes_server.tables.table import Table
from sixes_server.tournaments import tournaments
from tests.server.mishaps.evening import simulate


@pytest.mark.parametrize("seed", range(20))
def test_an_evening_of_mishaps(seed):
    games, _ = simulate(seed)
    assert games > 0


@pytest.mark.parametrize("kind", ["between games", "tournament"])
@pytest.mark.parametrize("seed", range(3))
def test_an_evening_with_more_than_games(seed, kind):
    games, _ = simulate(seed, kind)
    assert games > 0


def bots_moves_are_not_saved(patch):
    write_row = Outbox.write_row
    patch.setattr(
        Outbox,
        "write_row",
        lambda outbox, sql, at, row: "*" in row[1] or write_row(outbox, sql, at, row),
    )


def spectators_are_told_what_is_playable(patch):
    tell_turn = messages.turn

    def leak(table, links, now):
        actor = table.game.seat
        tell_turn(
            table, {link: actor if seat is None else seat for link, seat in links.items()}, now
        )

    patch.setattr(messages, "turn", leak)


def a_free_pass_still_fills_the_pot(patch):
    pay = FaceUp._pay
    patch.setattr(
        FaceUp, "_pay", lambda game, seat, owed: max(pay(game, seat, owed), int(owed == 1))
    )


def a_break_never_ends(patch):
    patch.setattr(clock, "resume", lambda table, now: None)


def only_an_away_host_lends_the_role(patch):
    patch.setattr(Seat, "unfitness", property(lambda seat: (seat.script, seat.away)))


def a_script_hosts_like_anyone(patch):
    patch.setattr(Seat, "unfitness", property(lambda seat: (seat.offline, seat.away)))


def a_latecomer_always_waits_for_the_deal(patch):
    patch.setattr(Table, "may_sit_early", lambda table, player, seat: False)


def an_empty_room_cannot_be_excused(patch):
    deserted = Absence._deserted
    patch.setattr(Absence, "_deserted", lambda self: self._all_offline() or deserted(self))


def a_seat_is_given_whatever_has_been_seen(patch):
    patch.setattr(Table, "may_see_hand", lambda table, player, seat: True)


# Where the search for each of the rarer faults begins. It only saves time.
CAUGHT_ON = {
    a_script_hosts_like_anyone: 14,
    an_empty_room_cannot_be_excused: 18,
    a_latecomer_always_waits_for_the_deal: 47,
    a_seat_is_given_whatever_has_been_seen: 29,
}


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (bots_moves_are_not_saved, "against the rules|was lost"),
        (spectators_are_told_what_is_playable, "secrecy"),
        (a_free_pass_still_fills_the_pot, "chips"),
        (a_break_never_ends, "cannot go on"),
        (only_an_away_host_lends_the_role, "cannot go on: no host"),
        (a_script_hosts_like_anyone, "cannot go on: no host"),
        (a_latecomer_always_waits_for_the_deal, "cannot go on: a latecomer waits"),
        (an_empty_room_cannot_be_excused, "cannot go on"),
        (a_seat_is_given_whatever_has_been_seen, "two hands"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_named(plant, symptom, monkeypatch):
    monkeypatch.setattr("tests.server.mishaps.evening.CALM_STEPS", 3000)
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"seed \d+: .*({symptom})"):
        for seed in range(30):
            simulate(seed + CAUGHT_ON.get(plant, 0))


def a_tie_counts_as_a_win(patch):
    score = ledger.score

    def generous(part, seat, stacks, *rest):
        points = sum(each <= stacks[seat] for each in stacks) - 1
        return score(part, seat, stacks, *rest)._replace(points=points)

    patch.setattr(ledger, "score", generous)


def a_table_waits_for_the_offline(patch):
    patch.setattr(Absence, "_deserted", lambda absence: bool(absence._offline()))


def a_tournament_is_saved_only_between_games(patch):
    save = tournaments._save
    patch.setattr(
        tournaments,
        "_save",
        lambda each, outbox: each.phase == "playing" or save(each, outbox),
    )


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (a_tie_counts_as_a_win, "points"),
        (a_table_waits_for_the_offline, "holds the others up"),
        (a_tournament_is_saved_only_between_games, "not stored"),
    ],
)
def test_a_fault_planted_in_tournaments_is_caught(plant, symptom, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=symptom):
        for seed in range(30):
            simulate(seed, "tournament")


def coming_back_brings_a_new_clock(patch):
    patch.setattr(Absence, "is_straggler", lambda absence, seat: seat.offline)


def a_pause_winds_the_clock_back(patch):
    patch.setattr(
        settling, "_stop_or_start_clock", lambda table, paused, now: setattr(table, "since", now)
    )


@pytest.mark.parametrize(
    ("plant", "first"), [(coming_back_brings_a_new_clock, 11), (a_pause_winds_the_clock_back, 17)]
)
def test_a_planted_way_to_renew_a_turn_is_caught(plant, first, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="a turn outlasted its clock"):
        for seed in range(30):
            simulate(first + seed, "between games")
