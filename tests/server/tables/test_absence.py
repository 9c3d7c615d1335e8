import pytest

from sixes_server.settings import DAY
from tests.harness.memory import Server, in_turn, play


def moves(guest):
    return guest.count("played") + guest.count("passed")


def others(guests, one):
    return [each for each in guests if each is not one]


def play_round_to(guest, guests):
    play(others(guests, guest), until=lambda view: view.turn and view.turn.seat == guest.view.seat)


def test_a_player_walks_away_and_comes_back(server):
    guests = server.table(turn_seconds=60)
    idler = in_turn(guests)
    assert idler.view.turn.seconds == 60
    server.wait(59)
    assert (moves(idler), idler.send("sync")[1]["seconds"]) == (0, 1)
    server.wait(1)
    assert (moves(idler), idler.view.away) == (1, False)
    play_round_to(idler, guests)
    server.wait(60)
    assert idler.view.away
    began = server.now
    play(others(guests, idler), until=lambda view: view.game.round == 2)
    assert server.now == began
    idler.send("away", away=False)
    play_round_to(idler, guests)
    assert idler.view.my_turn


def test_playing_a_card_forgives_a_missed_turn(server):
    guests = server.table(turn_seconds=10)
    idler = in_turn(guests)
    server.wait(10)
    while len(idler.view.hand) == 7:
        in_turn(guests).move()
    play_round_to(idler, guests)
    server.wait(10)
    assert not idler.view.away


def test_a_move_ends_a_stand_in(server):
    guests = server.table(pace=1)
    actor = in_turn(guests)
    actor.send("away", away=True)
    actor.move()
    assert not any(each.view.sitters[actor.view.seat].away for each in guests)


def test_asking_for_no_stand_in_is_answered_even_if_there_was_none(server):
    assert server.table()[0].send("away", away=False)[0]["type"] == "table"


@pytest.mark.parametrize("sign_of_life", ["reconnects", "says so"])
def test_only_a_move_forgives_a_missed_turn(server, sign_of_life):
    guests = server.table(turn_seconds=10)
    idler = in_turn(guests)
    server.wait(10)
    idler.connect() if sign_of_life == "reconnects" else idler.send("away", away=False)
    play_round_to(idler, guests)
    assert not idler.view.away
    server.wait(10)
    assert idler.view.away


def test_nobody_gets_a_new_clock_by_reconnecting(server):
    guests = server.table(turn_seconds=60, pace=60)
    actor = in_turn(guests)
    other = others(guests, actor)[0]
    server.wait(10)
    assert [each.connect().view.turn.seconds for each in (actor, other)] == [50, 50]
    for guest in (actor, other):
        guest.drop()
    server.wait(30)
    assert [each.connect().view.turn.seconds for each in (other, actor)] == [20, 20]


def test_a_pause_that_a_player_causes_stops_their_clock_and_does_not_wind_it_back(server):
    guests = server.table(3, turn_seconds=60, rules={"players": 3})
    actor = in_turn(guests)
    others(guests, actor)[0].drop()
    for left in (50, 40, 30):
        server.wait(10)
        actor.drop()
        server.wait(100)
        assert actor.connect().view.turn.seconds == left


def test_after_an_outage_the_last_one_back_has_a_whole_turn_but_only_once(server):
    guests = server.table(3, turn_seconds=60, pace=60, rules={"players": 3})
    actor = in_turn(guests)
    other = others(guests, actor)[0]
    for left in (60, 50):
        for guest in (actor, other):
            guest.drop()
        server.wait(100)
        other.connect()
        server.wait(10)
        assert actor.connect().view.turn.seconds == left


def test_each_dropped_player_has_their_own_thirty_seconds_and_keeps_a_stand_in(server):
    ana, bo, carmen, dani, *_ = server.table(6, start=False, rules={"players": 6})
    bo.drop()
    server.wait(20)
    dani.send("away", away=True)
    for guest in (carmen, dani):
        guest.drop()
    server.wait(10)
    assert [each.away for each in ana.view.sitters[1:4]] == [True, False, True]


def test_a_dropped_player_has_thirty_seconds_before_a_bot_stands_in(server):
    guests = server.table()
    dropped = in_turn(guests)
    watcher = others(guests, dropped)[0]
    dropped.drop()
    assert watcher.view.status.offline == [dropped.view.seat]
    server.wait(29)
    assert moves(watcher) == 0
    server.wait(1)
    assert moves(watcher) == 1
    assert watcher.view.sitters[dropped.view.seat].away
    seat, hand = dropped.view.seat, dropped.view.hand
    dropped.connect()
    assert (dropped.view.seat, dropped.view.away) == (seat, False)
    assert dropped.view.hand == [card for card in hand if card != "6D"]


def test_a_lid_closes_and_no_goodbye_ever_arrives(server):
    ana, bo = server.table(2, start=False)
    bo.deaf = True
    server.wait(29)
    assert not bo.wire.closed
    server.wait(2)
    assert bo.wire.closed
    assert ana.view.status.offline == [1]
    assert not ana.wire.closed


def test_a_second_connection_takes_over(server):
    ana = server.table()[0]
    again = server.guest("Other name", token=ana.token)
    assert (ana.heard[-1]["code"], ana.wire.closed) == ("replaced", True)
    assert (again.view.hand, again.last("welcome")["name"]) == (ana.view.hand, "Ana")
    assert again.view.status.offline == []


def test_everyones_wifi_drops_for_two_minutes(server):
    guests = server.table(4, turn_seconds=5, pace=0.8)
    play(guests, until=lambda view: len(view.game.moves) > 6 and view.turn.seat == 3)
    before = list(guests[0].view.game.moves)
    for guest in guests:
        guest.drop()
    server.wait(120)
    for guest in guests:
        guest.connect()
        server.wait(4)
    assert guests[3].view.game.moves == before
    assert guests[3].view.my_turn
    play(guests)


def test_a_game_pauses_only_when_two_or_more_and_most_have_dropped(server):
    guests = server.table()
    paused = []
    for guest in guests[2:]:
        guest.drop()
        paused.append(guests[0].view.status.paused)
    assert paused == [None, None, "absent"]
    ana, bo = server.table(2)
    bo.drop()
    assert ana.view.status.paused is None


@pytest.mark.parametrize(
    ("people", "needed"), [(1, 1), (2, 2), (3, 2), (4, 3), (5, 3), (6, 4)], ids=str
)
def test_how_many_must_drop_before_a_pause(server, people, needed):
    guests = server.table(people, rules={"players": 6})
    spectator = server.guest("Spectator")
    spectator.send("watch", table=guests[0].view.code)
    for dropped, guest in enumerate(reversed(guests), start=1):
        guest.drop()
        assert spectator.view.status.paused == ("absent" if dropped >= needed else None)


def test_a_turn_has_a_new_number_after_a_break(server):
    guests = server.table()
    actor = in_turn(guests)
    before = actor.view.turn.turn
    guests[0].send("pause")
    assert actor.refused("play", turn=before, card="6D") == "paused"
    guests[0].send("resume")
    assert actor.view.turn.turn > before
    assert actor.refused("play", turn=before, card="6D") == "stale_turn"


def test_the_host_can_go_on_without_the_absent(server):
    guests = server.table()
    for guest in guests[2:]:
        guest.drop()
    server.wait(600)
    assert moves(guests[0]) == 0
    guests[0].send("resume")
    play(guests[:2])


def test_an_absent_host_lends_the_role(server):
    ana, bo = server.table(2, start=False)
    ana.drop()
    server.wait(30)
    assert bo.view.hosting
    assert ana.connect().view.hosting


def test_a_game_pauses_when_every_person_is_away(server):
    (ana,) = server.table(1, pace=1)
    ana.send("away", away=True)
    server.wait(600)
    assert (moves(ana), ana.view.status.paused) == (0, "absent")
    ana.send("resume")
    server.wait(3600)
    assert ana.view.phase == "over"


def test_bots_never_play_to_an_empty_room(server):
    (ana,) = server.table(1, pace=1)
    ana.send("away", away=True)
    ana.send("resume")
    ana.drop()
    server.wait(3600)
    assert ana.connect().view.game.moves == []


def test_a_break_stops_moves_and_the_clock(server):
    guests = server.table(turn_seconds=10)
    actor = in_turn(guests)
    guests[0].send("pause")
    assert actor.refused("play", turn=actor.view.turn.turn, card="6D") == "paused"
    server.wait(3600)
    guests[0].send("resume")
    assert (moves(actor), actor.view.turn.seconds, actor.view.status.paused) == (0, 10, None)
    assert actor.move()[0]["type"] == "played"


def test_a_turn_shows_its_time_to_a_tenth_and_none_without_a_running_clock(server):
    assert server.table()[0].view.turn.seconds is None
    ana, *_ = guests = server.table(turn_seconds=10)
    server.wait(9.53)
    assert [each.send("sync")[1]["seconds"] for each in guests] == [0.5] * 5
    ana.send("pause")
    assert "seconds" not in ana.send("sync")[1]


def test_a_paused_game_is_kept_for_its_days_of_uptime_whatever_the_restarts():
    server = Server(keep_paused_days=7)
    (ana,) = server.table(1)
    ana.drop()
    server.wait(3 * DAY)
    server.crash(down_for=30 * DAY)
    server.wait(3 * DAY)
    server.crash()
    server.wait(DAY - 60)
    assert len(server.lobby.codes.asleep) == 1
    server.wait(120 + 2 * 3600)  # Each crash loses up to an hour of uptime.
    assert ana.connect().view is None
    assert not server.lobby.tables


def test_those_at_a_game_that_was_paused_too_long_are_told_why_it_closed():
    server = Server(keep_paused_days=0.001)
    (ana,) = server.table(1, pace=1)
    ana.drop()
    server.wait(0.001 * DAY + 1)
    assert ana.connect(catch_up=True).last("news")["code"] == "expired"


def test_a_seat_in_the_waiting_room_is_held_for_ten_minutes(server):
    ana, bo = server.table(2, start=False)
    bo.drop()
    server.wait(599)
    assert ana.view.sitters[1].away
    server.wait(2)
    assert ana.view.sitters[1] is None


def test_a_script_that_only_watches_and_is_killed_is_simply_gone(server):
    guests = server.table()
    spectator = server.guest("Spectator", bot=True)
    spectator.send("watch", table=guests[0].view.code)
    assert len(guests[0].view.status.spectators) == 1
    spectator.drop()
    assert guests[0].view.status.spectators == []
    play(guests)


def test_a_spectators_place_is_held_like_a_seat_and_gives_way_to_someone_who_is_here():
    server = Server(spectators=2)
    ana, _ = server.table(2)
    first, second, third = (server.guest(name) for name in ("First", "Second", "Third"))
    for guest in (first, second):
        guest.send("watch", table=ana.view.code)
        guest.drop()
    server.crash()
    assert [each.offline for each in ana.connect().view.status.spectators] == [True, True]
    third.connect().send("watch", table=ana.view.code)
    assert (first.connect().view, second.connect().view.code) == (None, ana.view.code)
