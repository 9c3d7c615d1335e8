"""A display, such as a television: it sees a table, and is nobody."""

import pytest

from tests.harness.memory import Server, cards_in, play
from tests.harness.storage import dump


def test_a_screen_follows_game_after_game_and_is_told_when_the_table_closes(server):
    (ana,) = server.table(1, start=False, rules={"rounds": 1})
    screen = server.screen(ana.view.code.lower())
    for _ in range(2):
        screen.heard.clear()
        ana.send("start")
        assert not cards_in(screen.heard) & set(ana.view.hand)
        play([ana])
        assert (screen.view.seat, screen.view.game_over) == (None, ana.view.game_over)
    ana.send("leave")
    assert screen.heard[-1] == {"type": "left", "reason": "empty"}


def test_a_screen_is_not_stored_named_listed_or_counted(server):
    (ana,) = server.table(1, turn_seconds=0)
    ana.send("away", away=False)  # which stores the table as it now is
    heard, stored = len(ana.heard), (dump(server.database))
    screen = server.guest("Bo", screen=True, token=ana.token)
    screen.send("watch", table=ana.view.code)
    assert (screen.greeting[0]["name"], screen.view.hand) == ("", [])
    assert (len(ana.heard), (dump(server.database))) == (heard, stored)
    assert screen.view.status.spectators == []
    assert ana.send("list")[0]["online"] == 1
    assert server.guest("Bo").greeting[0]["name"] == "Bo"
    screen.drop()
    assert not server.lobby.players.screens
    assert not server.lobby.find(ana.view.code).seating.screens


def test_a_screen_is_sent_no_chat(server):
    (ana,) = server.table(1, start=False)
    ana.send("chat", text="between us")
    screen = server.screen(ana.view.code)
    ana.send("chat", text="between us")
    ana.send("start")
    screen.send("sync")
    assert "between us" not in repr(screen.heard)


@pytest.mark.parametrize("kind", ["list", "create", "start", "resume", "forget", "standings"])
def test_a_screen_can_only_watch(server, kind):
    (ana,) = server.table(1)
    screen = server.screen(ana.view.code)
    assert screen.refused(kind) == screen.refused("join", table=ana.view.code) == "bad_message"
    assert [screen.send(each)[0]["type"] for each in ("ping", "leave")] == ["pong", "left"]


def test_a_screen_keeps_no_game_going(server):
    (ana,) = server.table(1, pace=1)
    screen = server.screen(ana.view.code)
    ana.drop()
    assert screen.view.status.paused == "absent"


def test_screens_have_a_limit_of_their_own_and_hear_notices():
    server = Server(screens=1, spectators=0)
    code = server.table(1)[0].view.code
    first = server.screen(code)
    assert first.send("watch", table=code)[0]["type"] == "table"
    assert server.screen().refused("watch", table=code) == "table_full"
    server.notify("stopping", "Bye")
    assert first.heard[-1]["code"] == "stopping"


def test_password_and_bans_apply_to_a_screen():
    server = Server(password="key")
    assert server.screen().greeting[0]["code"] == "wrong_password"
    screen = server.screen(password="key", address="192.0.2.1")
    server.admin("ban", "192.0.2.1")
    assert screen.heard[-1]["code"] == "banned"
    assert server.screen(password="key", address="192.0.2.1").greeting[0]["code"] == "banned"
