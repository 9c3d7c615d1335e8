"""Games are kept for ever, and yet a stranger cannot fill the disk with them."""

import pytest

from tests.harness.memory import Server

STRANGER = "192.0.2.7"
ENDLESS = {"pace": 0, "turn_seconds": 0, "rules": {"chips": 99}}


def rounds(server):
    return server.database.execute("SELECT count(*) FROM rounds").get


def play_on(server, guest, seconds):
    for _ in range(seconds):
        while guest.view.my_turn:
            guest.move()
        server.wait(1)


@pytest.mark.parametrize(("address", "is_limited"), [(STRANGER, True), ("127.0.0.1", False)])
def test_one_long_game_is_dealt_no_faster_than_the_limit(address, is_limited):
    server = Server(storage_burst=3)
    guest = server.guest(address=address)
    guest.send("create", **ENDLESS)
    guest.send("start")
    play_on(server, guest, 20)
    assert rounds(server) == 3 + 20 // 5 if is_limited else rounds(server) > 10


def test_new_games_and_chat_are_refused_until_the_address_has_waited():
    server = Server(storage_burst=2)
    guest = server.guest(address=STRANGER)
    guest.send("lobby_chat", text="one")
    guest.send("lesson")
    guest.send("leave")
    for kind in ("create", "lesson", "create_tournament"):
        assert guest.refused(kind) == "too_fast"
    assert server.guest(address=STRANGER).refused("lobby_chat", text="two") == "too_fast"
    assert server.guest(address="192.0.2.8").send("create")[0]["type"] == "table"
    server.wait(5)
    assert guest.send("create")[0]["type"] == "table"


def test_a_rematch_counts_too():
    server = Server(storage_burst=1)
    ana, bo = (server.guest(name, address=STRANGER) for name in ("Ana", "Bo"))
    ana.send("create")
    bo.send("join", table=ana.view.code)
    ana.send("chat", text="hi")
    assert ana.refused("start") == "too_fast"
    ana.send("ready", ready=True)
    bo.send("ready", ready=True)
    assert rounds(server) == 0


def test_the_last_of_the_disk_is_kept_from_other_machines(monkeypatch):
    monkeypatch.setattr("sixes_server.store.store.Store.free_bytes", lambda self: 50e6)
    server = Server()
    assert server.guest(address=STRANGER).refused("create") == "server_full"
    assert server.guest().send("create")[0]["type"] == "table"
