"""Nobody's requests hold up another table. Waits are counted in the requests that go first."""

from collections import Counter
from dataclasses import replace

import pytest
from msgspec import convert

from sixes_protocol import events
from sixes_protocol.audit import check_game
from sixes_protocol.saved_game import SavedGame, from_file, to_file
from sixes_server.routes import ROUTES
from sixes_server.tables.changes import clock
from tests.harness.memory import Server, framed, in_turn, play


def counted(function, calls, then=lambda: None):
    def count(*arguments):
        calls.append(arguments)
        then()
        return function(*arguments)

    return count


def when_it_hears(guest, calls):
    """Give a list that gains the number of calls so far, whenever the guest is sent something."""
    heard_at, hear = [], guest.wire.send
    guest.wire.send = lambda frames: (heard_at.append(len(calls)), hear(frames))
    return heard_at


def at_call(number, calls, guest, raw):
    """Return a function that has a guest's bytes arrive in the midst of the server's work."""

    def arrive():
        if len(calls) == number:
            guest.wire.arrive(raw)
            guest.wire.wake(None)

    return arrive


def finished_game(server, rounds=1):
    (ana,) = server.table(1, rules={"rounds": rounds, "chips": 100})
    play([ana])
    return ana, ana.view.game_number


@pytest.mark.parametrize("kind", ["fetch", "review", "standings", "list", "create"])
def test_a_move_waits_for_few_of_a_thousand_costly_requests(server, kind, monkeypatch):
    _, game = finished_game(server)
    actor, busy, calls = in_turn(server.table()), [server.guest() for _ in range(10)], []
    move = at_call(500, calls, actor, framed("play", turn=actor.view.turn.turn, card="6D"))
    route = replace(ROUTES[kind], handler=counted(ROUTES[kind].handler, calls, move))
    monkeypatch.setitem(ROUTES, kind, route)
    heard_at = when_it_hears(actor, calls)
    for each in busy:
        each.wire.arrive(framed(kind, game=game, round=1) * 99)
    server.step()
    assert (actor.count("played"), len(calls)) == (1, 990)
    assert heard_at[0] <= 502


def test_busy_connections_take_turns_and_a_quiet_one_waits_one_round(server, monkeypatch):
    quiet, *busy = (server.guest() for _ in range(11))
    calls = []
    ask = at_call(200, calls, quiet, framed("who"))
    route = replace(ROUTES["list"], handler=counted(ROUTES["list"].handler, calls, ask))
    monkeypatch.setitem(ROUTES, "list", route)
    heard_at = when_it_hears(quiet, calls)
    for each in busy:
        each.wire.arrive(framed("list") * 99)
    server.step()
    assert heard_at[0] <= 212
    assert Counter(sender.player for sender, _ in calls[:200]).most_common(1)[0][1] == 20


def test_a_move_does_not_overtake_its_own_connections_requests(server):
    actor = in_turn(server.table())
    before = len(actor.heard)
    actor.wire.arrive(framed("hint") + framed("standings"))
    actor.wire.arrive(framed("play", turn=actor.view.turn.turn, card="6D") + framed("ping"))
    actor.write(b"\xff" * 4)
    kinds = [each.get("code", each["type"]) for each in actor.heard[before:]]
    assert kinds == ["hint", "standings", "played", "turn", "pong", "bad_frame"]


def test_tables_that_are_due_together_are_woken_in_slices(server, monkeypatch):
    for _ in range(100):
        server.table(1, pace=1, turn_seconds=1)
    actor, calls = in_turn(server.table()), []
    move = at_call(1, calls, actor, framed("play", turn=actor.view.turn.turn, card="6D"))
    monkeypatch.setattr(clock, "move_when_due", counted(clock.move_when_due, calls, move))
    heard_at = when_it_hears(actor, calls)
    server.wait(1)
    assert [len(table.game.face_up.moves) for table in server.lobby.tables.values()] == [1] * 101
    assert heard_at[0] <= 48


@pytest.mark.parametrize("kind", ["fetch", "review"])
def test_reading_a_game_is_slowed_at_the_limit_and_nothing_is_refused(server, kind):
    ana, game = finished_game(server)
    ana.send(kind, game=game, round=1)  # The first review also searches the game.
    server.wait(1)
    ana.heard.clear()
    ana.write(framed(kind, game=game, round=1) * 140 + framed("ping") * 50)
    assert len(ana.heard) == 100
    server.wait(1.01)
    assert len(ana.heard) == 120
    server.wait(1)
    assert (len(ana.heard), ana.count("pong"), ana.count("error")) == (190, 50, 0)


def test_a_connection_that_waits_for_the_server_is_not_silent():
    server = Server(request_rate=0.01, request_burst=3)
    ana, game = finished_game(server)
    ana.write(framed("fetch", game=game) * 4)
    server.wait(101)
    assert ana.count("fetched") == 4


def test_requests_that_wait_go_with_their_connection(server):
    ana = server.guest()
    with server.slow_disk():
        ana.write(framed("games") + framed("create"))
        connections = server.game_server.connections
        server.do(connections.close, connections.of(server.lobby.players.by_id[ana.id]), None, 0)
    assert not server.lobby.tables


def test_a_fault_in_a_request_ends_that_connection_alone(server, monkeypatch):
    ana, bo = server.guest(), server.guest()
    monkeypatch.setitem(ROUTES, "list", replace(ROUTES["list"], handler=lambda *given: 1 / 0))
    ana.wire.arrive(framed("list") + framed("create"))
    assert bo.send("ping") == [{"type": "pong"}]
    assert ana.wire.closed
    assert not server.lobby.tables


def test_a_game_longer_than_the_burst_is_saved_page_after_page():
    server = Server(request_burst=2, request_rate=1)
    (ana,) = server.table(1, rules={"rounds": 45, "chips": 100})
    play([ana])
    rounds, more = [], True
    while more:
        if not ana.send("fetch", game=ana.view.game_number, after=len(rounds)):
            server.wait(1.01)
        page = ana.heard[-1]
        rounds, more = rounds + page["saved"]["rounds"], page["more"]
    check_game(from_file(to_file(convert(page["saved"] | {"rounds": rounds}, SavedGame))))
    assert (len(rounds), server.now) == (45, 1.01)


def test_a_game_of_any_length_fits_the_table_message(server):
    ana, _ = finished_game(server)
    (table,) = server.lobby.tables.values()
    table.match.history[:0] = [[200, 200, 50, 25, 25]] * 200_000
    history = ana.send("sync")[0]["history"]
    assert (len(history), history[-1]) == (events.ROUNDS_OF_HISTORY, ana.view.game.chips)
