"""What going away does to the others, when the server is the player's own."""

import pytest

from sixes_client.core import effects, reports
from sixes_client.core.address import Address
from sixes_client.core.intents import Host, JoinServer, SitDown
from sixes_client.core.scenes import MENU
from sixes_protocol import requests
from tests.harness.people import Person


def test_ctrl_c_at_another_question_still_warns_before_closing_the_server(server):
    ana = Person(server, destination=Host(requests.Create()))
    Person(server, "Bo", JoinServer(None, ana.view.code))
    ana.choose("Start: bots fill the free seats")
    ana.do(MENU)
    ana.choose("Leave")
    ana.press("c-c")
    assert not ana.state.exit
    assert "This closes the server on 1 other player." in ana.reads()
    ana.press("c-c")
    assert ana.state.exit


@pytest.mark.parametrize("key", ["escape", "c-c"])
def test_giving_up_at_the_password_leaves_a_server_that_was_found_running(server, key):
    ana, left = Person(server, destination=None), []
    found = reports.ServerStarted([Address("casa")], None, unfinished=True, left_at="KRMW")
    ana.runtime.handle(effects.StartServer, lambda start: ana.do(found))
    ana.runtime.handle(effects.Connect, lambda connect: ana.do(reports.PasswordWanted("")))
    ana.runtime.handle(effects.LeaveRunning, left.append)
    ana.choose("Play with friends", "Host a game for friends", "Open the table")
    assert "This server has a password." in ana.sees()
    ana.press(key)
    assert left == [effects.LeaveRunning("KRMW")]


def test_hosting_a_new_game_says_that_the_unfinished_one_is_thrown_away(server):
    before = Person(server, destination=requests.Create(), start=True)
    code = before.view.code
    before.drop()
    ana = Person(server, destination=None)
    started = reports.ServerStarted([], None, unfinished=True)
    ana.runtime.handle(effects.StartServer, lambda start: ana.do(started))
    ana.do(reports.Launched(Host(requests.Create())))
    assert "The game is thrown away, unless others have seats in it." in ana.reads()
    assert server.lobby.codes.asleep == {code}
    ana.choose("Start a new game")
    assert (list(server.lobby.tables), server.lobby.codes.asleep) == ([ana.view.code], set())
    assert ana.view.code != code


def test_a_new_game_against_bots_keeps_the_unfinished_one(server):
    before = Person(server, destination=requests.Create(), start=True)
    before.drop()
    ana = Person(server, destination=SitDown(requests.Create(), start=True))
    assert "The unfinished game is kept, under Continue." in ana.reads()
    ana.choose("Start a new game")
    assert server.lobby.codes.asleep == {before.view.code} != {ana.view.code}
