"""Small things that a table must get right, and that no larger test would notice."""

from sixes_server.alarms import Alarms
from tests.harness.memory import play


def test_alarms_that_keep_being_brought_forward_ring_once_and_in_order():
    alarms, rung = Alarms(), []
    for deadline in range(500, 0, -1):
        alarms.ring_by("LATE", deadline + 0.5, lambda now: rung.append("LATE"))
        alarms.ring_by("SOON", deadline, lambda now: rung.append("SOON"))
    assert alarms.earliest == 1
    while alarms.earliest <= 1000:
        alarms.ring(1000)
    assert rung == ["SOON", "LATE"]


def test_everyone_is_told_the_time_on_another_seats_clock(server):
    guests = server.table(turn_seconds=30)
    assert [each.last("turn")["seconds"] for each in guests] == [30] * 5


def test_a_review_judges_only_the_rounds_that_a_leaver_played(server):
    ana, bo = server.table(2, rules={"chips": 30, "rounds": 3})
    play([ana, bo], until=lambda view: view.game.round == 2)
    bo.send("leave")
    play([ana])
    game = ana.view.game_number
    seats = [
        [each.send("review", game=game, round=n)[0]["seat"] for n in (1, 3)] for each in (ana, bo)
    ]
    assert seats == [[0, 0], [1, None]]


def test_a_bot_that_gives_up_its_name_keeps_its_level(server):
    (ana,) = server.table(1, start=False)
    ana.send("add_bot", level="easy")
    name = ana.view.name(1)
    server.guest(name).send("join", table=ana.view.code)
    assert (ana.view.name(1) != name, ana.view.sitters[1].level) == (True, "easy")


def test_the_lesson_always_deals_the_same_hand(server):
    ana = server.guest()
    ana.send("lesson")
    assert " ".join(ana.view.hand) == "6D KD 3H 5H 7H 4S 4C JC"


def test_a_table_is_shown_as_it_was_made(server):
    (ana,) = server.table(1, start=False, private=True, turn_seconds=45, pace=2)
    ana.send("add_bot")
    shown = ana.last("table")
    made = {"private": True, "hints": True, "turn_seconds": 45, "pace": 2, "round": 0, "pot": 0}
    assert {name: shown[name] for name in made} == made
    assert (len(shown["code"]), shown["seats"][1]["away"]) == (6, False)


def test_a_lesson_is_shown_as_one_and_commits_to_no_deal(server):
    ana = server.guest()
    ana.send("lesson")
    assert (ana.view.lesson, ana.view.commitment) == (True, None)


def test_a_latecomer_is_shown_with_the_seat_that_they_wait_for(server):
    (ana,) = server.table(1, pace=60)
    server.guest("Bo").send("join", table=ana.view.code, seat=3)
    assert [(each.name, each.seat) for each in ana.view.status.spectators] == [("Bo", 3)]


def test_a_break_is_announced_with_a_status_alone(server):
    ana, _ = server.table(2)
    assert [each["type"] for each in ana.send("pause")] == ["status"]


def test_joining_ones_own_table_again_does_not_leave_it_first(server):
    (ana,), bo = server.table(1, start=False), server.guest("Bo")
    bo.send("watch", table=ana.view.code)
    ana.send("join", table=ana.view.code)
    assert (ana.view.seat, bo.count("left")) == (0, 0)
