"""An allowance is the player's or the address's, so nothing that a guest does renews it."""

import pytest

from sixes_server.settings import Settings
from tests.harness.memory import Server, framed

AWAY = "192.0.2.7"


def tour_a_table(guest):
    guest.send("create")
    guest.send("away", away=True)
    guest.send("leave")


TRICKS = {
    "reconnects": lambda guest: guest.connect(),
    "hangs up and comes back": lambda guest: guest.drop() or guest.connect(),
    "renames": lambda guest: guest.send("rename", name="Another"),
    "goes to a table and leaves": tour_a_table,
}


def lines_heard(listener):
    return listener.count("lobby_chat")


@pytest.mark.parametrize("trick", TRICKS)
def test_chat_is_not_renewed(trick):
    server = Server(request_burst=1000)
    listener, pest = server.guest("Bo"), server.guest("Pest")
    for _ in range(10):
        for _ in range(5):
            pest.send("lobby_chat", text="spam")
        TRICKS[trick](pest)
    assert lines_heard(listener) == server.settings.chat_burst


def test_chat_is_not_renewed_without_end_by_becoming_someone_new():
    server = Server(new_player_burst=1000)
    listener = server.guest("Bo")
    for _ in range(100):
        pest = server.guest("Pest", address=AWAY)
        for _ in range(5):
            pest.send("lobby_chat", text="spam")
        pest.drop()
    assert lines_heard(listener) == 30 * server.settings.chat_burst


def test_requests_are_not_renewed_by_reconnecting(server):
    pest = server.guest()
    for _ in range(10):
        pest.write(framed("list") * 60)
        pest.connect()
    assert 90 < pest.count("tables") <= server.settings.request_burst
    server.wait(5)
    assert pest.connect().send("list")[0]["type"] == "tables"


def test_screens_share_the_allowance_of_their_address(server):
    code = server.table(1)[0].view.code
    screens = [server.screen(code, address=AWAY) for _ in range(5)]
    for screen in screens:
        screen.write(framed("sync") * 60)
    assert 60 < sum(each.count("table") for each in screens) <= server.settings.request_burst


def test_an_address_cannot_connect_without_end(server):
    capacity = server.game_server.capacity
    refused = [capacity.is_flooding(AWAY, 0) for _ in range(1000)]
    assert refused.index(True) == 5 * Settings().connections_per_address
    assert not capacity.is_flooding("192.0.2.8", 0)
    assert not capacity.is_flooding(AWAY, 1)
