"""Taking a player back, going back to one's own, and the ways back that must not exist."""

import pytest

from sixes_server.settings import DAY
from tests.harness.memory import Server, cards_in, play

SHORT = {"players": 3, "rounds": 2}


def claim(claimant, holder, **options):
    return claimant.send("claim", code=holder.send("move_code")[0]["code"], **options)


def refusal(guest, **hello):
    (answer,) = guest.connect(**hello).greeting
    return answer["code"]


@pytest.fixture
def mistake(server):
    """Ana is in mid-game with Bo, and Sol, who waits at a table of her own, has become Ana."""
    ana, bo = server.table(2, rules=SHORT)
    sol = server.guest("Sol", catch_up=True)
    sol.send("create")
    claim(sol, ana, keep=True)
    return ana, bo, sol


@pytest.mark.parametrize("first", ["Ana", "Sol"])
def test_both_undo_a_move_in_either_order_and_keep_their_seats(server, mistake, first):
    ana, bo, sol = mistake
    hand = ana.view.hand
    assert sol.last("you")["others"] == [{"player": sol.id, "name": "Sol"}]
    for each in (ana, sol) if first == "Ana" else (sol, ana):
        server.crash()
        each.connect(player=each.id)
    ana.connect()
    assert (ana.view.hand, sol.connect().view.name(0), sol.view.hosting) == (hand, "Sol", True)
    assert refusal(sol, player=ana.id) == "no_such_player"
    play([ana, bo.connect()])


def test_going_back_ends_the_connection_that_was_the_other_player(server, mistake):
    _ana, bo, sol = mistake
    as_ana = sol.wire
    sol.connect(player=sol.id)
    assert (as_ana.closed, bo.view.status.offline) == (True, [0])


def test_asking_changes_nothing(server, mistake):
    ana, bo, sol = mistake
    others = [{"player": ana.id, "name": "Ana", "moved": True}]
    for _ in range(2):
        assert ana.connect(ask=True).greeting == [
            {"type": "choose", "others": others, "moved": True}
        ]
    code = bo.send("move_code")[0]["code"]
    scanner = server.guest(ask=True, move_code=code)
    assert scanner.greeting == [{"type": "choose", "code_owner": "Bo"}]
    assert (scanner.wire.closed, bo.wire.closed, sol.wire.closed) == (True, False, False)
    assert server.database.execute("SELECT count(*) FROM players").get == 3
    assert scanner.connect(move_code=code).id == bo.id


@pytest.mark.parametrize("meanwhile", ["someone signs in", "a week", "another move"])
def test_the_old_device_loses_its_way_back(server, mistake, meanwhile):
    ana, _bo, sol = mistake
    id = ana.id
    if meanwhile == "someone signs in":
        ana.connect(name="Berta")
    elif meanwhile == "a week":
        server.epoch += 7 * DAY + 1
    else:
        claim(server.guest("Phone"), sol)
    assert refusal(ana, player=id) == "no_such_player"


def test_taking_back_cancels_a_code_that_the_other_device_asked_for(server, mistake):
    ana, _bo, sol = mistake
    code = sol.send("move_code")[0]["code"]
    ana.connect(player=ana.id)
    assert sol.last("error")["cause"] == "moved"
    assert refusal(sol, move_code=code) == "no_such_player"


def test_the_way_back_to_ones_own_player_does_not_run_out(server, mistake):
    _ana, _bo, sol = mistake
    id = sol.id
    server.crash(down_for=30 * DAY)
    assert sol.connect(player=id).last("welcome")["name"] == "Sol"


def test_a_stranger_and_a_banned_player_have_no_way_back(server, mistake):
    ana, _bo, _sol = mistake
    assert refusal(server.guest("Eve"), player=ana.id) == "no_such_player"
    server.admin("ban", "Ana")
    assert refusal(ana, player=ana.id) == "banned"


def test_a_device_that_had_no_player_can_start_its_own(server):
    ana, bo = server.table(2)
    new = server.guest(move_code=ana.send("move_code")[0]["code"], catch_up=True)
    assert new.last("welcome")["moved_here"]
    assert (new.connect(name="Sol", player=0).view, bo.view.name(0)) == (None, "Ana")
    assert ana.connect(player=ana.id).view.seat == 0


def test_two_who_sit_at_one_table_cannot_share_a_device(server):
    ana, bo = server.table(2, start=False)
    assert claim(bo, ana, keep=True)[0]["code"] == "already_seated"


def test_whoever_has_left_a_round_cannot_claim_another_hand_of_it(server):
    ana, bo = server.table(2)
    bo.send("leave")
    assert claim(bo, ana)[0]["code"] == "not_now"


def test_whoever_goes_back_is_given_no_second_hand_of_the_round(server):
    (ana,) = server.table(1, rules=SHORT)
    sol = server.guest("Sol")
    claim(sol, ana, keep=True)
    sol.connect(player=sol.id).send("join", table=ana.view.code, seat=1)
    assert (sol.view.seat, sol.view.hand) == (None, [])


def test_a_device_cannot_change_between_two_seats_of_a_round(server):
    ana, sol = server.guest("Ana"), server.guest("Sol")
    code = sol.send("create", rules=SHORT)[0]["code"]
    claim(sol, ana, keep=True)
    sol.send("join", table=code)
    sol.send("start")
    assert refusal(sol, player=sol.id) == "not_now"
    assert not cards_in(sol.greeting)


def test_a_new_token_replaces_an_old_one_once_and_only_with_the_password():
    server = Server(password="pw")
    ana = server.guest(password="pw")
    assert server.guest(old_token=ana.token).greeting[0]["code"] == "wrong_password"
    new = server.guest(old_token=ana.token, password="pw")
    server.crash()
    assert new.connect(password="pw").id == ana.id
    assert server.guest(old_token=ana.token, password="pw").id != new.id
    assert ana.connect(password="pw").id != new.id


def test_a_code_lasts_a_week_however_long_paused_games_are_kept():
    server = Server(keep_paused_days=1)
    code = server.guest().send("move_code")[0]["code"]
    server.crash(down_for=6 * DAY)
    assert server.guest("Phone").send("claim", code=code)[0]["name"] == "Ana"


def test_a_device_that_is_two_moves_behind_is_asked_and_is_shown_no_second_hand(server):
    (first,) = server.table(1, pace=1)
    code, last = first.view.code, first
    for _ in range(2):
        last = server.guest(move_code=last.send("move_code")[0]["code"])
    assert first.connect(player=last.id).greeting[0]["code"] == "no_such_player"
    assert first.connect(ask=True).greeting == [{"type": "choose", "moved": True}]
    first.name = "Eva"
    first.connect(player=0)
    server.crash()
    first.connect().send("join", table=code)
    assert first.view.seat is None
