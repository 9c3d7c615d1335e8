"""A mute stands until it is taken back."""

import pytest

from sixes_client.core import intents
from sixes_client.core.scenes import MENU
from sixes_protocol import events, requests
from tests.harness.people import Person


@pytest.mark.parametrize("place", ["lobby", "table"])
@pytest.mark.parametrize("then", ["client restarts", "server restarts", "she moves"])
def test_neither_hidden_lines_nor_new_ones_are_shown_afterwards(server, place, then):
    bo, ana = server.guest("Bo"), Person(server)
    ana.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    kind = "lobby_chat"
    if place == "table":
        kind = "chat"
        ana.send(requests.Join(bo.send("create")[0]["code"]))
        ana.wait(0)
    bo.send(kind, text="hidden")
    if then == "she moves":
        ana.get_transfer_code()
        ana.wait(0)
        ana = Person(
            server, "", intents.JoinServer(None, ana.session.me.transfer_code), browser=True
        )
        ana.choose("Play as Ana here")
    else:
        ana.drop()
        if then == "server restarts":
            server.crash()
            bo.connect()
        ana = Person(server)
    bo.send(kind, text="still hidden")
    ana.wait(3)
    assert ana.log("chat") == []
    if place == "table":
        ana.do(MENU)
        ana.choose("People and invitations", "Bo", "Unmute Bo")
    else:
        ana.choose("Play with friends", "Who is here", "Bo", "Unmute Bo")
    ana.drop()
    ana.connect()
    bo.send(kind, text="heard")
    assert ana.log("chat")[-1] == "Bo: heard"


@pytest.mark.parametrize("link", ["down", "silent"])
def test_a_mute_that_is_made_with_no_link_is_stored_when_it_is_back(server, link):
    bo, ana = server.guest("Bo"), Person(server)
    ana.choose("Play with friends", "Who is here", "Bo")
    ana.drop() if link == "down" else ana.go_silent()
    ana.choose("Mute Bo")
    bo.send("lobby_chat", text="missed")
    ana.connect()
    assert (ana.log("chat"), ana.session.mutes_unstored) == ([], {})
    ana.drop()
    assert Person(server).log("chat") == []


def test_a_mute_that_the_server_refuses_is_not_shown_as_made(server, monkeypatch):
    monkeypatch.setattr(events, "MOST_MUTED", 0)
    server.guest("Bo")
    ana = Person(server)
    ana.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    assert (ana.labels, "You can mute 0 players" in ana.scene.status_message) == (["Mute Bo"], True)
