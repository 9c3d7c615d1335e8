"""The server keeps whom each player has muted."""

from sixes_protocol import events


def muted(guest):
    return guest.connect(catch_up=True).last("welcome").get("muted", [])


def test_a_mute_outlives_a_restart_and_a_move_until_it_is_taken_back(server):
    ana, bo = server.guest("Ana"), server.guest("Bo")
    mute = {"player": bo.id, "muted": True}
    assert ana.send("mute", **mute) == [{"type": "muted", **mute}]
    server.crash()
    assert muted(ana) == [bo.id]
    phone = server.guest("Phone", catch_up=True)
    assert phone.send("claim", code=ana.send("move_code")[0]["code"])[0]["muted"] == [bo.id]
    phone.send("mute", player=bo.id, muted=False)
    assert muted(phone) == []


def test_a_mute_follows_either_player_through_a_merge(server):
    ana, ana_2, bo, bo_2 = (server.guest(name) for name in ("Ana", "Ana", "Bo", "Bo"))
    for target in (ana, bo_2):
        ana_2.send("mute", player=target.id, muted=True)
    server.admin("merge", f"{ana.id} {ana_2.id}")
    server.admin("merge", f"{bo.id} {bo_2.id}")
    assert muted(ana) == [bo.id]


def test_only_so_many_other_players_can_be_muted(server, monkeypatch):
    monkeypatch.setattr(events, "MOST_MUTED", 1)
    ana, bo, di = (server.guest(name) for name in ("Ana", "Bo", "Di"))
    for id in (ana.id, 0, 99):
        assert ana.refused("mute", player=id, muted=True) == "no_such_player"
    for _ in range(2):
        assert ana.send("mute", player=bo.id, muted=True)[0]["type"] == "muted"
    assert ana.refused("mute", player=di.id, muted=True) == "server_full"
