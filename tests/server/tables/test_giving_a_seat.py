"""Someone comes back without their token, and the table's host gives them their seat."""

import pytest

from sixes_server.command_errors import CommandError
from tests.harness.memory import cards_in, framed, play


def namesake(guest, request="join"):
    """The guest drops, and is at the table again with a new token."""
    code = guest.view.code
    guest.drop()
    newcomer = guest.server.guest(guest.name)
    newcomer.send(request, table=code)
    return newcomer


def claims(guest):
    view = guest.view
    everyone = [*view.status.spectators, *filter(None, view.sitters)]
    return {each.name: each.claims for each in everyone if each.claims is not None}


@pytest.mark.parametrize(("people", "request_"), [(2, "join"), (2, "watch"), (5, "watch")])
def test_the_host_gives_a_held_seat_with_its_hand_chips_and_name(server, people, request_):
    ana, bo, *rest = guests = server.table(people)
    play(guests, until=lambda view: view.game.round == 2 and view.turn and view.turn.seat == 0)
    again = namesake(bo, request_)
    assert (again.view.seat, again.view.hand, claims(ana)) == (None, [], {"Bo 2": 1})
    again.heard.clear()
    ana.send("give_seat", name="bo 2")
    assert again.heard[0] == {"type": "you", "name": "Bo", "table": ana.view.code}
    assert [each["type"] for each in again.heard[1:]] == ["table", "turn"]
    assert (again.view.seat, again.view.hand, again.view.game) == (1, bo.view.hand, bo.view.game)
    assert (ana.view.name(1), ana.view.status.offline, ana.view.status.spectators) == ("Bo", [], [])
    assert (bo.connect().view, bo.last("welcome")["name"]) == (None, "Bo 2")
    play([ana, again, *rest])
    assert ana.view.game_over.names[1] == "Bo"


@pytest.mark.parametrize("private", [False, True])
def test_the_welcome_says_that_a_seat_is_held_but_names_only_a_public_table(server, private):
    ana, bo = server.table(2, private=private)
    assert "held" not in server.guest("Bo").last("welcome")
    bo.drop()
    welcome = server.guest("b O").last("welcome")
    assert (welcome["held"], welcome.get("held_at")) == (True, None if private else ana.view.code)
    assert "held" not in server.guest("Carmen").last("welcome")
    assert "held" not in bo.connect().last("welcome")


def test_a_claim_lasts_only_while_the_seats_player_is_offline(server):
    ana, bo = server.table(2)
    server.guest("Bo").send("watch", table=ana.view.code)
    assert (claims(ana), ana.refused("give_seat", name="Bo 2")) == ({}, "no_such_player")
    bo.drop()
    assert claims(ana) == {"Bo 2": 1}
    bo.connect()
    assert (claims(ana), ana.refused("give_seat", name="Bo 2")) == ({}, "no_such_player")


def test_only_the_host_gives_a_seat_and_only_to_someone_who_asked_for_its_name(server):
    ana, bo, carmen = server.table(3)
    again = namesake(bo)
    server.guest("Bo 7").send("watch", table=ana.view.code)
    elsewhere = server.guest("Bo").last("welcome")["name"]
    assert [each.refused("give_seat", name="Bo 2") for each in (again, carmen)] == ["not_host"] * 2
    for name in ("Bo 7", elsewhere, "Bo", "Carmen", "Nobody", ""):
        assert ana.refused("give_seat", name=name) == "no_such_player"


def test_asking_by_renaming_is_a_claim_and_renaming_again_ends_it(server):
    ana, bo = server.table(2)
    bo.drop()
    guest = server.guest("User")
    for name, claimed in (("Bo", {"Bo 2": 1}), ("Other", {})):
        guest.send("rename", name=name)
        guest.send("watch", table=ana.view.code)
        assert claims(ana) == claimed
        guest.send("leave")


def test_in_a_waiting_room_the_newcomer_moves_over_with_their_own_contribution(server):
    ana, bo = server.table(2, start=False)
    commitment = ana.view.commitment
    bo.send("contribute", commitment=commitment, contribution="b" * 64)
    again = namesake(bo)
    again.send("contribute", commitment=commitment, contribution="c" * 64)
    server.crash()
    assert claims(ana.connect()) == {}
    assert (again.connect().view.seat, claims(ana)) == (2, {"Bo 2": 1})
    ana.send("give_seat", name="Bo 2")
    assert [each and each.name for each in ana.view.sitters] == ["Ana", "Bo", None, None, None]
    ana.send("start")
    assert ana.view.deal.contributions == [None, "c" * 64, None, None, None]


def test_the_old_tokens_contribution_is_dropped(server):
    ana, bo = server.table(2, start=False)
    bo.send("contribute", commitment=ana.view.commitment, contribution="b" * 64)
    namesake(bo, "watch")
    ana.send("give_seat", name="Bo 2")
    ana.send("start")
    assert ana.view.deal.contributions == [None] * 5


def test_whoever_has_taken_a_bots_seat_is_given_their_own_only_between_rounds(server):
    ana, bo = server.table(2, pace=1)
    again = namesake(bo)
    play([ana], until=lambda view: view.game.round == 2)
    assert (again.view.seat, claims(ana)) == (2, {"Bo 2": 1})
    assert ana.refused("give_seat", name="Bo 2") == "not_now"
    play([ana, again], until=lambda view: view.round_over)
    ana.send("give_seat", name="Bo 2")
    assert (again.view.seat, ana.view.sitters[2].bot) == (1, True)
    play([ana, again])


@pytest.mark.parametrize("trick", ["nothing", "restart", "transfer code"])
def test_whoever_has_left_another_hand_must_wait_for_the_next_round(server, trick):
    ana, bo, carmen = server.table(3)
    code, hidden = ana.view.code, set(bo.view.hand)
    bo.drop()
    carmen.send("leave")
    carmen.name = "Bo"
    if trick == "restart":
        server.crash()
        ana.connect()
    if trick == "transfer code":
        move_code, carmen = carmen.send("move_code")[0]["code"], server.guest("Bo")
        carmen.send("claim", code=move_code)
    carmen.drop()
    carmen.connect().send("watch", table=code)
    assert ana.refused("give_seat", name="Bo 2") == "not_now"
    assert not cards_in(carmen.heard) & hidden - ana.view.game.columns.down
    play([ana], until=lambda view: view.game.round == 2)
    ana.send("give_seat", name="Bo 2")
    assert carmen.view.seat == 1


def test_the_old_token_can_be_given_its_own_hand_back_but_no_other(server):
    ana, bo, carmen = server.table(3)
    again = namesake(bo)
    ana.send("give_seat", name="Bo 2")
    carmen.drop()
    bo.name = "Carmen"
    bo.connect().send("watch", table=ana.view.code)
    assert ana.refused("give_seat", name="Carmen 2") == "not_now"
    bo.send("leave")
    for guest in (bo, again):
        guest.drop()
    bo.name = "Bo"
    bo.connect().send("watch", table=ana.view.code)
    ana.send("give_seat", name="Bo 2")
    assert bo.view.hand == again.view.hand


def test_a_seat_given_on_its_turn_has_the_whole_clock(server):
    guests = server.table(turn_seconds=20)
    play(guests, until=lambda view: view.turn.seat == 1)
    again = namesake(guests[1], "watch")
    server.wait(19)
    guests[0].send("give_seat", name="Bo 2")
    assert (again.view.my_turn, again.view.turn.seconds) == (True, 20)


def test_giving_one_seat_leaves_anothers_clock_running(server):
    guests = server.table(turn_seconds=20)
    play(guests, until=lambda view: view.turn.seat == 2)
    namesake(guests[1], "watch")
    server.wait(15)
    guests[0].send("give_seat", name="Bo 2")
    assert guests[2].view.turn.seconds == 5


@pytest.mark.parametrize("committed", [False, True])
def test_after_a_kill_exactly_one_token_has_the_seat(server, committed):
    ana, bo = server.table(2)
    again = namesake(bo)
    (ana.write if committed else ana.send_uncommitted)(framed("give_seat", name="Bo 2"))
    server.crash()
    has, has_not = (again, bo) if committed else (bo, again)
    other = has_not.connect().view  # A newcomer who was given nothing is still watching.
    assert (other and other.seat, has.connect().view.seat) == (None, 1)
    assert (has.last("welcome")["name"], has_not.last("welcome")["name"]) == ("Bo", "Bo 2")


def test_the_game_counts_once_and_whole_for_the_new_token(server):
    ana, bo = server.table(2)
    play([ana, bo], until=lambda view: won(ana))
    again = namesake(bo)
    ana.send("give_seat", name="Bo 2")
    play([ana, again])
    rows = {each["name"]: each for each in again.send("standings")[0]["with_people"]}
    assert (sorted(rows), rows["Bo"]["you"], rows["Bo"]["games"]) == (["Ana", "Bo"], True, 1)
    assert (rows["Bo"]["rounds_won"], rows["Bo"]["best"]) == (won(ana), ana.view.game.place_of(1))
    assert again.send("review", game=ana.view.game_number, round=1)[0]["seat"] == 1
    assert bo.connect().send("games")[0]["games"] == []


def won(guest):
    return sum(each["winner"] == 1 for each in guest.heard if each["type"] == "round_over")


@pytest.mark.parametrize("restart", [False, True])
def test_a_finished_game_stays_with_the_token_that_finished_it(server, restart):
    ana, bo = server.table(2, rules={"rounds": 1})
    play([ana, bo])
    if restart:
        server.crash()
        ana.connect()
    again = namesake(bo)
    ana.send("give_seat", name="Bo 2")
    assert again.view.seat == 1
    assert [len(each.send("games")[0]["games"]) for each in (again, bo.connect())] == [0, 1]


def test_the_hosts_own_seat_is_given_by_whoever_hosts_meanwhile(server):
    ana, bo = server.table(2)
    again = namesake(ana)
    bo.send("give_seat", name="Ana 2")
    assert (again.view.seat, again.view.hosting, again.view.away) == (0, True, False)


def test_someone_else_hosts_meanwhile_though_the_newcomer_has_an_earlier_seat(server):
    ana, leaver, carmen = server.table(3, start=False)
    leaver.send("leave")
    again = namesake(ana)
    assert (again.view.seat, carmen.view.seat) == (1, 2)
    carmen.send("give_seat", name="Ana 2")
    assert (again.view.seat, again.view.hosting) == (0, True)


def test_a_table_stays_its_hosts_when_they_are_given_another_seat(server):
    luz = server.guest("Luz")
    owner, bo = server.guest("Luz"), server.guest("Bo")
    owner.send("create")
    for guest in (bo, luz):
        guest.send("join", table=owner.view.code)
    luz.drop()
    assert (owner.view.hosting, claims(bo)) == (True, {"Luz 2": 2})
    server.admin("give-seat", "Luz 2")
    assert (owner.view.seat, owner.view.hosting) == (2, True)


def test_a_newcomer_who_hosts_meanwhile_cannot_give_themselves_the_seat(server):
    (ana,) = server.table(1, start=False)
    again = namesake(ana)
    assert (again.view.hosting, claims(again)) == (True, {"Ana 2": 0})
    assert again.refused("give_seat", name="Ana 2") == "no_such_player"


def test_a_newcomer_among_bots_sees_no_hand_until_the_administrator_gives_the_seat(server):
    (ana,) = server.table(1, pace=1)
    again = namesake(ana)
    server.wait(3600)
    assert (again.view.seat, again.refused("give_seat", name="Ana 2")) == (None, "not_host")
    assert server.admin("give-seat", "ana 2") == "Ana 2 now has the seat and the name of Ana."
    assert (again.view.hand, again.view.status.paused) == (ana.view.hand, None)


def test_the_administrator_is_told_why_a_seat_cannot_be_given(server):
    _, bo = server.table(2)
    bo.drop()
    server.guest("Bo")
    for name, why in (("Bo 2", "must first join or watch"), ("Ana", "did not ask for the name")):
        with pytest.raises(CommandError, match=why):
            server.admin("give-seat", name)


def test_a_scripts_seat_says_so_even_after_a_restart(server):
    (ana,) = server.table(1, start=False)
    server.guest("Script", bot=True).send("join", table=ana.view.code)
    assert [each and each.get("script") for each in ana.last("table")["seats"][:2]] == [None, True]
    server.crash()
    assert [each.script for each in ana.connect().view.sitters[:2]] == [False, True]


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "a round", "leaving"])
def test_a_stranger_who_becomes_host_can_neither_give_nor_clear_a_held_seat(server, meanwhile):
    ana, bo = server.table(2)
    code = ana.view.code
    for guest in (ana, bo):
        guest.drop()
    stranger, accomplice = server.guest("Eve"), server.guest("Bo")
    stranger.send("join", table=code)
    if meanwhile == "a restart":
        server.crash()
        stranger.connect()
        accomplice.connect()
    elif meanwhile == "a round":
        stranger.send("resume")
        play([stranger], until=lambda view: view.game.round == 2)
    elif meanwhile == "leaving":
        stranger.send("leave")
        stranger.send("join", table=code)
    accomplice.send("watch", table=code)
    assert (stranger.view.hosting, stranger.view.status.owner_gives) == (True, [1])
    assert stranger.refused("give_seat", name="Bo 2") == "not_host"
    assert stranger.refused("kick", name="Bo") == "not_host"
    assert accomplice.view.hand == []
    server.admin("give-seat", "Bo 2")
    assert accomplice.view.seat == 1
