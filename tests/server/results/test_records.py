from msgspec import convert

from sixes_protocol.audit import check_game
from sixes_protocol.saved_game import SavedGame
from tests.harness.memory import play
from tests.harness.records import finished, standings


def test_a_long_game_is_fetched_in_pages_and_holds(server):
    (ana,) = finished(server, 1, rules={"chips": 100, "rounds": 45})
    (listed,) = ana.send("games")[0]["games"]
    pages = [ana.send("fetch", game=listed["game"], after=after)[0] for after in (0, 20, 40)]
    assert [page["more"] for page in pages] == [True, True, False]
    rounds = [each for page in pages for each in page["saved"]["rounds"]]
    saved = convert(pages[0]["saved"] | {"rounds": rounds}, SavedGame)
    check_game(saved)
    assert saved.chips == ana.view.game.chips


def test_a_game_in_progress_is_never_handed_out(server):
    guests = server.table(2)
    play(guests, until=lambda view: view.game.round == 2)
    game = guests[0].view.game_number
    assert guests[0].refused("fetch", game=game) == "no_such_game"
    assert guests[0].refused("review", game=game, round=2) == "no_such_game"
    assert guests[0].send("review", game=game, round=1)[0]["rounds"] == 1
    assert server.guest("Outsider").refused("review", game=game, round=1) == "no_such_game"
    assert guests[0].send("games")[0]["games"] == []


def test_a_private_tables_game_is_only_for_those_who_were_there(server):
    guests = server.table(2, private=True, rules={"chips": 2})
    spectator, outsider = server.guest("Spectator"), server.guest("Outsider")
    spectator.send("watch", table=guests[0].view.code)
    play(guests)
    game = guests[0].view.game_number
    outsider.send("watch", table=guests[0].view.code)
    assert spectator.send("fetch", game=game)[0]["type"] == "fetched"
    assert outsider.refused("fetch", game=game) == "no_such_game"
    assert outsider.refused("review", game=game, round=1) == "no_such_game"
    assert outsider.send("fetch", game=finished(server)[0].view.game_number)[0]["type"] == "fetched"


def test_standings_count_games_against_bots_apart(server):
    ana, bo = finished(server)
    view = ana.view
    won = sum(each["winner"] == 0 for each in ana.heard if each["type"] == "round_over")
    record = {
        "games": 1,
        "wins": int(0 in view.game.leaders),
        "rounds_won": won,
        "best": view.game.place_of(0),
        "chips": view.game.chips[0] - 3,
        "choices": view.game_over.summary.seats[0].choices,
        "graded": view.game_over.summary.seats[0].choices,
        "good": view.game_over.summary.seats[0].good,
        "you": True,
    }
    bo.send("leave")
    for _ in range(2):
        ana.send("start")
        play([ana])
    assert standings(ana)["Ana"] == record
    assert {name: each["games"] for name, each in standings(bo, "with_bots").items()} == {"Ana": 2}


def test_leaving_in_mid_game_counts_as_a_game_without_a_finish(server):
    ana, bo = server.table(2, rules={"chips": 2})
    play([ana, bo], until=lambda view: any(move.seat == 1 for move in view.game.moves))
    bo.send("leave")
    play([ana])
    record = standings(bo)["Bo"]
    for judged in ("choices", "graded", "good"):
        record.pop(judged, None)
    assert record == {
        "games": 1,
        "wins": 0,
        "rounds_won": int(next(e for e in ana.heard if e["type"] == "round_over")["winner"] == 1),
        "best": None,
        "chips": ana.view.history[0][1] - 2,
        "you": True,
    }


def test_the_lesson_counts_toward_no_record_and_takes_no_seed(server):
    ana, bo = server.guest(), server.guest("Bo")
    hands = [guest.send("lesson", seed=seed)[0]["hand"] for guest, seed in ((ana, 1), (bo, 2))]
    assert hands[0] == hands[1]
    play([ana])
    assert standings(ana, "with_bots") == {}
    assert ana.send("games")[0]["games"] == []
    assert ana.refused("join", table=bo.view.code) == "table_full"


def test_a_contribution_is_acknowledged_and_survives_a_restart(server):
    ana, bo = server.table(2, start=False)
    offer = {"commitment": bo.view.commitment, "contribution": "b" * 64}
    assert bo.send("contribute", **offer) == [{"type": "contributed", **offer}]
    server.crash()
    ana.connect().send("start")
    assert ana.view.deal.commitment == offer["commitment"]
    assert ana.view.deal.contributions == [None, "b" * 64, None, None, None]
    assert bo.connect().refused("contribute", **offer) == "stale_commitment"


def test_games_come_in_pages_from_the_latest(server):
    (ana,) = server.table(1, rules={"rounds": 1, "players": 3})
    for _ in range(2):
        play([ana])
        ana.send("start")
    later, earlier = (each["game"] for each in ana.send("games")[0]["games"])
    assert [each["game"] for each in ana.send("games", before=later)[0]["games"]] == [earlier]
