"""A player's id, moving it to another token, and joining two records."""

import pytest

from sixes_server.command_errors import CommandError
from sixes_server.settings import DAY
from tests.harness.memory import EPOCH, Server, play

SHORT = {"players": 3, "rounds": 1}


def rows(guest, **period):
    found = guest.send("standings", **period)[0]["with_people"]
    return {each["name"]: (each["games"], each["wins"], each["chips"]) for each in found}


def claim(claimant, holder, **options):
    return claimant.send("claim", code=holder.send("move_code")[0]["code"], **options)


def test_an_id_outlasts_a_move_and_is_never_given_to_another(server):
    ana, phone = server.guest("Ana"), server.guest("Phone")
    id = ana.id
    claim(phone, ana)
    server.crash()
    assert phone.connect().id == id != ana.connect().id
    taken = {id, ana.id}
    ana.send("forget")
    server.crash()
    assert server.guest("New").id not in taken


def test_a_move_leaves_the_claimants_record_and_tournament_points_alone(server):
    ana, sol, bo = (server.guest(name) for name in ("Ana", "Sol", "Bo"))
    code = bo.send("create_tournament", games=1, rules=SHORT, pace=0)[0]["code"]
    for guest in (ana, sol):
        guest.send("enter", tournament=code)
    bo.send("next_game")
    play([ana, sol])
    standings, before = bo.tournament["standings"], rows(bo)
    claim(sol, ana)
    assert (bo.tournament["standings"], rows(bo)) == (standings, before)


@pytest.mark.parametrize("by", ["the player", "the owner"])
def test_a_game_that_both_played_counts_once_everywhere_with_the_better_result(server, by):
    ana, bo, carmen = server.table(3, rules=SHORT)
    play([ana, bo, carmen])
    game = ana.view.game
    better = min((0, 1), key=game.place_of)
    expected = 1, int(game.place_of(better) == 1), game.chips[better] - 10
    if by == "the player":
        claim(bo, ana, merge=True)
    else:
        server.admin("merge", f"{ana.id} {bo.id}")
    server.crash()
    carmen.connect()
    assert rows(carmen)["Ana"] == rows(carmen, since=EPOCH)["Ana"] == expected
    assert {e.name: (e.games, e.wins, e.chips) for e in carmen.view.tonight} == rows(carmen)
    assert sorted(rows(carmen)) == ["Ana", "Carmen"]


def test_the_administrator_merges_in_mid_game_and_both_tokens_then_lead_to_the_seat(server):
    ana, old = server.table(2, rules=SHORT)
    play([ana, old])
    old.send("leave")
    old.drop()
    new = server.guest("Roberto")
    new.send("join", table=ana.view.code)
    ana.send("start")
    hand = new.view.hand
    answer = server.admin("merge", f"{old.id} #{new.id}")
    assert answer == f"Roberto (player {new.id}) is now part of Bo (player {old.id})."
    assert (new.last("you")["name"], ana.view.name(1)) == ("Bo", "Bo")
    server.crash()
    assert new.connect().view.hand == old.connect().view.hand == hand
    play([ana.connect(), old])
    assert rows(ana)["Bo"][0] == {e.name: e.games for e in ana.view.tonight}["Bo"] == 2


def test_points_from_different_games_of_a_tournament_are_added(server):
    organiser, ana, old = (server.guest(name) for name in ("Org", "Ana", "Old"))
    code = organiser.send("create_tournament", games=3, rules=SHORT, pace=0)[0]["code"]
    for guest in (ana, old):
        guest.send("enter", tournament=code)
    organiser.send("next_game")
    play([ana, old])
    old.send("withdraw")
    new = server.guest("New")
    new.send("enter", tournament=code)
    organiser.send("next_game")
    play([ana, new])
    points = sum(e["points"] for e in ana.tournament["standings"] if e["name"] != "Ana")
    server.admin("merge", f"{old.id} {new.id}")
    (row,) = (each for each in new.tournament["standings"] if each.get("you"))
    assert (row["name"], row["games"], row["points"], row.get("withdrawn")) == (
        "Old",
        2,
        points,
        None,
    )


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1 2", "Both are in a game"),
        ("1", "two different players"),
        ("1 1", "two different players"),
        ("1 99", "no player 99"),
        ("1 Zoe", "no player Zoe"),
        ("1 " + "9" * 30, "no player 999"),
        ("1 3", "is banned"),
    ],
)
def test_a_merge_that_cannot_be_made_is_refused_with_the_way_out(server, typed, why):
    guests = server.table(2)
    server.guest("Pest")
    server.admin("ban", "Pest")
    with pytest.raises(CommandError, match=why):
        server.admin("merge", typed)
    play(guests)
    assert sorted(rows(guests[0])) == ["Ana", "Bo"]


def test_nobody_who_holds_a_place_or_a_ban_is_pruned():
    server = Server(keep_players_days=0, hold_seat_seconds=DAY)
    (ana,), pest, passer_by = server.table(1, start=False), server.guest("Pest"), server.guest("By")
    server.admin("ban", "Pest")
    for guest in (ana, passer_by):
        guest.drop()
    server.wait(120)
    assert {name for (name,) in server.database.execute("SELECT name FROM players")} == {
        "Ana",
        "Pest",
    }
    assert (ana.connect().view.seat, pest.connect().greeting[0]["code"]) == (0, "banned")


def test_chat_and_notifications_are_kept_for_as_long_as_the_settings_say():
    server = Server(keep_chat_days=1, keep_paused_days=7)
    server.guest().send("lobby_chat", text="hello")
    server.admin("say", "welcome")
    count = "SELECT count(room), count(listener) FROM feed"
    server.crash()
    for days, kept in ((0.9, (1, 1)), (0.2, (0, 1)), (6, (0, 0))):
        server.wait(days * DAY)
        server.crash()
        server.wait(61)
        assert server.database.execute(count).fetchone() == kept


def test_whoever_was_given_their_own_seat_is_not_told_after_a_merge_that_they_lost_it(server):
    ana, bo = server.table(2)
    bo.drop()
    again = server.guest("Bo")
    again.send("watch", table=ana.view.code)
    ana.send("give_seat", name="Bo 2")
    server.admin("merge", f"{bo.id} {again.id}")
    assert again.connect(catch_up=True).view.seat == 1
    assert again.count("news") == 0
