"""The owner is told what each action has hit."""

import pytest

from sixes_client.text.complaints import complaint
from sixes_protocol.framing import read_event

HOME = "192.0.2.7"


@pytest.fixture
def party(server):
    guests = [server.guest(f"g{number}", address=HOME) for number in range(30)]
    guests[3].send("create")
    guests[4].send("join", table=guests[3].view.code)
    guests[3].send("start")
    return guests


def test_a_ban_by_name_spares_those_who_share_the_address_and_says_so(server, party):
    answer = server.admin("ban", "g3")
    assert [each.name for each in party if each.wire.closed] == ["g3"]
    assert f"`admin ban {HOME}` would keep out everyone at their address" in answer
    assert "such as 29 guests (g0, g1, g2, g4," in answer
    assert "1 seat in mid-game" in answer
    assert party[3].connect().greeting[0]["code"] == "banned"
    assert server.guest(address=HOME).greeting[0]["type"] == "welcome"


def test_a_ban_by_name_spares_a_housemate_who_is_offline(server):
    housemate = server.guest("Flo", address=HOME)
    housemate.drop()
    server.guest("Pest", address=HOME)
    assert server.admin("ban", "pest").startswith("Banned Pest. ")
    assert housemate.connect().greeting[0]["type"] == "welcome"


def test_status_has_a_line_for_every_ban(server):
    for _ in range(2):
        server.guest("Pest", address=HOME)
        server.admin("ban", "Pest")
    server.admin("ban", HOME)
    server.crash()
    assert server.game_server.bans.labels() == [HOME, "Pest", "Pest"]


def test_a_ban_by_address_names_the_guests_and_the_tables(server, party):
    code = party[3].view.code
    answer = server.admin("ban", HOME)
    assert "Thrown out: 30 guests (g0, g1," in answer
    assert answer.endswith(f"That gives up 2 seats in mid-game. Left empty, and closed: {code}.")
    assert server.admin("ban", "192.0.2.8") == "Banned 192.0.2.8. Nobody is here from it."


def test_closing_saying_and_stopping_say_whom_they_reach(server, party):
    code = party[3].view.code
    assert server.admin("say", "hello") == "Said to everyone: 30 players online."
    assert server.admin("stop", "").endswith("That cuts off 30 players, in 1 game.")
    assert server.admin("close", code) == (
        f"Closed table {code}. It had 2 guests (g3, g4). Its unfinished game is lost."
    )


def test_a_guest_whom_the_administrator_removes_is_not_told_that_the_host_did(server):
    guest = server.guest("Cy")
    server.admin("kick", "Cy")
    assert (
        complaint(read_event(guest.last("error"))) == "This server's administrator has removed you."
    )
