"""Renaming, forgetting, and a transfer to another device."""

import pytest

from sixes_server.settings import DAY
from tests.harness.memory import framed, play
from tests.harness.records import finished, standings
from tests.harness.storage import dump


def test_a_player_renames_themselves(server):
    ana, _ = finished(server)
    assert ana.refused("rename", name="Anita") == "already_seated"
    ana.send("leave")
    assert ana.send("rename", name="bo")[0]["name"] == "bo 2"
    assert set(standings(ana)) == {"bo 2", "Bo"}


def test_a_player_deletes_themselves(server):
    ana, bo = finished(server)
    ana.send("leave")
    assert ana.send("forget") == [{"type": "forgotten"}]
    assert set(standings(bo)) == {"Bo"}
    assert bo.send("games")[0]["games"][0]["names"][:2] == ["?", "Bo"]
    assert "Ana" not in "".join(dump(server.database))


@pytest.mark.parametrize("meanwhile", ["nothing", "restart", "rename", "move"])
def test_a_forgotten_player_leaves_no_name_on_a_table_that_is_still_open(server, meanwhile):
    ana, bo = finished(server)
    code = ana.view.code
    for guest in (ana, bo, ana):
        guest.send("chat", text="good game")
    ana.send("leave")
    if meanwhile == "restart":
        server.crash()
        ana.connect()
        bo.connect()
    elif meanwhile == "rename":
        ana.send("rename", name="Other")
    elif meanwhile == "move":
        move_code, ana = ana.send("move_code")[0]["code"], server.guest("Phone")
        ana.send("claim", code=move_code)
    ana.send("forget")
    assert bo.view.game_over.names[:2] == ["?", "Bo"]
    (shown,) = server.guest("Late").send("watch", table=code)
    assert [each["name"] for each in shown["chat"]] == ["Bo"]
    assert "Ana" not in repr(shown) + "".join(dump(server.database))


def test_forgetting_an_earlier_game_leaves_a_rematch_alone(server):
    ana, bo = finished(server)
    ana.send("leave")
    bo.send("start")
    play([bo])
    names = bo.view.game_over.names
    ana.send("forget")
    assert bo.send("sync")[0]["game_over"]["names"] == names


def test_a_banned_players_transfer_code_brings_nobody_in(server):
    ana = server.guest()
    code = ana.send("move_code")[0]["code"]
    server.admin("ban", "Ana")
    assert server.guest("Phone").refused("claim", code=code) == "banned"


def test_a_transfer_code_brings_seat_record_and_settings_to_a_new_token_once(server):
    ana, bo = finished(server)
    ana.send("prefer", preferences={"bell": False})
    ana.send("start")
    code = ana.send("move_code")[0]["code"]
    server.crash()
    ana.connect()
    phone, thief = server.guest("Phone"), server.guest("Thief")
    for each in (phone, thief):
        each.wire.outgoing.append(framed("claim", code=code.lower()))
    server.step()
    thief, phone = sorted((phone, thief), key=lambda each: each.count("you"))  # Either may win.
    assert phone.last("you") == {
        "type": "you",
        "name": "Ana",
        "table": ana.view.code,
        "preferences": {"bell": False},
    }
    assert phone.view.hand == ana.view.hand
    assert (ana.heard[-1]["code"], thief.heard[-1]["code"]) == ("replaced", "no_such_player")
    server.crash()
    assert ana.connect().view is None
    play([phone.connect(), bo.connect()])
    assert standings(phone)["Ana"]["games"] == 2


def test_transfer_codes_expire_and_guessing_them_is_slowed(server):
    ana = server.guest()
    code = ana.send("move_code")[0]["code"]
    server.crash(down_for=8 * DAY)
    guesser = server.guest()
    assert [guesser.refused("claim", code=code) for _ in range(11)] == ["no_such_player"] * 10 + [
        "too_fast"
    ]
