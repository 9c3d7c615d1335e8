"""Held seats, tables that wait for the absent, and the ways in."""

import pytest

from sixes_client.core import reports
from sixes_client.core.address import Address
from sixes_client.core.intents import JoinServer
from sixes_protocol import events, requests
from tests.harness.people import Person


@pytest.fixture
def table(server):
    """Ana hosts a game, and Luz has dropped out of it."""
    ana, luz = Person(server, destination=requests.Create()), server.guest("Luz")
    luz.send("join", table=ana.view.code)
    ana.press("enter")
    hand = list(luz.view.hand)
    luz.drop()
    return ana, hand


def test_a_namesake_is_told_that_the_seat_is_held_and_the_host_can_give_it(server, table):
    ana, hand = table
    again = Person(server, "Luz", JoinServer(None, ana.view.code), keyless=True)
    assert "Luz's seat is held. If it is yours, the host can give it to you." in again.reads()
    assert again.view.hand == []
    assert any("Luz 2 may be Luz" in line.text for line in ana.scene.log)
    ana.press("escape")
    ana.click("Give Luz 2 the seat of Luz")
    assert (again.view.seat, again.view.hand, again.session.me.name) == (1, hand, "Luz")
    assert again.scene.holdup is None
    assert again.scene.table.return_code


def test_from_the_lobby_and_in_line_mode_too(server, table):
    ana, hand = table
    again = Person(server, "Luz", plain=True)
    assert "A seat is held for Luz. If it is yours, enter your code" in again.said
    assert "Luz's seat is held" in again.pick("Ask for your seat")
    ana.press("escape")
    ana.click("Give Luz 2")
    assert again.view.hand == hand
    assert "Your hand: " in again.said


def test_a_spectator_left_alone_at_a_paused_table_can_go_on_only_by_taking_a_seat(server):
    guests = server.table(3, pace=0.8)
    eve = Person(server, "Eve", requests.Watch(guests[0].view.code))
    for guest in guests[1:]:
        guest.drop()
    assert "The host can go on from the menu." in eve.reads()
    guests[0].drop()
    assert "Paused: waiting for 3 players. Only someone with a seat can go on." in eve.reads()
    assert "go on from the menu" not in eve.reads()
    eve.press("escape")
    assert "Go on with the game" not in eve.reads()
    eve.click(f"Take {eve.view.name(3)}'s seat")
    assert "You can go on from the menu." in eve.reads()
    eve.press("escape")
    eve.click("Go on with the game")
    assert not eve.view.status.paused
    eve.play_until(lambda: eve.view.game.moves)


def test_a_spectator_is_told_why_they_cannot_end_the_break_of_a_host_who_has_gone(server):
    guests = server.table(2, pace=0.8)
    guests[0].send("pause")
    eve = Person(server, "Eve", requests.Watch(guests[0].view.code))
    assert "Only someone with a seat" not in eve.reads()
    for guest in guests:
        guest.drop()
    assert "Only someone with a seat can go on." in eve.reads()


@pytest.mark.parametrize("plain", [False, True])
def test_the_lobby_says_once_that_the_server_has_stopped(server, plain):
    ana = Person(server, plain=plain)
    server.notify("stopping", "")
    assert (ana.said if plain else ana.reads()).count("The server has stopped.") == 1


def test_a_small_window_shows_the_tables_code_and_the_way_back_apart(server):
    (host,) = server.table(1, start=False)
    luz = Person(server, "Luz", requests.Join(host.view.code), keyless=True, size=(40, 16))
    host.send("start")
    assert luz.sees().startswith(f"{host.view.code} · round 1")
    assert f"back: {luz.session.me.transfer_code}" in luz.sees()


@pytest.mark.parametrize(
    ("dialled", "told", "lines"),
    [
        (Address("casa", 7000), None, ["sixes join casa:7000", "ssh -t -p 22 NAME@casa"]),
        (Address("::1"), "10.0.0.5", ["sixes join 10.0.0.5", "ssh -t -p 22 NAME@10.0.0.5"]),
        (None, "10.0.0.5", ["ssh -t -p 22 NAME@10.0.0.5"]),
    ],
    ids=["from afar", "on the server's machine", "through the gateway"],
)
def test_a_standing_servers_waiting_room_shows_every_way_in(server, dialled, told, lines):
    ana, ways = Person(server, destination=None), {"ssh_port": 22, "address": told}
    ana.tamper = lambda fields: fields | (ways if fields["type"] == "welcome" else {})
    ana.arrive(JoinServer(dialled))
    ana.click("Play with friends")
    ana.click("New table")
    ana.press("enter")
    commands = [it.text for it in ana.scene.page.lines if getattr(it, "tone", "") == "command"]
    assert commands == [f"{line} {ana.view.code}" for line in lines]


@pytest.mark.parametrize("keyless", [False, True])
def test_a_closing_gateway_leaves_the_line_that_leads_back(server, keyless):
    luz = Person(server, "Luz", requests.Create(), keyless=keyless)
    luz.state.profile.way_back = "ssh -t -p 6622 Luz@casa"
    luz.do(reports.GatewayClosing())
    code = luz.session.me.transfer_code if keyless else luz.view.code
    assert luz.state.exit.farewell.endswith(f"\nssh -t -p 6622 Luz@casa {code}")


@pytest.mark.parametrize(
    ("cause", "named"),
    [("full", "disk is full"), ("locked", "has locked"), ("io", "errors"), (None, "its log says")],
)
def test_a_storage_error_is_named_for_what_it_is(server, cause, named):
    ana = Person(server, destination=requests.Create(), start=True, size=(40, 16))
    ana.do(reports.Received(events.Notice("cannot_save", "", cause)))
    assert named in ana.reads()
