import pytest

from sixes_protocol.framing import by_type
from sixes_protocol.requests import Request
from tests.harness.memory import Server, Wire, failure, framed, play

# Addresses here are only labels: these tests open no socket.
AWAY, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def test_a_connection_that_never_speaks_is_closed_after_ten_seconds(server):
    wire = Wire(server)
    server.wait(9)
    wire.outgoing.append(b"\0\0")
    server.wait(0.5)
    assert not wire.closed
    server.wait(1.5)
    assert wire.closed
    assert b"10 s" in wire.incoming[0]


def test_ten_seconds_of_silence_bring_a_ping(server):
    wire = Wire(server)
    wire.outgoing.append(framed("hello", protocol=1, name="Ana"))
    server.wait(9)
    assert b"ping" not in wire.incoming[-1]
    server.wait(2)
    assert wire.incoming[1:] == [framed("ping")]


def test_wrong_types_in_every_field_are_refused_and_the_connection_stays():
    server = Server(request_burst=10**6)
    guests = server.table()
    before = guests[0].send("sync")
    for kind, request in by_type(Request).items():
        for field in request.__struct_fields__:
            for wrong in ([[]], b"bytes", -1.5):
                assert guests[0].refused(kind, **{field: wrong}) == "bad_message"
    assert guests[0].send("sync") == before


def test_requests_are_limited_to_twenty_a_second_after_a_burst(server):
    guest = server.guest()
    answers = guest.write(framed("ping") * 101)
    assert guest.count("pong") == 100
    assert answers[-1]["code"] == "too_fast"
    assert "20 requests a second" in answers[-1]["message"]
    assert guest.refused("sync") == "no_such_table"  # earlier in the protocol's order
    server.wait(1)
    guest.write(framed("ping") * 30)
    assert guest.count("pong") == 120


def test_legal_moves_are_never_too_fast(server):
    guests = server.table()
    for guest in guests:
        guest.write(framed("ping") * 110)
    errors = [guest.count("error") for guest in guests]
    play(guests)
    assert [guest.count("error") for guest in guests] == errors


@pytest.mark.parametrize("kind", ["ping", "nonsense", "sync"])
def test_a_sustained_flood_closes_the_connection(server, kind):
    guest = server.guest()
    guest.write(framed(kind) * 5000)
    assert failure(guest) == "too_fast"
    assert len(guest.heard) < 600


def test_chat_is_limited_in_rate_and_length(server):
    (ana,) = server.table(1, start=False)
    assert "300 characters" in ana.send("chat", text="x" * 301)[0]["message"]
    ana.write(framed("chat", text="x" * 300) * 6)
    assert (ana.count("chat"), ana.heard[-1]["code"]) == (5, "too_fast")
    server.wait(1)
    assert ana.send("chat", text="again")[0]["type"] == "chat"


def test_connections_are_limited_by_address_and_in_all():
    server = Server(connections=140)
    crowd = [server.guest(address=AWAY) for _ in range(65)]
    assert (failure(crowd[64]), crowd[63].wire.closed) == ("server_full", False)
    assert "64 connections from one address" in crowd[64].heard[0]["message"]
    crowd[0].drop()
    assert not server.guest(address=AWAY).wire.closed
    local = [server.guest() for _ in range(77)]
    assert [guest.wire.closed for guest in local] == [False] * 76 + [True]


def test_tables_are_limited_by_address_and_in_all_and_those_that_wake_count_again():
    server = Server(tables=45, tables_per_address=20)
    openers = [server.guest(address=AWAY) for _ in range(20)]
    for opener in openers:
        opener.send("create")
        opener.send("start")
    server.crash()
    for opener in openers:
        opener.connect()
    assert server.guest(address=AWAY).refused("create") == "server_full"
    answers = [server.guest().send("create")[0] for _ in range(26)]
    assert [each["type"] for each in answers] == ["table"] * 25 + ["error"]
    assert "45 tables" in answers[-1]["message"]


def test_spectators_are_limited(server):
    code = server.table(1)[0].view.code
    answers = [server.guest().send("watch", table=code)[0] for _ in range(41)]
    assert [each["type"] for each in answers] == ["table"] * 40 + ["error"]


def test_no_frame_is_larger_than_the_limit():
    server = Server(event_bytes=65536, chat_history=100, chat_burst=100, request_burst=200)
    (ana,) = server.table(1, start=False)
    ana.write(framed("chat", text="🎴" * 300) * 100)
    assert "65536 bytes" in ana.send("sync")[0]["message"]


def test_guessing_private_codes_is_slowed_across_connections_and_an_ipv6_network(server):
    private = server.guest().send("create", private=True)[0]["code"]
    public = server.guest().send("create")[0]["code"]
    guessers = [server.guest(address=f"2001:db8::{n + 1:x}") for n in range(11)]
    answers = [guesser.refused("watch", table="XXXXXX") for guesser in guessers]
    assert answers == ["no_such_table"] * 10 + ["too_fast"]
    assert guessers[0].refused("watch", table=private) == "too_fast"
    assert guessers[0].send("watch", table=public)[0]["type"] == "table"


def test_limits_and_bans_apply_to_the_address_that_the_gateway_vouches_for():
    server = Server(connections_per_address=1, plain_tcp=False)

    def user(address):
        return server.guest(via={"secret": server.gateway_secret, "address": address})

    assert not user(AWAY).wire.closed
    assert failure(user(f"::ffff:{AWAY}")) == "server_full"
    server.admin("ban", ELSEWHERE)
    assert failure(user(ELSEWHERE)) == "banned"


def test_new_players_from_one_machine_are_limited_and_known_ones_are_not(server):
    def session(address, **hello):
        guest = server.guest(address=address, **hello)
        guest.drop()
        return guest.greeting[0].get("code", "welcome")

    answers = [session(f"2001:db8::{n + 1:x}") for n in range(301)]
    assert answers == ["welcome"] * 300 + ["too_fast"]
    assert server.database.execute("SELECT count(*) FROM players").fetchone() == (300,)
    assert session("2001:db8::1", token=None) == "too_fast"
    assert session("2001:db8::1", token="1".zfill(32)) == session(AWAY) == "welcome"
    server.wait(5)
    assert [session("2001:db8::1") for _ in range(2)] == ["welcome", "too_fast"]


def test_a_gateways_users_count_as_new_players_of_their_own_addresses():
    server = Server(new_player_burst=1)
    vias = [{"secret": server.gateway_secret, "address": each} for each in (AWAY, ELSEWHERE, AWAY)]
    assert [server.guest(via=via).wire.closed for via in vias] == [False, False, True]
    assert not any(server.guest().wire.closed for _ in range(3))
