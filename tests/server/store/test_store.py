import threading
from copy import deepcopy
from unittest.mock import Mock

import trio

from sixes_server.players.handlers import admission
from sixes_server.settings import DAY
from sixes_server.store.database import transaction
from sixes_server.store.directory import open_database
from sixes_server.store.store import Store
from tests.harness.memory import Server, framed, in_turn, play
from tests.harness.storage import stored_moves


def test_a_restart_brings_back_every_table_seat_hand_and_chip(server):
    waiting, over = server.table(2, start=False), server.table(2, rules={"chips": 1})
    playing, resting = server.table(3, rules={"ante": 1}), server.table(2, pace=1)
    play(over)
    play(playing, until=lambda view: view.game.round == 2 and len(view.game.moves) > 9)
    play(resting, until=lambda view: view.round_over)
    everyone = waiting + over + playing + resting
    before = [deepcopy(each.view) for each in everyone]
    server.crash()
    for each in everyone:
        each.connect()
    assert [each.view for each in everyone] == before
    play(playing)
    play(resting)


def test_a_move_is_committed_before_anyone_hears_of_it(server):
    guests = server.table()
    actor, stored = in_turn(guests), []
    hear = actor.wire.send

    def check_then_hear(frames):
        stored.append(
            (server.database.in_transaction, next(iter(stored_moves(server.database).values())))
        )
        hear(frames)

    actor.wire.send = check_then_hear
    actor.move()
    assert stored == [(False, ["6D"])]


def test_a_move_that_was_not_committed_was_not_heard_and_can_be_made_again(server):
    guests = server.table()
    actor = in_turn(guests)
    move = framed("play", turn=actor.view.turn.turn, card="6D")
    actor.send_uncommitted(move)
    assert server.game_server.moves_made == 1
    server.crash()
    assert not any(each.count("played") for each in guests)
    assert actor.connect().write(move)[0]["type"] == "played"


def test_a_full_disk_pauses_play_until_there_is_room(server):
    guests = server.table(turn_seconds=10)
    actor = in_turn(guests)
    server.fill_disk()
    (notice,) = actor.move()
    assert (notice["code"], notice["cause"]) == (
        "cannot_save",
        "read_only",
    )  # as the harness has it
    assert actor.refused("chat", text="hello?") == "cannot_save"
    assert server.guest("Newcomer").heard[0]["code"] == "cannot_save"
    server.wait(300)
    assert not any(each.count("played") or each.wire.closed for each in guests)
    server.fill_disk(False)
    server.wait(1)
    assert [each.count("played") for each in guests] == [1] * 5
    assert guests[0].last("notice")["code"] == "saving_again"
    assert in_turn(guests).view.turn.seconds == 10
    play(guests)


def test_after_a_full_disk_the_turn_is_new_and_whoever_dropped_has_their_time_again(server):
    guests = server.table()
    play(guests, until=lambda view: len(view.game.moves) == 3)
    actor = in_turn(guests)
    dropped, before = guests[actor.view.seat - 1], actor.view.turn.turn
    dropped.drop()
    server.fill_disk()
    actor.send("prefer", preferences={})
    server.wait(100)
    server.fill_disk(False)
    server.wait(20)
    assert actor.view.turn.turn > before
    assert (actor.view.status.offline, actor.view.away) == ([dropped.view.seat], False)
    assert not actor.view.sitters[dropped.view.seat].away
    server.wait(20)
    assert actor.view.sitters[dropped.view.seat].away


def test_an_abandoned_game_is_pruned_and_a_finished_one_outlasts_its_table():
    server = Server(keep_games_days=2)
    (quitter,), (ana,) = server.table(1), server.table(1, rules={"rounds": 1})
    play([ana])
    for guest in (quitter, ana):
        guest.send("leave")
    assert len(ana.send("games")[0]["games"]) == 1
    server.crash()
    server.wait(4 * DAY)
    assert server.database.execute("SELECT count(*) FROM games").fetchone() == (0,)


def steps_to_start(finished):
    server, steps = Server(request_burst=10**6), []
    (ana,) = server.table(1, rules={"chips": 1})
    for _ in range(finished):
        play([ana])
        ana.send("start")
    ana.send("leave")
    server.table(1, pace=1)
    server.database.set_progress_handler(lambda: steps.append(1) or False, 1)
    server.crash()
    return len(steps)


def test_start_up_does_no_more_work_for_more_finished_games():
    assert steps_to_start(100) <= steps_to_start(2)


def test_old_games_and_unused_players_are_forgotten():
    server = Server(keep_games_days=2, keep_players_days=4)
    (ana,) = server.table(1, rules={"chips": 1})
    play([ana])
    ana.send("leave")
    ana.drop()

    def kept():
        tables = ("games", "rounds", "players", "records WHERE player > 0")
        return [
            name for name in tables if server.database.execute(f"SELECT 1 FROM {name}").fetchone()
        ]

    server.wait(DAY)
    assert len(kept()) == 4
    server.wait(2 * DAY)
    assert kept() == ["players", "records WHERE player > 0"]
    server.wait(2 * DAY)
    assert kept() == []


def test_moves_that_arrive_during_a_commit_share_the_next(server):
    first, *later = [in_turn(server.table()) for _ in range(6)]
    statements = []
    server.database.set_exec_trace(lambda cursor, sql, values: statements.append(sql) or True)
    with server.slow_disk():
        assert [each.move() for each in (first, *later)] == [[]] * 6
    assert [each.count("played") for each in (first, *later)] == [1] * 6
    assert len(statements) == 2


def test_a_ping_waits_for_no_commit_but_overtakes_nothing(server):
    actor, idle = in_turn(server.table()), server.guest("Idle")
    before = len(actor.heard)
    with server.slow_disk():
        actor.move()
        assert (idle.send("ping"), actor.send("ping")) == ([{"type": "pong"}], [])
    assert [each["type"] for each in actor.heard[before:]] == ["played", "turn", "pong"]


def test_a_query_sees_its_askers_earlier_writes(server):
    ana = server.guest()
    with server.slow_disk():
        ana.write(framed("say", key="k", text="once") * 2)
    assert (ana.count("lobby_chat"), ana.count("accepted")) == (1, 2)


def test_two_hellos_at_once_with_one_new_token_make_one_player(server):
    with server.slow_disk():
        first, second = (server.guest(token="t" * 32) for _ in range(2))
    assert first.id == second.id
    assert [first.wire.closed, second.wire.closed].count(True) == 1
    assert server.database.execute("SELECT count(*) FROM players").get == 1


def test_what_is_said_and_announced_while_a_hello_is_being_read_is_not_missed(server):
    ana, bo = server.table(2)
    bo.drop()
    held = trio.Event()

    async def read_slowly(function, *arguments):
        found = function(*arguments)
        if function is admission._Stored:
            await held.wait()
        return found

    server.store._in_thread = read_slowly
    bo.connect(catch_up=True)
    ana.send("chat", text="meanwhile")
    server.do(held.set)
    assert "earlier" not in bo.last("chat")

    held = trio.Event()
    bo.drop()
    bo.connect(catch_up=True)
    ana.send("kick", name="Bo")
    server.do(held.set)
    assert bo.last("news")["code"] == "kicked"


def test_answers_do_not_pile_up_behind_a_commit_past_what_a_reader_may_owe(server):
    for _ in range(100):
        server.table(1, start=False)
    ana, bo = server.guest(), server.guest()
    sizes, hear = [], ana.wire.send
    ana.wire.send = lambda frames: sizes.append(sum(map(len, frames))) or hear(frames)
    with server.slow_disk():
        bo.send("rename", name="Bo")
        ana.write(framed("list") * 90)
    assert ana.count("tables") == 90
    assert max(sizes) < server.settings.unsent_bytes < sum(sizes)


async def test_a_slow_query_delays_no_commit(tmp_path, nursery):
    begun, may_end = trio.Event(), threading.Event()

    def slow(database):
        with transaction(database):
            count = database.execute("SELECT count(*) FROM bans").get
            trio.from_thread.run_sync(begun.set)
            may_end.wait()
        return count

    with open_database(tmp_path) as (writer, reader):
        store = Store(writer, reader, 4096)
        nursery.start_soon(store.run, Mock())
        async with trio.open_nursery() as asking:
            asking.start_soon(store.read, slow)
            await begun.wait()
            store.outbox.write("INSERT INTO bans VALUES ('192.0.2.1', '')")
            await store.flush()
            may_end.set()
        assert await store.read(slow) == 1
