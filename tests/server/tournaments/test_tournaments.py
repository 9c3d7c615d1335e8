"""Tournaments, from the first entrant to the podium."""

from collections import Counter

import pytest

from sixes_server.command_errors import CommandError
from sixes_server.results import ledger, past_games
from sixes_server.settings import DAY
from sixes_server.tournaments import games
from tests.harness.memory import Server, in_turn
from tests.harness.storage import dump, stored_tournaments

QUICK = {"rules": {"rounds": 1, "players": 3}, "pace": 0, "turn_seconds": 0}


def tournament(server, people=4, start=False, **options):
    """Its organiser, who has not entered, and its entrants."""
    organiser = server.guest("Org")
    code = organiser.send("create_tournament", **QUICK | options)[0]["code"]
    entrants = [server.guest(f"P{number}") for number in range(people)]
    for each in entrants:
        each.send("enter", tournament=code)
    if start:
        organiser.send("next_game")
    return organiser, entrants


def told(guest):
    return guest.last("tournament")


def standing(guest, name):
    return next((each for each in told(guest)["standings"] if each["name"] == name), None)


def finish(listener, entrants):
    for _ in range(100_000):
        if told(listener)["phase"] != "playing":
            return
        guest.move() if (guest := in_turn(entrants)) else listener.server.wait(0.5)
    raise AssertionError("a table is held up")


def at_tables(entrants):
    tables = {}
    for each in entrants:
        tables.setdefault(each.view.code, []).append(each)
    return list(tables.values())


def kinds(answers):
    return [each["type"] for each in answers]


def points(chips, seat):
    return ledger.score("played", seat, chips, 0, 0).points


def test_points_are_for_seats_beaten_and_half_for_seats_level():
    assert [points([9, 0, 9, 4, 9], seat) for seat in range(5)] == [3, 0, 3, 1, 3]


def test_seven_people_play_three_games_to_a_podium(server):
    organiser, entrants = tournament(server, 7, rules={"rounds": 1})
    expected = {each.name: [0, 0] for each in entrants}
    assert (told(organiser)["phase"], "entered" in told(organiser)) == ("waiting", False)
    for game in (1, 2, 3):
        organiser.send("next_game")
        assert organiser.refused("next_game") == "not_now"
        assert sorted(map(len, at_tables(entrants))) == [3, 4]
        assert {(each.view.tournament, each.view.hosting) for each in entrants} == {
            (told(organiser)["code"], False)
        }
        finish(organiser, entrants)
        for each in entrants:
            chips, seat = each.view.game_over.chips, each.view.seat
            expected[each.name][0] += points(chips, seat)
            expected[each.name][1] += chips[seat] - 10
        assert told(organiser)["game"] == game
        assert len(server.lobby.tables) == 2
    final = told(organiser)["standings"]
    assert {each["name"]: [each["points"], each["chips"]] for each in final} == expected
    for row in final:
        ahead = sum(other > expected[row["name"]] for other in expected.values())
        assert row["place"] == ahead + 1
    assert [each["place"] for each in final] == sorted(each["place"] for each in final)
    assert {(told(each)["phase"], each.count("left")) for each in entrants} == {("over", 0)}
    assert organiser.refused("next_game") == organiser.refused("end_tournament") == "not_now"


def test_two_hundred_enter_without_a_message_to_each_for_each_and_no_more_fit():
    server = Server()
    organiser, entrants = tournament(server, 200, rules={"rounds": 1})
    code = told(organiser)["code"]
    assert server.guest().refused("enter", tournament=code) == "table_full"
    server.wait(0.5)
    assert len(told(entrants[0])["standings"]) == 200
    assert entrants[0].count("tournament") < 25
    organiser.send("next_game")
    assert Counter(map(len, at_tables(entrants))) == {5: 40}


def test_what_is_refused_and_why(server):
    organiser, (ana,) = tournament(server, 1, games=1)
    code, bo = told(ana)["code"], server.guest("Bo")
    for kind in ("next_game", "end_tournament", "withdraw", "sync"):
        assert bo.refused(kind) == "no_such_table"
    assert ana.refused("next_game") == ana.refused("remove_entrant", name="Org") == "not_host"
    assert organiser.refused("next_game") == "not_now"
    assert organiser.refused("remove_entrant", name="Bo") == "no_such_player"
    assert {bo.refused("create_tournament", games=games) for games in (0, 21)} == {"bad_message"}
    table = bo.send("create")[0]["code"]
    assert {bo.refused("enter", tournament=each) for each in ("", table)} == {"no_such_table"}
    other = bo.send("create_tournament")[0]["code"]
    move_code = bo.send("move_code")[0]["code"]
    assert {
        ana.refused("enter", tournament=other),
        ana.refused("watch", table=other),
        ana.refused("claim", code=move_code),
        organiser.refused("create_tournament"),
    } == {"already_seated"}
    organiser.send("enter", tournament=code.lower())
    organiser.send("next_game")
    late = server.guest()
    assert late.refused("enter", tournament=code) == "not_now"
    assert late.refused("join", table=ana.view.code) == "table_full"
    assert {organiser.refused(kind) for kind in ("start", "pause", "configure")} == {"not_host"}


def test_a_tournament_and_its_tables_count_against_the_limits():
    server = Server(tables=2)
    organiser, entrants = tournament(server, 4)
    assert organiser.refused("next_game") == "server_full"
    entrants.pop().send("withdraw")
    for _ in range(2):
        organiser.send("next_game")
        finish(organiser, entrants)
    assert server.guest().refused("create_tournament") == "server_full"


@pytest.mark.parametrize("private", [False, True])
def test_only_a_public_one_is_listed_and_its_tables_never_are(server, private):
    organiser, (ana, _) = tournament(server, 2, start=True, private=private)
    code, outsider = told(organiser)["code"], server.guest("Bo")
    (listed,), (who,) = outsider.send("list"), outsider.send("who")
    assert listed["tables"] == []
    assert [each["code"] for each in listed.get("tournaments", [])] == ([] if private else [code])
    assert (ana.view.code in repr(who), len(code)) == (not private, 6 if private else 4)
    ana.send("invite", name="Bo")
    assert outsider.last("invited")["table"] == code


def test_a_client_that_knows_only_join_enters_and_is_told_to_wait(server):
    organiser, _ = tournament(server, 1)
    old = server.guest("Old")
    assert kinds(old.send("join", table=told(organiser)["code"])) == ["notice", "tournament"]
    organiser.send("next_game")
    assert old.view.hand


def test_whoever_finishes_early_sees_the_standings_and_can_watch_another_table(server):
    organiser, entrants = tournament(server, start=True)
    quick, slow = at_tables(entrants)
    while quick[0].view.phase != "over":
        in_turn(quick).move()
    assert [standing(quick[0], each[0].name).get("games") for each in (quick, slow)] == [1, None]
    (running,) = (each["code"] for each in told(quick[0])["tables"] if each["playing"])
    for each in quick:
        each.send("watch", table=running)
    finish(organiser, slow)
    organiser.send("next_game")
    assert all(each.view.hand for each in entrants)


def test_a_latecomer_plays_from_the_next_game_unless_they_are_playing_elsewhere(server):
    organiser, entrants = tournament(server, 2, start=True)
    late, (busy,) = server.guest("Late"), server.table(1)
    for each in (late, busy):
        each.send("enter", tournament=told(organiser)["code"])
    assert late.view is None
    finish(organiser, entrants)
    organiser.send("next_game")
    assert (late.view.tournament, busy.view.tournament) == (told(late)["code"], None)


@pytest.mark.parametrize("how", ["withdraw", "leave"])
def test_a_leaver_holds_nobody_up_keeps_earlier_points_and_may_come_back(server, how):
    organiser, (ana, *others) = tournament(server, start=True)
    finish(organiser, [ana, *others])
    earlier = standing(organiser, "P0")
    organiser.send("next_game")
    assert kinds(ana.send(how)) == ["left", "tournament"]
    assert standing(organiser, "P0")["withdrawn"]
    ana.send("enter", tournament=told(ana)["code"])
    finish(organiser, others)
    assert standing(organiser, "P0") | {"place": 0} == earlier | {"place": 0}
    organiser.send("next_game")
    assert ana.view.hand


def test_a_table_that_everyone_leaves_or_that_is_closed_holds_nobody_up(server):
    organiser, entrants = tournament(server, start=True)
    left, closed = at_tables(entrants)
    for each in left:
        each.send("leave")
    server.admin("close", closed[0].view.code)
    assert told(organiser)["phase"] == "between"
    assert {each["name"] for each in told(organiser)["standings"]} == {e.name for e in closed}


def test_the_offline_and_the_idle_have_stand_ins_and_the_long_gone_sit_out(server):
    organiser, entrants = tournament(server, start=True)
    gone, idle = at_tables(entrants)
    for each in gone:
        each.drop()
    server.wait(250)
    assert told(organiser)["phase"] == "between"
    assert [each["games"] for each in told(organiser)["standings"]] == [1] * 4
    assert server.guest(gone[0].name).greeting[0]["name"] != gone[0].name
    organiser.send("next_game")
    assert all("table" in each for each in told(organiser)["standings"])
    finish(organiser, idle)
    server.wait(400)
    organiser.send("next_game")
    assert ["table" in standing(organiser, e.name) for e in (*gone, *idle)] == [0, 0, 1, 1]


def test_an_absent_organiser_holds_nobody_up(server):
    organiser, (ana,) = tournament(server, 1)
    organiser.drop()
    server.wait(300)
    assert "starts_in" not in told(ana)
    bo = server.guest("Bo")
    assert bo.send("enter", tournament=told(ana)["code"])[0]["starts_in"] == 60
    server.wait(60)
    finish(ana, [ana, bo])
    assert (told(ana)["starts_in"], told(ana)["organiser_offline"]) == (60, True)
    organiser.connect()
    server.wait(599)
    assert told(ana)["game"] == 1
    server.wait(1)
    assert told(ana)["game"] == 2


def test_a_kill_at_any_stage_changes_nothing_and_play_waits_for_someone_to_return(server):
    organiser, entrants = tournament(server, games=2, turn_seconds=5)

    def kill():
        before = told(organiser), [each.view and each.view.hand for each in entrants]
        server.crash()
        server.wait(500)
        for each in (*entrants, organiser):
            assert each.connect().greeting[0]["tournament"] == before[0]["code"]
            assert kinds(each.greeting)[-1] == "tournament"
        assert (told(organiser), [each.view and each.view.hand for each in entrants]) == before

    for _ in range(2):
        kill()
        organiser.send("next_game")
        in_turn(entrants).move()
        kill()
        finish(organiser, entrants)
    kill()
    assert [each["games"] for each in told(organiser)["standings"]] == [2] * 4


def test_a_result_is_stored_with_the_last_move(server):
    organiser, entrants = tournament(server, 3, start=True)
    seen, hear = [], entrants[0].wire.send

    def hear_then_look(frames):
        hear(frames)
        (live,) = stored_tournaments(server.database)
        results = past_games.of_tournament(server.database, live.number)
        seen.append((entrants[0].view.phase, sum(each.score.part == "played" for each in results)))

    entrants[0].wire.send = hear_then_look
    finish(organiser, entrants)
    assert set(seen) == {("playing", 0), ("over", 3)}


def test_a_crowded_table_becomes_a_tournament_under_the_same_code(server):
    ana, bo = server.table(2, start=False, rules={"players": 3, "rounds": 1})
    code = ana.view.code
    watcher, kicked, third, extra = map(server.guest, ("Watcher", "Kicked", "Third", "Extra"))
    watcher.send("watch", table=code)
    kicked.send("join", table=code)
    ana.send("kick", name="Kicked")
    third.send("join", table=code)
    extra.send("watch", table=code)
    screen = server.screen(code)
    assert bo.refused("make_tournament") == "not_host"
    bo.drop()
    answers = ana.send("make_tournament", games=2)
    assert (answers[0]["reason"], answers[-1]["code"]) == ("tournament", code)
    assert [each["name"] for each in told(screen)["standings"]] == ["Ana", "Bo", "Extra", "Third"]
    assert ("entered" in told(watcher), kicked.refused("join", table=code)) == (False, "kicked")
    ana.send("next_game")
    screen.send("watch", table=told(screen)["tables"][0]["code"])
    finish(screen, [ana, bo.connect(), third, extra])
    assert screen.view.game_over


def test_the_organiser_removes_someone_for_good_and_can_end_it_early(server):
    organiser, (ana, bo, carmen) = tournament(server, 3, start=True)
    code, table = told(ana)["code"], ana.view.code
    organiser.send("remove_entrant", name="p0")
    server.crash()
    assert (ana.last("left")["reason"], standing(bo.connect(), "P0")) == ("kicked", None)
    assert {ana.connect().refused("watch", table=each) for each in (code, table)} == {"kicked"}
    organiser.connect().send("end_tournament")
    assert (told(bo)["phase"], bo.view, told(bo)["standings"][0]["points"]) == ("over", None, 0)
    assert told(carmen.connect())["phase"] == "over"


def test_it_closes_when_its_people_have_gone_and_leaves_nothing_behind(server):
    organiser, (ana, bo) = tournament(server, 2, start=True, games=1)
    screen = server.screen(told(ana)["code"])
    finish(screen, [ana, bo])
    ana.send("create")
    organiser.send("leave")
    assert kinds(screen.send("sync")) == ["tournament"]
    bo.send("withdraw")
    assert screen.heard[-1] == {"type": "left", "reason": "empty"}
    assert (stored_tournaments(server.database), list(server.lobby.tables)) == ([], [ana.view.code])


@pytest.mark.parametrize(("start", "kept"), [(False, 600), (True, 7 * DAY)])
def test_a_deserted_one_expires(start, kept):
    server = Server(keep_paused_days=7)
    organiser, entrants = tournament(server, start=start)
    for each in (organiser, *entrants):
        each.drop()
    server.wait(kept - 1)
    assert stored_tournaments(server.database)
    server.wait(2)
    assert not (stored_tournaments(server.database) or server.lobby.tables)
    assert not server.lobby.players.by_id


def test_an_entry_follows_a_new_name_a_new_token_and_a_given_seat(server):
    organiser, (ana, bo) = tournament(server, 2)
    ana.send("rename", name="Ana")
    assert server.status_of(ana.token).status == "seated"  # A gateway takes this key.
    organiser.send("next_game")
    phones = [server.guest("Phone"), server.guest("Phone")]
    for phone, owner in zip(phones, (ana, organiser), strict=True):
        phone.send("claim", code=owner.send("move_code")[0]["code"])
    table = bo.view.code
    bo.drop()
    again = server.guest("P1")
    again.send("watch", table=table)
    server.admin("give-seat", "P1 2")
    server.crash()
    ana, organiser, bo = (each.connect() for each in (*phones, again))
    finish(organiser, [ana, bo])
    assert {e["name"]: e["games"] for e in told(organiser)["standings"]} == {"Ana": 1, "P1": 1}
    assert told(organiser)["organising"]


def test_whoever_is_forgotten_leaves_no_name_and_the_rest_play_on(server):
    organiser, (ana, bo) = tournament(server, 2, start=True)
    finish(organiser, [ana, bo])
    ana.send("withdraw")
    for each in (ana, organiser):
        each.send("forget")
    stored = "".join(dump(server.database))
    assert [name in stored + repr(told(bo)) for name in ("P0", "Org")] == [False, False]
    server.wait(60)
    assert told(bo)["game"] == 2


def test_the_administrator_starts_a_game_removes_a_player_and_closes_it(server):
    organiser, entrants = tournament(server, 3)
    code = told(organiser)["code"]
    server.admin("kick", "P2")
    server.admin("go-on", code)
    finish(organiser, entrants)
    assert standing(organiser, "P2") is None
    with pytest.raises(CommandError, match=f"Name its tournament instead: {code}"):
        server.admin("go-on", entrants[0].view.code)
    server.admin("close", code)
    assert [each.heard[-1]["reason"] for each in (organiser, *entrants[:2])] == ["closed"] * 3


def test_a_fault_closes_that_tournament_and_nothing_else(server, monkeypatch):
    (ana,), (organiser, _) = server.table(1), tournament(server)
    monkeypatch.setattr(games, "keep_going", lambda *_: 1 / 0)
    assert organiser.send("sync") == [{"type": "left", "reason": "fault"}]
    assert list(server.lobby.tables) == [ana.view.code]


def test_a_seat_given_at_another_table_gives_nothing_of_a_tournament(server):
    organiser, (ana, _) = tournament(server, 2, private=True)
    code, (host,) = told(ana)["code"], server.table(1, start=False)
    organiser.send("join", table=host.view.code)
    organiser.drop()
    stranger = server.guest("Org")
    stranger.send("watch", table=host.view.code)
    host.send("give_seat", name="Org 2")
    assert (stranger.view.seat, code in repr(stranger.heard)) == (1, False)
    server.crash()
    assert "tournament" not in stranger.connect().greeting[0]
    assert told(organiser.connect())["organising"]


def test_whoever_sits_elsewhere_invites_to_that_table_once_the_tournament_is_over(server):
    organiser, _ = tournament(server, 2, private=True)
    friend = server.guest("Friend")
    organiser.send("create")
    organiser.send("invite", name="Friend")
    assert friend.last("invited")["table"] == told(organiser)["code"]
    organiser.send("end_tournament")
    organiser.send("invite", name="Friend")
    assert friend.last("invited")["table"] == organiser.view.code


def test_calling_entrants_away_from_a_table_starts_no_game_for_them_there(server):
    organiser, _ = tournament(server, 0)
    ana, bo, carmen = server.table(3, start=False)
    for each in (ana, bo):
        each.send("enter", tournament=told(organiser)["code"])
    for each in (bo, carmen):
        each.send("ready", ready=True)
    organiser.send("next_game")
    assert (carmen.view.phase, bo.count("dealt")) == ("waiting", 1)
