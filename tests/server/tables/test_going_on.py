"""Whoever is missing, someone who is present can go on."""

import pytest

from sixes_server.command_errors import CommandError
from tests.harness.memory import play


def arrive(server, code, request="join", name="Late", **hello):
    guest = server.guest(name, **hello)
    guest.send(request, table=code)
    return guest


@pytest.mark.parametrize("pause", ["absent", "break"])
def test_after_a_restart_whoever_is_back_hosts_at_once_until_the_administrator_is(server, pause):
    ana, _, carmen, *_ = server.table()
    if pause == "break":
        ana.send("pause")
    server.crash()
    assert (carmen.connect().view.status.paused, carmen.view.hosting) == (pause, True)
    carmen.send("resume")
    play([carmen], until=lambda view: view.game.round == 2)
    assert (ana.connect().view.hosting, carmen.view.hosting) == (True, False)


def test_someone_who_is_away_but_online_hosts_before_anyone_offline(server):
    ana, bo, carmen = server.table(3)
    carmen.send("away", away=True)
    for guest in (ana, bo):
        guest.drop()
    server.wait(60)
    assert (carmen.view.status.paused, carmen.view.hosting) == ("absent", True)


def test_the_administrator_is_host_again_when_everyone_is_offline(server):
    ana, bo = server.table(2)
    spectator = arrive(server, ana.view.code, "watch")
    ana.drop()
    server.wait(30)
    assert spectator.view.host == 1
    bo.drop()
    assert spectator.view.host == 0


def test_a_moment_offline_cannot_get_the_administrator_kicked(server):
    ana, bo, carmen = server.table(3)
    for guest in (ana, carmen):
        guest.drop()
    assert bo.refused("kick", name="Ana") == "not_host"
    bo.send("kick", name="Carmen")
    server.wait(30)
    bo.send("kick", name="Ana")
    assert [each.bot for each in bo.view.sitters[:3]] == [True, False, True]


@pytest.mark.parametrize("goes", ["leaves", "drops"])
def test_a_person_hosts_rather_than_a_script_in_an_earlier_seat(server, goes):
    (ana,) = server.table(1, start=False)
    script, bo = arrive(server, ana.view.code, bot=True), arrive(server, ana.view.code, name="Bo")
    ana.send("leave") if goes == "leaves" else ana.drop()
    assert (bo.view.hosting, script.refused("start")) == (True, "not_host")
    server.crash()
    bo.connect().send("start")
    assert bo.view.phase == "playing"


def test_a_script_hosts_its_own_table_only_until_a_person_sits_down(server):
    script = server.guest("Script", bot=True)
    script.send("create")
    assert script.view.hosting
    bo = arrive(server, script.view.code)
    assert bo.view.hosting
    bo.send("kick", name="Script")
    assert script.view is None


def test_a_spectator_starts_a_table_full_of_scripts(server):
    first = server.guest("Script", bot=True)
    first.send("create", rules={"players": 3}, pace=0)
    scripts = [first, *(arrive(server, first.view.code, bot=True) for _ in range(2))]
    assert arrive(server, first.view.code, "watch", bot=True).refused("start") == "not_host"
    arrive(server, first.view.code, "watch").send("start")
    play(scripts)


def test_a_bot_makes_way_in_a_full_waiting_room_only_when_nobody_is_there_to_remove_it(server):
    (ana,) = server.table(1, start=False, rules={"players": 3})
    for _ in range(2):
        ana.send("add_bot")
    late = server.guest("Late")
    assert late.refused("join", table=ana.view.code) == "table_full"
    ana.drop()
    late.send("join", table=ana.view.code)
    assert (late.view.seat, late.view.hosting) == (1, True)


@pytest.mark.parametrize("order", ["arrives last", "was waiting"])
def test_a_latecomer_who_is_alone_takes_the_bots_seat_at_once_and_hosts(server, order):
    guests = server.table(3)
    code = guests[0].view.code
    late = arrive(server, code) if order == "was waiting" else None
    for guest in guests:
        assert late is None or late.view.seat is None
        guest.drop()
    late = late or arrive(server, code)
    assert (late.view.seat, late.view.hosting, late.view.status.paused) == (3, True, "absent")
    late.send("resume")
    play([late])
    assert late.send("games")[0]["games"][0]["place"] == late.view.game.place_of(3)


def test_a_latecomer_is_not_seated_early_as_a_script_or_to_see_a_second_hand(server):
    ana, bo = server.table(2)
    code = ana.view.code
    bo.send("leave")
    ana.drop()
    bo.send("join", table=code, seat=4)
    script = server.guest("Script", bot=True)
    script.send("join", table=code, seat=3)
    assert (bo.view.seat, script.view.seat) == (None, None)


def test_someone_who_left_in_this_round_gets_their_own_hand_back(server):
    ana, bo, carmen = server.table(3)
    code, hand = ana.view.code, carmen.view.hand
    for guest in (bo, carmen):
        guest.send("leave")
    ana.drop()
    carmen.send("join", table=code)
    assert (carmen.view.seat, carmen.view.hand) == (2, hand)


def test_whoever_claims_a_seat_is_seated_early_only_by_naming_another(server):
    (ana,) = server.table(1, pace=1)
    ana.drop()
    again = arrive(server, ana.view.code, name="Ana")
    assert again.view.seat is None
    again.send("join", table=ana.view.code, seat=2)
    assert (again.view.seat, again.view.hosting) == (2, True)


def test_a_spectator_cannot_have_bots_play_on_for_those_who_are_missing(server):
    guests = server.table(pace=1)
    code = guests[0].view.code
    spectator = arrive(server, code, "watch")
    for guest in guests[1:]:
        guest.drop()
    assert spectator.refused("resume") == "not_host"
    guests[0].drop()
    server.wait(3600)
    assert (spectator.view.game.moves, spectator.refused("kick", name="Bo")) == ([], "not_host")
    assert spectator.refused("resume") == "not_host"


@pytest.mark.parametrize("state", ["waiting", "absent", "break", "over"])
def test_the_administrator_goes_on_with_nobody_there(server, state):
    guests = server.table(start=state != "waiting", rules={"rounds": 1})
    code = guests[0].view.code
    if state == "break":
        guests[0].send("pause")
    elif state == "over":
        play(guests)
    server.crash()
    server.admin("go-on", code.lower())
    assert (server.lobby.find(code).phase, server.lobby.find(code).paused) == ("playing", None)
    server.wait(60)
    assert guests[0].connect().view.phase == "over"


def test_an_empty_room_pauses_the_game_again_once_someone_has_been_back(server):
    (ana,) = server.table(1, pace=1)
    ana.drop()
    server.admin("go-on", ana.view.code)
    ana.connect().drop()
    server.wait(3600)
    assert ana.connect().view.game.moves == []


def test_the_administrator_is_told_when_there_is_nothing_to_go_on_with(server):
    code = server.table()[0].view.code
    for wrong, why in ((code, "is not paused. `admin kick`"), ("NONE", "no table NONE")):
        with pytest.raises(CommandError, match=why):
            server.admin("go-on", wrong)
