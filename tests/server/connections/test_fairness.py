"""Nobody's requests hold up another table. Work takes the time that each test gives it."""

from dataclasses import replace

import pytest
from msgspec import convert

from sixes_protocol import events, requests
from sixes_protocol.audit import check_game
from sixes_protocol.saved_game import SavedGame, from_file, to_file
from sixes_server.table.changes import clock
from tests.harness.memory import Server, framed, in_turn, play


def slowed(server, function, seconds):
    def slow(*arguments):
        server.worked += seconds
        return function(*arguments)

    return slow


def make_costly(server, request, seconds):
    routes = server.game_server.router.routes
    handler = slowed(server, routes[request].handler, seconds)
    routes[request] = replace(routes[request], handler=handler)


def one_step(server):
    """The seconds of work in it."""
    before = server.worked
    server.game_server.step(server.now)
    return server.worked - before


def finished_game(server, rounds=1):
    (ana,) = server.table(1, rules={"rounds": rounds, "chips": 100})
    play([ana])
    return ana, ana.view.game_number


@pytest.mark.parametrize(
    "kind", [requests.Fetch, requests.Review, requests.Standings, requests.List, requests.Create]
)
def test_a_move_waits_for_none_of_a_thousand_costly_requests(server, kind):
    _, game = finished_game(server)
    guests, busy = server.table(), [server.guest() for _ in range(10)]
    make_costly(server, kind, 0.008)
    for each in busy:
        each.wire.arrive(framed(kind.__struct_config__.tag, game=game, round=1) * 99)
    assert one_step(server) == pytest.approx(0.008)

    actor, heard_at, sent_at = in_turn(guests), [], server.worked
    hear = actor.wire.send
    actor.wire.send = lambda frames: (heard_at.append(server.worked), hear(frames))
    actor.wire.arrive(framed("play", turn=actor.view.turn.turn, card="6D"))
    one_step(server)
    assert (actor.count("played"), heard_at) == (1, [sent_at])
    server.step()
    assert server.worked == pytest.approx(990 * 0.008)


def test_a_quiet_connection_goes_ahead_of_the_busy_ones(server):
    quiet, *busy = (server.guest() for _ in range(11))
    make_costly(server, requests.List, 0.008)
    for each in busy:
        each.wire.arrive(framed("list") * 99)
    for _ in range(20):
        one_step(server)
    quiet.wire.arrive(framed("ping"))
    one_step(server)
    assert quiet.count("pong") == 1
    assert sorted(each.count("tables") for each in busy) == [2] * 9 + [3]


def test_connections_get_equal_time_whatever_their_requests_cost(server):
    cheap, dear = server.guest(), server.guest()
    make_costly(server, requests.List, 1 / 256)
    make_costly(server, requests.Standings, 8 / 256)
    cheap.wire.arrive(framed("list") * 99)
    dear.wire.arrive(framed("standings") * 99)
    for _ in range(45):
        one_step(server)
    assert (cheap.count("tables"), dear.count("standings")) == (40, 5)


def test_a_move_does_not_overtake_its_own_connections_requests(server):
    actor = in_turn(server.table())
    before = len(actor.heard)
    actor.wire.arrive(framed("hint") + framed("standings"))
    actor.wire.arrive(framed("play", turn=actor.view.turn.turn, card="6D") + framed("ping"))
    actor.write(b"\xff" * 4)
    kinds = [each.get("code", each["type"]) for each in actor.heard[before:]]
    assert kinds == ["hint", "standings", "played", "turn", "pong", "bad_frame"]


def test_tables_that_are_due_together_are_woken_in_slices(server, monkeypatch):
    for _ in range(12):
        server.table(1, pace=1, turn_seconds=1)
    monkeypatch.setattr(clock, "move_when_due", slowed(server, clock.move_when_due, 0.0009))
    tables = server.lobby.tables.values()
    server.now = 1
    assert [one_step(server) for _ in range(5)] == pytest.approx([0.0027] * 4 + [0])
    assert [len(table.game.face_up.moves) for table in tables] == [1] * 12


@pytest.mark.parametrize("kind", ["fetch", "review"])
def test_reading_a_game_is_slowed_at_the_limit_and_nothing_is_refused(server, kind):
    ana, game = finished_game(server)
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
    ana.wire.arrive(framed("create"))
    server.game_server.disconnect(server.wires.pop().connection, server.now)
    server.step()
    assert not server.lobby.tables


def test_a_fault_in_a_queued_request_ends_that_connection_alone(server):
    ana, bo = server.guest(), server.guest()
    routes = server.game_server.router.routes
    routes[requests.List] = replace(routes[requests.List], handler=lambda *given: 1 / 0)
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
