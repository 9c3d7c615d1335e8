import pytest
from msgspec import convert

from sixes_protocol.audit import check_game
from sixes_protocol.saved_game import SavedGame
from sixes_server.bots.levels import worths
from sixes_server.settings import DAY
from tests.harness.memory import framed, in_turn, play
from tests.harness.storage import dump


def finished(server, people=2, **options):
    guests = server.table(people, **{"rules": {"chips": 3}, **options})
    play(guests)
    return guests


def standings(guest, group="with_people"):
    return {each.pop("name"): each for each in guest.send("standings")[0][group]}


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


def test_a_review_judges_own_real_choices_on_what_was_known_then(server):
    guests, known = server.table(2, turn_seconds=10, pace=0.01), {}
    ana, timed_out = guests[0], False
    while not ana.view.round_over:
        if ana.view.my_turn and len(ana.view.playable) > 1 and not timed_out:
            timed_out = True
            server.wait(10)
        elif guest := in_turn(guests):
            if guest is ana and (found := worths(ana.view.for_bot())):
                known[len(ana.view.game.moves)] = {
                    card: round(worth, 2) for card, worth in found.items()
                }
            guest.move()
        else:
            server.wait(0.01)
    review = ana.send("review", game=ana.view.game_number, round=1)[0]
    assert {each["move"]: each["worths"] for each in review["judgements"]} == known != {}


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
    bo.send("leave")
    play([ana])
    assert standings(bo)["Bo"] == {
        "games": 1,
        "wins": 0,
        "rounds_won": 0,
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


def test_a_player_renames_themselves(server):
    ana, _ = finished(server)
    assert ana.refused("rename", name="Anita") == "already_seated"
    ana.send("leave")
    assert ana.send("rename", name="bo")[0]["name"] == "bo 2"
    assert set(standings(ana)) == {"bo 2", "Bo"}


def test_a_player_deletes_themselves(server):
    ana, bo = finished(server)
    ana.send("leave")
    assert ana.send("forget") == [{"type": "forgotten"}]
    assert set(standings(bo)) == {"Bo"}
    assert bo.send("games")[0]["games"][0]["names"][:2] == ["?", "Bo"]
    assert "Ana" not in "".join(dump(server.database))


@pytest.mark.parametrize("meanwhile", ["nothing", "restart", "rename", "move"])
def test_a_forgotten_player_leaves_no_name_on_a_table_that_is_still_open(server, meanwhile):
    ana, bo = finished(server)
    code = ana.view.code
    for guest in (ana, bo, ana):
        guest.send("chat", text="good game")
    ana.send("leave")
    if meanwhile == "restart":
        server.crash()
        ana.connect()
        bo.connect()
    elif meanwhile == "rename":
        ana.send("rename", name="Other")
    elif meanwhile == "move":
        move_code, ana = ana.send("move_code")[0]["code"], server.guest("Phone")
        ana.send("claim", code=move_code)
    ana.send("forget")
    assert bo.view.game_over.names[:2] == ["?", "Bo"]
    (shown,) = server.guest("Late").send("watch", table=code)
    assert [each["name"] for each in shown["chat"]] == ["Bo"]
    assert "Ana" not in repr(shown) + "".join(dump(server.database))


def test_forgetting_an_earlier_game_leaves_a_rematch_alone(server):
    ana, bo = finished(server)
    ana.send("leave")
    bo.send("start")
    play([bo])
    names = bo.view.game_over.names
    ana.send("forget")
    assert bo.send("sync")[0]["game_over"]["names"] == names


def test_a_banned_players_transfer_code_brings_nobody_in(server):
    ana = server.guest()
    code = ana.send("move_code")[0]["code"]
    server.admin("ban", "Ana")
    assert server.guest("Phone").refused("claim", code=code) == "banned"


def test_a_transfer_code_brings_seat_record_and_settings_to_a_new_token_once(server):
    ana, bo = finished(server)
    ana.send("prefer", preferences={"bell": False})
    ana.send("start")
    code = ana.send("move_code")[0]["code"]
    server.crash()
    ana.connect()
    phone, thief = server.guest("Phone"), server.guest("Thief")
    for each in (phone, thief):
        each.wire.outgoing.append(framed("claim", code=code.lower()))
    server.step()
    thief, phone = sorted((phone, thief), key=lambda each: each.count("you"))  # Either may win.
    assert phone.last("you") == {
        "type": "you",
        "name": "Ana",
        "table": ana.view.code,
        "preferences": {"bell": False},
    }
    assert phone.view.hand == ana.view.hand
    assert (ana.heard[-1]["code"], thief.heard[-1]["code"]) == ("replaced", "no_such_player")
    server.crash()
    assert ana.connect().view is None
    play([phone.connect(), bo.connect()])
    assert standings(phone)["Ana"]["games"] == 2


def test_transfer_codes_expire_and_guessing_them_is_slowed(server):
    ana = server.guest()
    code = ana.send("move_code")[0]["code"]
    server.crash(down_for=8 * DAY)
    guesser = server.guest()
    assert [guesser.refused("claim", code=code) for _ in range(11)] == ["no_such_player"] * 10 + [
        "too_fast"
    ]


def test_a_contribution_is_acknowledged_and_survives_a_restart(server):
    ana, bo = server.table(2, start=False)
    offer = {"commitment": bo.view.commitment, "contribution": "b" * 64}
    assert bo.send("contribute", **offer) == [{"type": "contributed", **offer}]
    server.crash()
    ana.connect().send("start")
    assert ana.view.deal.commitment == offer["commitment"]
    assert ana.view.deal.contributions == [None, "b" * 64, None, None, None]
    assert bo.connect().refused("contribute", **offer) == "stale_commitment"
