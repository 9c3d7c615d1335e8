"""Whom a `hello` lets in."""

import pytest

from tests.harness.memory import Server, failure

# Addresses here are only labels: these tests open no socket.
AWAY, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"protocol": 2}, "unsupported_protocol"),
        ({"name": "x" * 21}, "bad_message"),
        ({"name": "龍" * 11}, "bad_message"),
        ({"name": "\u200b\n"}, "bad_message"),
        ({"token": "x" * 31}, "bad_message"),
        ({"via": {"secret": "guess", "address": AWAY}}, "bad_message"),
    ],
    ids=ascii,
)
def test_a_failed_hello_closes_the_connection(server, hello, code):
    guest = server.guest()
    assert failure(guest.connect(**hello)) == code


def test_a_password_guards_the_server_and_guessing_is_slowed():
    server = Server(password="abracadabra")
    seated = server.guest(address=AWAY, password="abracadabra")
    seated.send("create")
    assert failure(server.guest(address=AWAY)) == "wrong_password"
    answers = [failure(server.guest(address=AWAY, password=str(guess))) for guess in range(11)]
    assert answers == ["wrong_password"] * 10 + ["too_fast"]
    assert failure(server.guest(address=AWAY, password="abracadabra")) == "too_fast"
    assert not server.guest(address=ELSEWHERE, password="abracadabra").wire.closed
    assert seated.connect(password="abracadabra").view
    server.wait(5)
    assert not server.guest(address=AWAY, password="abracadabra").wire.closed


def test_plain_connections_can_be_forbidden():
    assert failure(Server(plain_tcp=False).guest()) == "tls_required"
