import re

import pytest

from sixes_protocol.text import cells
from tests.harness.memory import Server, framed, in_turn, play


def kinds(messages):
    return [each["type"] for each in messages]


def test_a_new_table_has_its_creator_as_host_in_seat_0(server):
    (table,) = server.guest().send("create")
    assert (table["seat"], table["host"], table["phase"]) == (0, 0, "waiting")
    assert table["seats"][1:] == [None] * 4


def test_codes_have_no_vowels_or_look_alikes_and_work_in_any_case(server):
    codes = [server.guest().send("create", private=n % 2 == 1)[0]["code"] for n in range(200)]
    assert all(re.fullmatch("[CDFHJKMNPRTVWXY]{4}(..)?", code) for code in codes)
    assert server.guest().send("join", table=f" {codes[1].lower()} ")[0]["code"] == codes[1]


def test_the_list_comes_in_pages_and_never_shows_a_private_table(server):
    public = sorted(server.guest().send("create")[0]["code"] for _ in range(101))
    server.guest().send("create", private=True)
    guest = server.guest()
    (first,) = guest.send("list")
    (rest,) = guest.send("list", after=first["tables"][-1]["code"])
    assert (len(first["tables"]), first["more"], rest["more"]) == (100, True, False)
    assert [each["code"] for each in first["tables"] + rest["tables"]] == public
    assert first["tables"][0]["free"] == 4


def test_the_list_counts_bots_seats_only_in_a_game_and_while_nobody_waits_for_them(server):
    (ana,) = server.table(1, start=False)
    ana.send("add_bot")

    def listed():
        (entry,) = ana.send("list")[0]["tables"]
        return entry["free"], entry["bots"]

    assert listed() == (3, 0)
    ana.send("start")
    assert listed() == (0, 4)
    server.guest("Late").send("join", table=ana.view.code)
    assert listed() == (0, 3)


def test_start_fills_the_seats_with_steady_bots_and_deals(server):
    ana, _ = server.table(2, start=False, pace=1)
    assert kinds(ana.send("start")) == ["table", "dealt", "turn"]
    assert [each.level for each in ana.view.sitters] == [None, None, "steady", "steady", "steady"]


def test_the_host_adds_and_removes_bots(server):
    ana, bo = server.table(2, start=False)
    ana.send("add_bot", level="easy")
    assert bo.view.sitters[2].level == "easy"
    assert ana.refused("remove_bot", seat=1) == "not_now"
    ana.send("remove_bot", seat=2)
    assert bo.view.sitters[2] is None


@pytest.mark.parametrize("kind", ["add_bot", "remove_bot", "start", "pause", "resume", "kick"])
def test_only_the_host_runs_the_table(server, kind):
    _, bo = server.table(2, start=False)
    assert bo.refused(kind, seat=2, name="Ana") == "not_host"


def test_a_bot_gives_its_name_up_to_a_person(server):
    (ana,) = server.table(1, start=False)
    ana.send("add_bot")
    server.guest(ana.view.name(1)).send("join", table=ana.view.code)
    assert ana.view.name(1) != ana.view.name(2) == "Lola"


def test_two_people_take_the_last_seat_at_once(server):
    code = server.table(4, start=False)[0].view.code
    rivals = [server.guest("One"), server.guest("Two")]
    for rival in rivals:
        rival.wire.outgoing.append(framed("join", table=code))
    server.step()
    loser, winner = sorted(rivals, key=lambda each: each.view is not None)
    assert winner.view.seat == 4
    assert loser.last("error")["code"] == "table_full"


def test_one_play_sent_twice_plays_one_card(server):
    guest = in_turn(server.table())
    answers = guest.write(framed("play", turn=guest.view.turn.turn, card="6D") * 2)
    assert kinds(answers) == ["played", "turn", "error"]
    assert len(guest.view.hand) == 7


def test_a_move_for_an_earlier_turn_is_refused_though_it_would_be_legal_now(server):
    guests = server.table()
    play(guests, until=lambda view: len(view.game.moves) > 5 and in_turn(guests).view.playable)
    actor = in_turn(guests)
    for turn in range(actor.view.turn.turn):
        assert actor.refused("play", turn=turn, card=actor.view.playable[0]) == "stale_turn"


def test_refusals_come_in_the_protocols_order_and_change_nothing(server):
    guests = server.table()
    actor = in_turn(guests)
    other = guests[(actor.view.seat + 1) % 5]
    turn, before = actor.view.turn.turn, actor.send("sync")
    assert server.guest("Lost").refused("play", turn=turn, card="6D") == "no_such_table"
    assert other.refused("play", turn=turn + 1, card="6D") == "not_your_turn"
    assert actor.refused("play", turn=turn + 1, card=other.view.hand[0]) == "stale_turn"
    assert actor.refused("play", turn=turn, card=other.view.hand[0]) == "not_in_hand"
    assert actor.refused("play", turn=turn, card=actor.view.hand[-1]) == "illegal_card"
    assert actor.refused("pass", turn=turn) == "must_play"
    assert actor.refused("create") == "already_seated"
    assert actor.refused("hello", protocol=1, name="Again") == "bad_message"
    assert guests[0].refused("start") == "not_now"
    assert actor.send("sync") == before


def test_bots_move_at_the_tables_pace_and_rest_between_rounds(server):
    (ana,) = server.table(1, pace=0.8)
    play([ana], until=lambda view: view.my_turn)
    ana.move()
    moves = len(ana.view.game.moves)
    server.wait(0.79)
    assert len(ana.view.game.moves) == moves
    server.wait(0.02)
    assert len(ana.view.game.moves) == moves + 1
    play([ana], until=lambda view: view.round_over)
    server.wait(5.4)
    assert ana.view.game.round == 1
    server.wait(0.7)
    assert ana.view.game.round == 2


def test_a_table_waits_ten_minutes_plays_and_plays_a_rematch(server):
    guests = server.table(4, start=False, rules={"chips": 3})
    server.wait(601)
    guests.append(server.guest("Eli"))
    guests[4].send("join", table=guests[0].view.code)
    for game in (1, 2):
        dealt = guests[0].send("start")[1]
        assert (dealt["round"], dealt["dealer"], dealt["chips"]) == (1, 0, [3] * 5)
        play(guests)
        assert guests[4].count("game_over") == game
    turns = [each["turn"] for each in guests[1].heard if each["type"] == "turn"]
    assert turns == sorted(set(turns))


def test_sudden_death_at_the_ante_ends_the_game_at_the_deal(server):
    (ana,) = server.table(1, start=False, rules={"chips": 1, "ante": 1, "sudden_death": True})
    assert kinds(ana.send("start")) == ["table", "dealt", "revealed", "game_over", "table"]


@pytest.mark.parametrize("start", [False, True], ids=["waiting", "in mid-game"])
def test_when_the_host_leaves_another_player_hosts(server, start):
    ana, bo, carmen = server.table(3, start=start)
    assert kinds(ana.send("leave")) == ["left"]
    assert bo.view.host == 1
    if start:
        assert bo.view.sitters[0].bot
    else:
        assert bo.send("start")[1]["dealer"] == 1
    play([bo, carmen])


def test_a_table_passes_for_good_to_someone_who_is_there(server):
    ana, bo, carmen = server.table(3)
    bo.drop()
    ana.send("leave")
    assert (bo.connect().view.hosting, carmen.view.hosting) == (False, True)


def test_closing_a_table_makes_room_for_exactly_one_more_from_that_address():
    server = Server(tables_per_address=3)
    guests = [server.guest(address="192.0.2.7") for _ in range(5)]
    for guest in guests[:3]:
        guest.send("create")
    guests[0].send("leave")
    assert [kinds(guest.send("create")) for guest in guests[3:]] == [["table"], ["error"]]


def test_every_move_is_counted_once(server):
    (ana,) = server.table(1, rules={"rounds": 1})
    play([ana])
    assert server.game_server.moves_made == len(ana.view.game.moves)


def test_an_empty_table_goes_away(server):
    (ana,) = server.table(1)
    spectator = server.guest("Spectator")
    spectator.send("watch", table=ana.view.code)
    ana.send("leave")
    assert spectator.last("left")["reason"] == "empty"
    assert ana.send("list")[0]["tables"] == []


def test_chat_reaches_the_table_cleaned_and_a_newcomer_sees_only_the_latest(server):
    ana, bo = server.table(2, start=False)
    outsider = server.guest("Outsider")
    for number in range(30):
        ana.send("chat", text=f"\x1b[2J{number}\n{{0}} %s")
        server.wait(1)
    assert bo.last("chat") == {
        "type": "chat",
        "name": "Ana",
        "text": "[2J29 {0} %s",
        "number": 30,
        "player": ana.id,
    }
    assert outsider.count("chat") == 0
    assert len(outsider.send("watch", table=ana.view.code)[0]["chat"]) == 20


def test_a_name_in_use_gets_a_number_and_is_freed_when_its_owner_goes(server):
    first = server.guest("Ana")
    assert [server.guest(name).last("welcome")["name"] for name in ("ANA", "A\u200bna")] == [
        "ANA 2",
        "Ana 3",
    ]
    first.drop()
    assert server.guest("Ana").last("welcome")["name"] == "Ana"
    names = {server.guest("龍" * 10).last("welcome")["name"] for _ in range(12)}
    assert len(names) == 12
    assert max(map(cells, names)) == 20


def test_the_host_removes_a_player_who_cannot_come_back(server):
    ana, bo = server.table(2)
    ana.send("kick", name="BO")
    assert bo.last("left")["reason"] == "kicked"
    assert ana.view.sitters[1].bot
    assert bo.refused("watch", table=ana.view.code) == "kicked"
    assert ana.refused("kick", name="Ana") == "no_such_player"


@pytest.mark.parametrize("request_", ["join", "watch"])
def test_a_kick_outlasts_a_restart_and_a_move_to_another_token(server, request_):
    ana, bo = server.table(2)
    code = ana.view.code
    ana.send("kick", name="Bo")
    server.crash()
    assert bo.connect().refused(request_, table=code) == "kicked"
    phone = server.guest("Phone")
    phone.send("claim", code=bo.send("move_code")[0]["code"])
    server.crash()
    assert phone.connect().refused(request_, table=code) == "kicked"


def test_a_late_friend_watches_and_takes_a_bots_seat_at_the_next_deal(server):
    (ana,) = server.table(1)
    late, later = server.guest("Late"), server.guest("Later")
    late.send("join", table=ana.view.code, seat=3)
    assert later.refused("join", table=ana.view.code, seat=3) == "table_full"
    assert (late.view.seat, late.view.hand) == (None, [])
    play([ana], until=lambda view: view.game.round == 2)
    assert (late.view.seat, len(late.last("dealt")["hand"])) == (3, 8)
    play([ana, late])


def test_joining_again_keeps_the_seat_waited_for_and_never_takes_anothers(server):
    ana, bo = server.table(2)
    code = ana.view.code
    bo.send("leave")
    late = server.guest("Late")
    for fields in ({"seat": 3}, {}, {"seat": 3}):
        assert late.send("join", table=code, **fields)[0]["status"]["spectators"][0]["seat"] == 3
    late.send("join", table=code, seat=1)
    bo.send("join", table=code)
    assert [each.seat for each in ana.view.status.spectators] == [1, 2]


def test_a_fault_at_one_table_closes_that_table_alone(server, caplog):
    doomed, others = server.table(), server.table()
    server.lobby.find(doomed[0].view.code).match.scorer.tally.by_people = None
    in_turn(doomed).move()
    assert [each.last("left")["reason"] for each in doomed] == ["fault"] * 5
    assert "failed and was closed" in caplog.text
    play(others)


def test_someone_whose_arrival_fails_a_table_is_left_at_none(server, monkeypatch):
    (ana,) = server.table(1, start=False)
    bo = server.guest("Bo")
    monkeypatch.setattr("sixes_server.tables.seats.seating.Seating.sit", lambda *given: 1 / 0)
    assert bo.send("join", table=ana.view.code) == [{"type": "left", "reason": "fault"}]
    assert bo.refused("sync") == "no_such_table"


def test_hints_are_for_the_seat_in_turn_and_can_be_switched_off():
    guests = Server().table()
    actor = in_turn(guests)
    assert actor.send("hint")[0]["card"] == "6D"
    assert guests[actor.view.seat - 1].refused("hint") == "not_your_turn"
    assert in_turn(Server().table(hints=False)).refused("hint") == "no_hints"
