"""At a limit, nothing that is abandoned keeps out someone who is present."""

from random import Random

from sixes_protocol.events import MOST_ENTRANTS
from tests.harness.memory import Server, in_turn, play

HOME = "192.0.2.7"


def abandon_a_game(server, address=HOME):
    guest = server.guest(address=address)
    guest.send("create")
    guest.send("start")
    guest.drop()
    server.wait(1)
    return guest


def pause_a_game_of_two(server):
    pair = [server.guest(name, address=HOME) for name in ("Ana", "Bo")]
    pair[0].send("create")
    pair[1].send("join", table=pair[0].view.code)
    pair[0].send("start")
    for guest in pair:
        guest.drop()
    return pair


def test_thirty_guests_behind_one_address_meet_no_limit_all_evening(server):
    rng = Random(1)
    pair = pause_a_game_of_two(server)
    guests = [server.guest(f"G{number}", address=HOME) for number in range(30)]
    everyone = list(guests)
    for _ in range(12):
        for place, guest in enumerate(guests):
            if guest.view:
                guest.send("leave")
            guest.send("lobby_chat", text="hello")
            if rng.random() < 0.5:
                guest.send("lesson")
            else:
                guest.send("create", pace=0, turn_seconds=0)
                guest.send("start")
            if in_turn([guest]):
                guest.move()
            guest.drop()
            if rng.random() < 0.6:  # The tab was a private one, so they come back as a stranger.
                guests[place] = server.guest(guest.name, address=HOME)
                everyone.append(guests[place])
            else:
                guest.connect()
        server.wait(1200)
    assert [each.last("error") for each in everyone if each.count("error")] == []
    assert len(server.lobby.tables) <= server.settings.tables_per_address < len(everyone)
    assert [each.connect().view.phase for each in pair] == ["playing"] * 2


def test_an_address_at_its_limit_closes_no_table_of_another():
    server = Server(tables_per_address=1)
    elsewhere = abandon_a_game(server, "192.0.2.8")
    server.guest(address=HOME).send("create")
    assert server.guest(address=HOME).refused("create") == "server_full"
    assert elsewhere.connect().view.phase == "playing"


def test_a_sleeping_table_takes_no_room_on_a_full_server():
    server = Server(tables=1)
    abandon_a_game(server, "192.0.2.8")
    assert server.guest(address=HOME).send("create")[0]["type"] == "table"


def test_pages_that_wake_to_a_closed_table_are_not_taken_for_guessers(server):
    (ana,) = server.table(1, start=False, private=True)
    code = ana.view.code
    ana.send("leave")
    answers = {server.guest(address=HOME).refused("join", table=code) for _ in range(30)}
    assert answers == {"no_such_table"}


def open_tournament(server, **options):
    organiser = server.guest("Org")
    return organiser, organiser.send("create_tournament", **options)[0]["code"]


def enter(server, code, address, name="Ana"):
    guest = server.guest(name, address=address)
    guest.send("enter", tournament=code)
    return guest


def entrants(server, code):
    return server.game_server.tournaments.by_code[code].entrants


def test_entering_and_hanging_up_cannot_fill_a_tournament():
    server = Server(new_player_burst=1000)
    _, code = open_tournament(server)
    asleep = enter(server, code, "192.0.2.8")
    asleep.drop()
    for _ in range(MOST_ENTRANTS):
        enter(server, code, HOME).drop()
    assert len(entrants(server, code)) == 1 + server.settings.entrants_per_address
    assert asleep.id in entrants(server, code)


def test_a_full_tournament_gives_the_place_of_whoever_has_been_gone_longest():
    server = Server(request_burst=1000)
    _, code = open_tournament(server)
    crowd = [enter(server, code, "127.0.0.1", f"P{number}") for number in range(MOST_ENTRANTS)]
    assert enter(server, code, HOME).last("error")["code"] == "table_full"
    for guest in (crowd[5], crowd[2]):
        guest.drop()
        server.wait(1)
    late = enter(server, code, HOME)
    assert [each.id in entrants(server, code) for each in (late, crowd[2], crowd[5])] == [1, 1, 0]
    assert crowd[5].connect(catch_up=True).last("news")["code"] == "tournament_full"


def test_an_entrant_who_has_played_keeps_their_place_across_a_restart():
    server = Server(entrants_per_address=2)
    organiser, code = open_tournament(server, games=2, rules={"rounds": 1, "players": 3}, pace=0)
    pair = [enter(server, code, HOME, name) for name in ("Ana", "Bo")]
    organiser.send("next_game")
    play(pair)
    server.crash()
    assert enter(server, code, HOME).last("error")["code"] == "server_full"
    assert set(entrants(server, code)) == {each.id for each in pair}


def test_a_tournaments_tables_count_against_its_players_address():
    server = Server(tables_per_address=2)
    organiser, code = open_tournament(server, rules={"players": 3})
    for number in range(6):
        enter(server, code, HOME, f"P{number}")
    organiser.send("next_game")
    assert server.guest(address=HOME).refused("create") == "server_full"


def test_a_game_that_slept_at_the_limit_is_there_when_its_player_comes_back():
    server = Server(tables=1)
    (ana,) = server.table(1)
    hand = list(ana.view.hand)
    ana.drop()
    assert server.guest("Bo").send("create")[0]["type"] == "table"
    assert ana.connect().view.hand == hand
