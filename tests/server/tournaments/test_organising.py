"""What an organiser sees and can do, and that nobody gains by not playing."""

import pytest

from sixes_server.settings import DAY
from tests.harness.memory import Server, in_turn, play
from tests.server.tournaments.test_tournaments import (
    at_tables,
    finish,
    kinds,
    standing,
    told,
    tournament,
)


def test_the_progress_of_tables_shows_each_tables_round_and_whom_it_has_waited_for(server):
    organiser, entrants = tournament(server, 6, start=True)
    television = server.screen(told(organiser)["code"])
    organiser.connect(catch_up=True)
    server.wait(21)
    expected = {table[0].view.code: (1, in_turn(table).name, 20) for table in at_tables(entrants)}
    for viewer in organiser, television:
        tables = viewer.last("floor")["tables"]
        assert {
            it["code"]: (it["round"], it["waiting_for"], it["waited"]) for it in tables
        } == expected
    assert not any(each.count("floor") for each in entrants)


def test_an_announcement_reaches_the_tournament_wherever_its_people_are_and_nobody_else(server):
    organiser, entrants = tournament(server, 6, start=True)
    watcher, stranger = server.guest("Watcher"), server.guest("Stranger")
    watcher.send("watch", table=entrants[0].view.code)
    asleep = entrants[-1]
    asleep.drop()
    assert kinds(organiser.send("announce", text="Dinner!")) == ["lobby_chat"]
    for each in *entrants[:-1], watcher:
        assert (each.last("chat")["name"], each.last("chat")["text"]) == ("Org", "Dinner!")
    assert stranger.count("lobby_chat") == 0
    server.crash()
    assert asleep.connect(catch_up=True).last("chat")["text"] == "Dinner!"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("announce", {"text": "Hi"}),
        ("hold", {"hold": True}),
        ("stand_in", {"name": "P1"}),
        ("configure_tournament", {"games": 5}),
    ],
)
def test_only_the_organiser_may(server, kind, fields):
    _organiser, entrants = tournament(server)
    assert entrants[0].refused(kind, **fields) == "not_host"


def test_a_held_game_waits_through_a_restart_and_a_sleeping_phone_until_it_is_released(server):
    organiser, entrants = tournament(server, start=True)
    organiser.send("hold", hold=True)
    finish(organiser, entrants)
    server.crash()
    for each in entrants:
        each.connect()
    server.wait(3000)
    assert (told(entrants[0])["phase"], told(entrants[0])["held"]) == ("between", True)
    organiser.connect().send("hold", hold=False)
    assert told(organiser)["starts_in"] == 600
    server.wait(600)
    assert (told(organiser)["game"], "held" in told(organiser)) == (2, False)


def test_a_hold_lasts_until_the_organiser_ends_it(server):
    organiser, entrants = tournament(server, start=True)
    organiser.send("hold", hold=True)
    finish(organiser, entrants)
    server.crash()
    server.wait(60 * DAY)
    for each in entrants:
        each.connect()
    server.wait(2 * 3600)
    assert (told(entrants[0])["game"], told(entrants[0])["held"]) == (1, True)
    organiser.connect().send("hold", hold=False)
    server.wait(600)
    assert told(entrants[0])["game"] == 2


def test_a_hold_before_the_first_game_lasts_too(server):
    organiser, _entrants = tournament(server)
    organiser.send("hold", hold=True)
    server.crash()
    server.wait(60 * DAY)
    assert told(organiser.connect())["held"]


@pytest.mark.parametrize("in_mid_game", [False, True])
def test_once_all_have_gone_home_one_entrant_cannot_play_on_alone(server, in_mid_game):
    organiser, (first, *others) = tournament(server, start=True)
    if not in_mid_game:
        finish(organiser, [first, *others])
    server.crash(down_for=2 * DAY)
    moves = server.game_server.moves_made
    first.connect()
    server.wait(3600)
    assert (told(first)["game"], server.game_server.moves_made) == (1, moves)
    for each in others:
        each.connect()
    server.wait(600)
    assert server.game_server.moves_made > moves


def test_the_options_change_between_games_only(server):
    organiser, entrants = tournament(server, start=True)
    assert organiser.refused("configure_tournament", turn_seconds=30) == "not_now"
    finish(organiser, entrants)
    assert organiser.refused("configure_tournament", games=1) == "not_now"
    assert organiser.refused("configure_tournament", private=True) == "not_now"
    organiser.send("configure_tournament", games=2, turn_seconds=30, rules={"players": 4})
    organiser.send("next_game")
    (table,) = at_tables(entrants)
    assert (table[0].view.options.turn_seconds, table[0].view.rules.rounds) == (30, 1)
    finish(organiser, entrants)
    assert told(organiser)["phase"] == "over"


@pytest.mark.parametrize("seed", range(6))
def test_a_game_that_a_stand_in_played_is_marked_and_puts_its_guest_last(seed):
    organiser, (idle, *others) = tournament(Server(seed), 3, start=True)
    organiser.send("stand_in", name="p0")
    assert idle.connect().view.away  # A phone that wakes is not its owner coming back.
    finish(organiser, others)
    row = standing(organiser, "P0")
    assert (row["place"], row["points"], row["games"], row["stood_in"]) == (3, 0, 1, 1)
    assert not any("stood_in" in standing(organiser, each.name) for each in others)


def test_someone_who_takes_their_seat_back_in_time_scores(server):
    organiser, entrants = tournament(server, 3, start=True, pace=5)
    organiser.send("stand_in", name="P0")
    entrants[0].send("away", away=False)
    finish(organiser, entrants)
    assert "stood_in" not in standing(organiser, "P0")
    assert organiser.refused("stand_in", name="P0") == "no_such_player"


@pytest.mark.parametrize("seed", range(4))
def test_a_latecomer_with_no_game_ranks_below_everyone_who_played(seed):
    server = Server(seed)
    organiser, entrants = tournament(server, 3, start=True)
    server.guest("Late").send("enter", tournament=told(organiser)["code"])
    finish(organiser, entrants)
    assert standing(organiser, "Late")["place"] == 4


def test_ending_early_takes_back_a_game_that_only_some_tables_finished(server):
    organiser, entrants = tournament(server, 6, start=True)
    finish(organiser, entrants)
    after_one_game = told(organiser)["standings"]
    organiser.send("next_game")
    play(at_tables(entrants)[0])
    assert told(organiser)["standings"] != after_one_game
    server.crash()
    organiser.connect().send("end_tournament")
    assert told(organiser)["standings"] == after_one_game


def test_no_game_starts_with_every_entrant_offline(server):
    organiser, entrants = tournament(server, 2, start=True)
    finish(organiser, entrants)
    entrants[0].send("withdraw")
    entrants[1].drop()
    assert organiser.refused("next_game") == "not_now"


def test_tonights_score_goes_on_through_a_tournament(server):
    ana, bo = server.table(2, rules={"rounds": 1})
    play([ana, bo])
    ana.send("make_tournament", games=1)
    assert [row["games"] for row in told(bo)["tonight"]] == [1, 1]
    ana.send("next_game")
    play([ana, bo])
    assert [row.games for row in bo.view.tonight] == [2, 2]
    assert [row["games"] for row in told(bo)["tonight"]] == [2, 2]


def test_taking_turns_lends_the_table_to_someone_who_stays_and_not_to_the_newcomer(server):
    ana, bo, carmen = server.table(3, rules={"players": 3, "rounds": 1}, take_turns=True)
    dani = server.guest("Dani")
    dani.send("watch", table=ana.view.code)
    play([ana, bo, carmen])
    ana.send("start")
    assert (ana.view.seat, dani.view.seat) == (None, 0)
    assert (bo.view.hosting, dani.view.hosting) == (True, False)
