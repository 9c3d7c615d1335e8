"""Changing the table, being ready, handing it over, and tonight's score."""

from copy import deepcopy

import pytest

from sixes_protocol.rules import Rules
from tests.harness.memory import play

SHORT = {"rounds": 1}


def finished(server, people=2, **options):
    guests = server.table(people, **{"rules": SHORT, **options})
    play(guests)
    return guests


def names(view):
    return [each and each.name for each in view.sitters]


def test_configure_changes_what_it_names_for_everyone_and_keeps_the_rest(server):
    ana, bo = finished(server, rules={"rounds": 1, "ante": 1}, hints=False)
    watcher = server.guest("Watcher")
    watcher.send("watch", table=ana.view.code)
    ana.send("configure", rules={"chips": 3, "deck": 52}, turn_seconds=20, bots="easy")
    server.crash()
    bo.connect()
    for view in (ana.view, watcher.view, bo.view):
        assert view.rules == Rules(chips=3, deck=52, rounds=1, ante=1)
        assert (view.phase, view.options.turn_seconds, view.options.bots, view.options.hints) == (
            "waiting",
            20,
            "easy",
            False,
        )
    ana.connect().send("configure", rules={"rounds": None})
    ana.send("start")
    assert (bo.view.rules.rounds, bo.view.sitters[4].level) == (None, "easy")
    play([ana, bo])
    assert sum(bo.view.game_over.chips) == 15


def test_the_result_stays_up_unless_a_rule_changes_and_the_last_deal_is_still_named(server):
    ana, bo = finished(server)
    over = deepcopy(bo.view)
    ana.send("configure", pace=2, bots="expert", rules=SHORT)
    assert (bo.view.game_over, bo.view.options.pace, bo.view.sitters[2].level) == (
        over.game_over,
        2,
        "expert",
    )
    ana.send("configure", rules={"players": 6})
    assert names(bo.view) == ["Ana", "Bo", None, None, None, None]
    for name in ("game_number", "deal", "commitment"):
        assert getattr(bo.view, name) == getattr(over, name)


def test_with_fewer_seats_people_move_up_and_bots_make_way(server):
    (ana,), bo = server.table(1, start=False), server.guest("Bo")
    bo.send("join", table=ana.view.code, seat=4)
    for _ in range(3):
        ana.send("add_bot")
    ana.send("hand_over", name="Bo")
    bo.send("configure", rules={"players": 3})
    assert (names(ana.view), bo.view.hosting) == (["Ana", "Lola", "Bo"], True)


def test_configure_is_refused_with_its_reason_and_changes_nothing(server):
    ana, bo, *_ = server.table(4, start=False)
    assert bo.refused("configure", pace=1) == "not_host"
    assert ana.refused("configure", rules={"players": 3}, pace=1) == "table_full"
    for wrong in ({"rules": {"deck": 41}}, {"turn_seconds": 0.5}, {"bots": "grand"}):
        assert ana.refused("configure", **wrong) == "bad_message"
    ana.send("start")
    assert ana.refused("configure", pace=1) == "not_now"
    assert (ana.view.options.pace, ana.view.rules) == (0, Rules())
    learner = server.guest()
    learner.send("lesson")
    play([learner])
    assert learner.refused("configure", rules={"deck": 52}) == "not_now"


def test_a_table_made_private_leaves_the_list_and_its_listed_code(server):
    ana, bo = server.table(2, start=False)
    listed = ana.view.code
    bo.drop()
    ana.send("configure", private=True)
    stranger = server.guest()
    assert stranger.send("list")[0]["tables"] == []
    assert stranger.refused("join", table=listed) == "no_such_table"
    server.crash()
    assert len(ana.connect().view.code) == 6
    assert (bo.connect().view.code, bo.view.seat) == (ana.view.code, 1)


def test_bots_can_be_changed_after_a_game(server):
    (ana,) = finished(server, 1)
    ana.send("remove_bot", seat=1)
    ana.send("add_bot", level="expert")
    ana.send("start")
    assert [each.level for each in ana.view.sitters] == [None, "expert", *["steady"] * 3]


def test_the_game_starts_when_all_are_ready_and_the_marks_are_then_gone(server):
    ana, bo, carmen = guests = server.table(3, start=False, rules=SHORT)
    for _ in range(2):
        ana.send("ready", ready=True)
        bo.send("ready", ready=True)
        bo.send("ready", ready=False)
        carmen.send("ready", ready=True)
        assert ana.view.awaited == [1]
        bo.send("ready", ready=True)
        assert ana.refused("ready", ready=True) == "not_now"
        play(guests)
        assert ana.view.awaited == [0, 1, 2]
    assert ana.count("game_over") == 2


def test_one_person_starts_nothing_by_being_ready_and_a_script_is_not_awaited(server):
    (ana,), script, bo = server.table(1, start=False), server.guest(bot=True), server.guest("Bo")
    script.send("join", table=ana.view.code)
    bo.send("watch", table=ana.view.code)
    ana.send("ready", ready=True)
    assert (ana.view.phase, bo.refused("ready", ready=True)) == ("waiting", "not_now")
    bo.send("join", table=ana.view.code)
    bo.send("ready", ready=True)
    assert ana.view.phase == "playing"


@pytest.mark.parametrize("goes", [lambda g: g.drop(), lambda g: g.send("leave")])
def test_someone_who_has_gone_is_not_awaited(server, goes):
    *others, carmen = server.table(3, start=False)
    for each in others:
        each.send("ready", ready=True)
    goes(carmen)
    assert others[0].view.phase == "playing"


def test_a_change_clears_the_ready_marks(server):
    ana, bo = server.table(2, start=False)
    bo.send("ready", ready=True)
    ana.send("configure")
    assert ana.view.awaited == [0]
    ana.send("configure", rules={"ante": 5})
    assert ana.view.awaited == [0, 1]


def test_after_a_restart_marks_stand_and_the_first_back_waits_a_while_for_the_rest(server):
    ana, _ = server.table(2, start=False)
    ana.send("ready", ready=True)
    server.crash()
    ana.connect()
    server.wait(29)
    assert (ana.view.phase, ana.view.sitters[0].ready) == ("waiting", True)
    server.wait(2)
    assert ana.view.phase == "playing"


def test_a_table_that_was_handed_over_stays_so_until_its_maker_leaves_and_returns(server):
    ana, bo, carmen = server.table(3, start=False)
    code = ana.view.code
    ana.send("hand_over", name="carmen")
    server.crash()
    for each in (ana, bo, carmen):
        each.connect()
    assert (carmen.view.hosting, ana.refused("start")) == (True, "not_host")
    ana.send("leave")
    server.crash()
    carmen.connect()
    ana.connect().send("watch", table=code)
    assert carmen.refused("kick", name="Ana") == "not_host"
    ana.send("join", table=code)
    assert ana.view.hosting


def test_a_host_who_only_stands_in_cannot_give_the_table_away_for_good(server):
    ana, bo, carmen = server.table(3, start=False)
    ana.drop()
    bo.send("hand_over", name="Carmen")
    assert carmen.view.hosting
    assert ana.connect().view.hosting


def test_a_table_is_handed_only_to_a_person_who_can_host(server):
    (ana, bo), script, watcher = (
        server.table(2, start=False),
        server.guest("S", bot=True),
        server.guest("W"),
    )
    script.send("join", table=ana.view.code)
    watcher.send("watch", table=ana.view.code)
    assert bo.refused("hand_over", name="Ana") == "not_host"
    bo.drop()
    assert {ana.refused("hand_over", name=name) for name in ("Bo", "S", "W")} == {"not_now"}
    assert {ana.refused("hand_over", name=name) for name in ("Ana", "Zed")} == {"no_such_player"}


def test_tonight_adds_up_across_rematches_new_rules_leaving_and_a_restart(server):
    guests, expected = server.table(3, start=False, rules=SHORT), {}
    ana, _, carmen = guests
    for chips in (10, 10, 4):
        ana.send("configure", rules={"chips": chips})
        ana.send("start")
        play(guests)
        result = ana.view.game_over
        for seat, name in enumerate(result.names[:3]):
            games, wins, gain = expected.get(name, (0, 0, 0))
            expected[name] = (
                games + 1,
                wins + (seat in result.winners),
                gain + result.chips[seat] - chips,
            )
    carmen.send("leave")
    shown = ana.view.tonight
    server.crash()
    assert ana.connect().view.tonight == shown
    assert {each.name: (each.games, each.wins, each.chips) for each in shown} == expected
    order = [(each.wins, each.chips) for each in shown]
    assert order == sorted(order, reverse=True)


def test_a_latecomer_is_not_charged_with_what_the_bot_lost(server):
    (ana,), bo = server.table(1, rules={"rounds": 2, "ante": 2}, pace=0.01), server.guest("Bo")
    bo.send("join", table=ana.view.code, seat=3)
    play([ana, bo], until=lambda view: view.game.round == 2)
    server.crash()
    play([ana.connect(), bo.connect()])
    first, second = (chips[3] for chips in ana.view.history)
    assert first != 10
    assert {each.name: each.chips for each in ana.view.tonight}["Bo"] == second - first


def test_score_and_table_follow_a_move_to_a_new_token(server):
    ana, bo = finished(server)
    code, phone = ana.view.code, server.guest("Phone")
    ana.send("leave")
    phone.send("claim", code=ana.send("move_code")[0]["code"])
    phone.send("join", table=code)
    phone.send("start")
    play([phone, bo])
    assert {each.name: each.games for each in bo.view.tonight} == {"Ana": 2, "Bo": 2}
