import logging
import re

from sixes_protocol.fair_deal import commitment_to
from tests.harness.memory import Server, cards_in, in_turn, play
from tests.harness.storage import dump


def test_nothing_sent_names_a_hidden_card_or_foretells_a_deal():
    server = Server(request_burst=10**6)
    guests = server.table(start=False, rules={"chips": 3}, pace=0.1)
    spectator = server.guest("Spectator")
    spectator.send("watch", table=guests[0].view.code)
    table = server.lobby.find(spectator.view.code)
    for _ in range(2):
        guests[2].heard.clear()
        spectator.heard.clear()
        guests[0].send("start")
        while table.phase == "playing":
            for each in (guests[2], spectator):
                each.send("sync")
                each.send("hint")
                each.send("fetch", game=table.match.id)
                each.send(
                    "review",
                    game=table.match.id,
                    round=table.game.face_up.round + (not table.turn_open),
                )
                heard, each.heard = each.heard, []
                assert table.next_secret not in str(heard)
                if table.turn_open:
                    own = table.game.hands[2] if each is guests[2] else []
                    assert cards_in(heard) <= {*own, *table.game.face_up.columns.down}
                    hashes = map(commitment_to, re.findall("[0-9a-f]{64}", str(heard)))
                    assert table.match.proof().commitment not in hashes
            if guest := in_turn(guests):
                guest.move()
            else:
                server.wait(1)


def test_a_seated_players_name_gives_neither_seat_nor_hand(server):
    ana = server.table()[0]
    ana.drop()
    impostor = server.guest("Ana")
    assert [each["type"] for each in impostor.greeting] == ["welcome"]
    assert impostor.last("welcome")["name"] == "Ana 2"
    assert impostor.refused("join", table=ana.view.code) == "table_full"


def test_leaving_and_joining_again_shows_no_second_hand(server):
    ana, bo = server.table(2)
    bo.send("leave")
    assert bo.send("join", table=ana.view.code, seat=3)[0]["hand"] == []


def test_neither_database_nor_log_holds_a_secret(caplog):
    caplog.set_level(logging.INFO)
    server = Server(password="hunter2")
    server.guest("Guesser", password="hunter3")
    ana = server.guest(password="hunter2", token=None)
    ana.send("create", pace=0, private=True)
    ana.send("start")
    move_code = ana.send("move_code")[0]["code"]
    play([ana])
    stored, token = "\n".join(dump(server.database)), ana.last("welcome")["token"]
    assert "Ana" in stored
    assert "Ana connected" in caplog.text
    for secret in (token, "hunter", move_code, move_code.replace("-", "")):
        assert secret not in stored + caplog.text
    assert ana.view.code not in caplog.text
    assert not cards_in(caplog.text)
