"""The routing table, and the order in which a request can be refused."""

from dataclasses import replace

import pytest

from sixes_protocol import requests
from sixes_protocol.framing import by_type
from sixes_server.routes import ROUTES
from tests.harness.memory import Server, framed, in_turn


def use_up_the_limit(guest):
    guest.write(framed("pong") * 100)


def test_every_request_has_a_route(server):
    assert {name: route.request for name, route in ROUTES.items()} == by_type(requests.Request)


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("hello", {"protocol": 1, "name": "Again"}, "bad_message"),
        ("chat", {"text": " "}, "bad_message"),
        ("rename", {"name": ""}, "bad_message"),
        ("chat", {"text": "hi"}, "no_such_table"),
        ("join", {"table": "XXXX"}, "no_such_table"),
        ("add_bot", {}, "no_such_table"),
        ("pass", {"turn": 1}, "no_such_table"),
        ("list", {}, "too_fast"),
    ],
    ids=str,
)
def test_in_the_lobby_the_earliest_refusal_is_sent(server, kind, fields, code):
    guest = server.guest()
    use_up_the_limit(guest)
    assert guest.refused(kind, **fields) == code


def test_at_a_table_the_earliest_refusal_is_sent(server):
    guests, late = server.table(), server.guest("Late")
    actor = in_turn(guests)
    other = next(each for each in guests[1:] if each is not actor)
    turn = actor.view.turn.turn
    for each in (actor, other, late):
        use_up_the_limit(each)
    assert late.refused("join", table=actor.view.code) == "table_full"
    assert other.refused("add_bot") == "table_full"
    assert other.refused("pause") == "not_host"
    assert other.refused("hint") == "not_your_turn"
    assert actor.refused("pass", turn=turn - 1) == "stale_turn"
    assert actor.refused("pass", turn=turn) == "must_play"
    assert actor.refused("hint") == "too_fast"


def test_too_fast_comes_before_server_full():
    server = Server(tables=1)
    server.table(1)
    guest = server.guest()
    assert guest.refused("create") == "server_full"
    use_up_the_limit(guest)
    assert guest.refused("create") == "too_fast"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("start", {}), ("sync", {}), ("pass", {"turn": 1}), ("fetch", {"game": 9}), ("what", {})],
    ids=str,
)
def test_a_refused_request_costs_one_wherever_it_is_refused(server, kind, fields):
    guest = server.guest()
    guest.write(framed(kind, **fields) * 99)
    assert [each["type"] for each in guest.write(framed("ping") * 2)] == ["pong", "error"]


def test_only_a_seats_first_contribution_to_a_deal_is_free(server):
    (ana,) = server.table(1, start=False)
    offer = {"commitment": ana.view.commitment, "contribution": "a" * 64}
    use_up_the_limit(ana)
    assert ana.send("contribute", **offer)[0]["type"] == "contributed"
    assert ana.refused("contribute", **offer) == "too_fast"


def test_a_routes_cost_is_what_is_charged(server, monkeypatch):
    monkeypatch.setitem(ROUTES, "list", replace(ROUTES["list"], cost=40))
    answers = server.guest().write(framed("list") * 3)
    assert [each["type"] for each in answers] == ["tables", "tables", "error"]


def test_while_the_disk_is_full_only_a_ping_is_answered(server):
    guest = server.guest()
    server.fill_disk()
    answers = guest.write(framed("prefer", preferences={}) + framed("standings"))
    assert [each["code"] for each in answers] == ["cannot_save"] * 2  # the notice, and the refusal
    assert guest.refused("list") == "cannot_save"
    assert guest.send("ping") == [{"type": "pong"}]


def test_nothing_is_heard_from_a_connection_after_it_is_closed(server):
    guest = server.guest()
    hello = framed("hello", protocol=1, name="Back")
    assert guest.write(framed("forget") + hello + framed("create")) == [{"type": "forgotten"}]
    assert guest.wire.closed
    assert not server.lobby.tables
    assert not server.lobby.players.by_id


def answering(heard):
    return [
        (each.get("code") if each["type"] == "error" else each["type"], each["re"])
        for each in heard
        if "re" in each
    ]


def test_an_id_is_repeated_in_the_direct_answer_alone(server):
    ana, bo = server.guest("Ana", id=1), server.guest("Bo")
    ana.send("create", id=2)
    bo.send("join", table=ana.view.code)
    ana.write(
        framed("start", id=3) + framed("standings", id=4) + framed("prefer", preferences={}, id=5)
    )
    ana.send("say", key="k", text="hi", table=ana.view.code, id=6)
    ana.send("games", id=0)
    ana.send("ping", id=2**63)
    assert answering(ana.heard) == [
        ("welcome", 1), ("table", 2), ("table", 3), ("standings", 4), ("done", 5), ("accepted", 6),
        ("games", 0), ("pong", 2**63),
    ]  # fmt: skip
    assert answering(bo.heard) == []


def test_an_id_is_repeated_in_any_error(server):
    ana = server.guest()
    ana.write(framed("what", id=1) + framed("join", id=2) + framed("fetch", game=7, id=3))
    ana.connect(protocol=2, id=4)
    codes = "bad_message", "bad_message", "no_such_game", "unsupported_protocol"
    assert answering(ana.heard) == list(zip(codes, range(1, 5), strict=True))


@pytest.mark.parametrize("id", ["7", 1.5, True, [1]], ids=str)
def test_an_id_is_a_whole_number(server, id):
    (error,) = server.guest().send("list", id=id)
    assert (error["code"], "re" in error) == ("bad_message", False)
