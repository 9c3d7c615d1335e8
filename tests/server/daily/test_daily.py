from datetime import date, timedelta

import pytest

from sixes_protocol.audit import check_game
from sixes_protocol.framing import read_event
from sixes_server.bots.levels import expert, steadiest
from sixes_server.daily import challenges
from sixes_server.settings import DAY, Settings
from tests.harness.memory import EPOCH, Server, framed, last_card, play_alone
from tests.harness.storage import serving

TODAY = date.fromtimestamp(EPOCH)


def challenge(guest, choose=steadiest, **fields):
    guest.send("daily", pace=0, **fields)
    play_alone(guest, choose)
    return guest.last("game_over")["challenge"]


def results(guest, **fields):
    return guest.send("daily_results", **fields)[0]


def test_it_is_three_rounds_at_a_private_table_with_no_hints_clock_or_company(server):
    ana, bo = server.guest("Ana"), server.guest("Bo")
    answers = [each["type"] for each in ana.send("daily")]
    assert answers[-3:] == ["table", "dealt", "turn"]
    options = ana.view.options
    assert (options.private, options.turn_seconds, options.rules.rounds) == (True, 0, 3)
    play_alone(ana, until=lambda view: view.my_turn)
    assert ana.refused("hint") == "no_hints"
    assert ana.refused("away", away=True) == ana.refused("invite", name="Bo") == "not_now"
    assert bo.refused("watch", table=ana.view.code) == "not_now"
    play_alone(ana)
    assert ana.refused("start") == ana.refused("configure", hints=True) == "not_now"
    check_game(read_event(ana.send("fetch", game=ana.view.game_number)[0]).saved)


def test_a_date_gives_the_same_game_on_every_server_and_another_date_another():
    games = []
    for seed, day in (1, "2026-03-01"), (2, "2026-03-01"), (1, "2026-03-02"):
        ana = Server(seed=seed).guest()
        challenge(ana, date=day)
        games.append([each for each in ana.heard if each["type"] in ("played", "passed")])
    assert games[0] == games[1] != games[2]


def test_whoever_plays_as_expert_does_makes_par_with_no_mistake(server):
    result = challenge(server.guest(), expert)
    assert result["date"] == str(TODAY)
    assert result["good"] == result["choices"] == sum(map(len, result["marks"])) > 12
    assert result["chips"] == result["par"]


def test_only_the_first_try_counts_and_others_see_it(server):
    ana, bo = server.guest("Ana"), server.guest("Bo")
    first = challenge(ana, last_card)
    second = challenge(ana, expert)
    assert (first.get("again"), second["again"]) == (None, True)
    challenge(bo, expert)
    seen = results(bo)["results"]
    assert [(it["name"], it.get("you")) for it in seen] == [("Bo", True), ("Ana", None)]
    assert seen[1]["good"] == first["good"] < first["choices"]
    assert results(ana)["own"] == first
    assert ana.send("standings")[0]["with_bots"][-1]["games"] == 1
    ana.send("leave")
    assert ana.send("daily", unless_done=True) == [results(ana)]


@pytest.mark.parametrize("how", ["leave", "crash", "another day", "weeks away"])
def test_it_is_taken_up_where_it_was_left(server, how):
    unbroken = challenge(server.guest("Bo"), last_card)
    ana = server.guest("Ana")
    ana.send("daily", pace=0)
    play_alone(ana, last_card, until=lambda view: view.game.round == 2 and len(view.hand) == 5)
    hand = list(ana.view.hand)
    if how == "leave":
        ana.send("leave")
    elif how == "another day":
        ana.send("daily", date="2020-02-29")
    elif how == "crash":
        server.crash()
        ana.connect()
    else:
        server.settings = Settings(keep_paused_days=7)
        server.crash()
        server.wait(8 * DAY)
        ana.connect()
    ana.send("daily", date=str(TODAY))
    assert ana.view.hand == hand
    play_alone(ana, last_card)
    assert ana.last("game_over")["challenge"] == unbroken | {"game": ana.view.game_number}


def test_a_streak_counts_days_that_were_played_on_the_day(server):
    ana = server.guest()
    challenge(ana, date=str(TODAY - timedelta(1)))
    streaks = [results(ana)["streak"]]
    for plays in (True, True, False, False, True):
        if plays:
            challenge(ana)
        streaks.append(results(ana)["streak"])
        server.epoch += DAY
    assert streaks == [0, 1, 2, 2, 0, 1]


@pytest.mark.parametrize(
    "day", ["2026-02-30", "20260101", "2026-1-1", "today", "", "2026-W01-1", 5]
)
def test_a_wrong_date_is_refused(server, day):
    assert server.guest().refused("daily", date=day) == "bad_message"


def test_a_day_that_is_still_to_come_is_refused(server):
    (refusal,) = server.guest().send("daily", date=str(TODAY + timedelta(1)))
    assert refusal["code"] == "not_now"
    assert str(TODAY) in refusal["message"]


def test_a_game_against_bots_is_kept_for_the_next_session_if_asked(server):
    (ana,) = server.table(1)
    hand = list(ana.view.hand)
    assert ana.refused("daily") == "already_seated"
    challenge(ana, set_aside=True)
    ana.send("leave")
    server.crash()
    assert ana.connect().view.hand == hand
    play_alone(ana)
    assert len(ana.send("games")[0]["games"]) == 2


def test_a_game_with_other_people_is_never_set_aside(server):
    ana, _bo = server.table(2)
    assert ana.refused("daily", set_aside=True) == "already_seated"


def test_a_move_at_another_table_does_not_wait_for_the_deals_to_be_picked(server):
    (bo,) = server.table(1)
    ana, order = server.guest("Ana"), []
    for guest in (ana, bo):
        hear = guest.wire.send
        guest.wire.send = lambda frames, it=guest, hear=hear: (order.append(it), hear(frames))
    ana.wire.arrive(framed("daily"))
    bo.move()
    assert (order[0], bool(ana.view.daily)) == (bo, True)


def test_results_follow_a_merge_and_go_with_a_deleted_player(server):
    old, new = server.guest("Ana"), server.guest("Ana")
    first = challenge(old)
    old.send("leave")
    old.drop()
    server.admin("merge", f"{new.id} {old.id}")
    assert results(new)["own"] == first
    new.send("forget")
    assert results(server.guest("Bo"))["results"] == []


def test_no_unfinished_game_overwrites_another(server):
    (ana,) = server.table(1)
    hands = [list(ana.view.hand)]
    ana.send("daily", set_aside=True)
    challenge_hand = list(ana.view.hand)
    ana.send("leave")
    ana.send("create", pace=1)
    ana.send("start")
    hands.append(list(ana.view.hand))
    ana.send("daily", set_aside=True)
    ana.send("leave")
    server.crash()
    for hand in reversed(hands):
        assert ana.connect().view.hand == hand
        ana.send("leave")
    ana.send("daily")
    assert ana.view.hand == challenge_hand


def test_a_game_that_was_set_aside_and_cannot_be_read_keeps_nobody_out(server):
    (ana,) = server.table(1)
    ana.send("daily", set_aside=True)
    ana.send("leave")
    server.database.execute("UPDATE rounds SET moves = ' 6D 6D'")
    assert ana.connect().greeting[0]["type"] == "welcome"
    assert ana.view is None


def test_format_5_has_a_streak_mistakes_to_practise_and_a_challenge_that_goes_on(tmp_path):
    with serving(5, tmp_path) as server:
        fe = server.guest("Fe", token="f" * 32)
        assert fe.send("daily_results")[0]["streak"] == 1
        assert fe.send("practise")[0]["mistakes"] > 1
        fe.send("daily", date="2026-01-01")
        assert fe.view.game.round == 2
        play_alone(fe)
        assert len(fe.view.game_over.challenge.marks) == 3


def test_it_counts_against_the_limit_on_storage():
    guest = Server(storage_burst=1).guest(address="192.0.2.7")
    guest.send("lobby_chat", text="one")
    assert guest.refused("daily") == "too_fast"


def test_the_asker_is_listed_even_below_the_days_best(server, monkeypatch):
    monkeypatch.setattr(challenges, "_LEADERS", 1)
    ana, bo = server.guest("Ana"), server.guest("Bo")
    challenge(ana, expert)
    challenge(bo, last_card)
    assert [each["name"] for each in results(ana)["results"]] == ["Ana"]
    assert [each["name"] for each in results(bo)["results"]] == ["Ana", "Bo"]
