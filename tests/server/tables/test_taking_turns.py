"""More people than seats: the queue, and taking turns."""

from collections import Counter

import pytest

from tests.harness.memory import play

RULES = {"rounds": 1, "players": 3}


def watchers(server, code, count):
    guests = [server.guest(f"W{number}") for number in range(count)]
    for guest in guests:
        guest.send("watch", table=code)
    return guests


def queued(view):
    return {each.name: each.queued for each in view.status.spectators if each.queued}


def start(guests):
    next(each for each in guests if each.view.hosting).send("start")


def test_free_seats_go_to_those_who_queued_in_order_of_arrival(server):
    ana, bo, _ = server.table(3, start=False, rules=RULES)
    idle, first, second = watchers(server, ana.view.code, 3)
    assert (ana.view.crowded, idle.view.open_seats) == (True, [])
    for each in (second, first):
        each.send("queue", queue=True)
    assert queued(ana.view) == {"W1": 1, "W2": 2}
    assert bo.refused("queue", queue=True) == "already_seated"
    bo.send("leave")
    assert (first.view.seat, queued(ana.view)) == (1, {"W2": 1})
    ana.send("configure", rules={"players": 5})
    assert (second.view.seat, idle.view.seat, idle.view.open_seats) == (3, None, [4])


def test_a_seat_that_comes_free_in_mid_game_is_taken_at_the_next_deal(server):
    ana, bo, carmen = server.table(3, rules={"rounds": 2, "players": 3})
    (late,) = watchers(server, ana.view.code, 1)
    late.send("queue", queue=True)
    bo.send("leave")
    assert late.view.hand == []
    play([ana, carmen, late], until=lambda view: view.game.round == 2)
    assert late.view.seat == 1


@pytest.mark.parametrize("extra", [1, 2, 4])
def test_everyone_plays_as_often_as_everyone_else_through_restarts(server, extra):
    guests = server.table(3, start=False, rules=RULES, take_turns=True)
    code, played = guests[0].view.code, Counter()
    guests += watchers(server, code, extra)
    for _ in guests:
        promised = {e.name: e.replaces for e in guests[0].view.status.spectators}
        start(guests)
        assert {each.name: each.view.seat for each in guests}.items() >= promised.items()
        play(guests)
        played.update(guests[0].view.game_over.names)
        server.crash()
        for each in reversed(guests):
            each.connect().send("watch", table=code)
    assert played == {each.name: 3 for each in guests}


def test_the_maker_hosts_again_when_their_turn_comes_and_their_contribution_is_used(server):
    guests = server.table(3, rules=RULES, take_turns=True)
    ana = guests[0]
    guests += watchers(server, ana.view.code, 1)
    play(guests)
    ana.send("contribute", commitment=ana.view.commitment, contribution="a" * 64)
    start(guests)
    assert (ana.view.seat, ana.view.hand, ana.view.deal.contributions[0]) == (None, [], "a" * 64)
    play(guests)
    start(guests)
    assert ana.view.hosting


def test_nobody_is_seated_who_only_wants_to_watch(server):
    guests = server.table(2, start=False, rules=RULES, take_turns=True)
    code = guests[0].view.code
    (chose,) = watchers(server, code, 1)
    guests.append(server.guest("Carmen"))
    guests[-1].send("join", table=code)
    declined, script = server.guest("Declined"), server.guest("Script", bot=True)
    for each in (declined, script):
        each.send("watch", table=code)
    declined.send("queue", queue=False)
    for _ in range(2):
        start(guests)
        play(guests)
    assert [each.view.seat for each in (chose, declined, script)] == [None] * 3


def test_being_offline_makes_nobody_stand_up_first(server):
    ana, _, carmen = guests = server.table(3, rules=RULES, take_turns=True)
    (late,) = watchers(server, ana.view.code, 1)
    play(guests)
    carmen.drop()
    server.wait(300)
    ana.send("start")
    assert (late.view.seat, carmen.connect().view.seat) == (0, 2)


def test_someone_who_stands_up_while_offline_watches_and_keeps_their_turn(server):
    ana, bo, _ = guests = server.table(3, rules=RULES, take_turns=True)
    code = ana.view.code
    watchers(server, code, 1)
    play(guests)
    ana.drop()
    bo.send("start")
    server.guest("Later").send("watch", table=code)
    assert (ana.connect().view.code, ana.view.seat) == (code, None)
    assert queued(bo.view) == {"Ana": 1, "Later": 2}


def test_whoever_is_next_gets_their_seat_though_they_slept_through_a_long_game(server):
    guests = server.table(3, rules=RULES, take_turns=True)
    (di,) = watchers(server, guests[0].view.code, 1)
    di.drop()
    server.wait(3600)
    play(guests)
    server.wait(60)
    assert [each.replaces for each in guests[0].view.status.spectators] == [0]
    start(guests)
    assert di.connect().view.seat == 0


def test_a_spectator_whose_hold_runs_out_still_keeps_their_turn(server):
    ana, *_ = server.table(3, start=False, rules=RULES, take_turns=True)
    first, _ = watchers(server, ana.view.code, 2)
    first.drop()
    server.wait(601)
    assert (queued(ana.view), first.connect().view) == ({"W1": 1}, None)
    first.send("watch", table=ana.view.code)
    assert queued(ana.view) == {"W0": 1, "W1": 2}
