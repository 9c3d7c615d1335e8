"""A lobby with people in it: who is here, its chat, and invitations."""

from sixes_server.chat import lobby_chat
from tests.harness.memory import Server, framed


def lines(guest):
    return [each["text"] for each in guest.heard if each["type"] == "lobby_chat"]


def test_who_lists_those_online_by_name_with_their_public_tables(server):
    ana, bo = server.table(2, start=False)
    server.guest("zed", bot=True)
    server.screen(ana.view.code)
    bo.drop()
    (who,) = server.guest("Luz").send("who")
    assert who["players"] == [
        {"name": "Ana", "table": ana.view.code, "player": 1},
        {"name": "Luz", "player": 4},
        {"name": "zed", "script": True, "player": 3},
    ]
    assert (who["online"], who["more"]) == (3, False)


def test_nothing_tells_someone_at_a_private_table_from_someone_at_none(server):
    hidden, (asker,) = server.guest("Hidden"), server.table(1, start=False)

    def learned():
        return [asker.send("who"), asker.send("list"), asker.send("invite", name="Hidden")]

    before = learned()
    hidden.send("create", private=True)
    assert learned() == before


def test_a_crowd_comes_in_pages_and_an_arrival_is_told_to_nobody(server):
    first, *others = [server.guest(f"p{number:03}") for number in range(205)]
    assert [each["type"] for each in first.heard] == ["welcome"]
    (page,) = first.send("who")
    (rest,) = first.send("who", after=page["players"][-1]["name"])
    names = [each["name"] for each in page["players"] + rest["players"]]
    assert names == [each.name for each in (first, *others)]
    assert (page["more"], rest["more"]) == (True, False)


def test_the_lobbys_chat_is_for_those_at_no_table_and_its_last_lines_are_kept(server):
    (seated,), screen = server.table(1, start=False), server.screen()
    bo, luz = server.guest("Bo"), server.guest("Luz")
    said = {"type": "lobby_chat", "name": "Bo", "text": "anyone [2J?", "number": 1, "player": bo.id}
    assert bo.send("lobby_chat", text=" anyone \x1b[2J? ") == [said]
    assert (luz.heard[-1], lines(seated), lines(screen)) == (said, [], [])
    assert seated.refused("lobby_chat", text="me") == "already_seated"
    assert {bo.refused("lobby_chat", text=text) for text in ("", "x" * 301)} == {"bad_message"}
    assert server.guest().send("who", chat=True)[0]["chat"] == [said]
    phone = server.guest("Phone")
    phone.send("claim", code=bo.send("move_code")[0]["code"])
    phone.send("forget")
    assert "chat" not in luz.send("who", chat=True)[0]


def test_one_limit_covers_both_chats_and_invitations(server):
    ana, bo = server.guest(), server.guest("Bo")
    ana.write(framed("lobby_chat", text="hi") * 3 + framed("create") + framed("chat", text="hi"))
    assert ana.send("invite", name="bo") == [{"type": "invite_sent", "name": "Bo"}]
    assert ana.refused("invite", name="Bo") == ana.refused("chat", text="hi") == "too_fast"
    assert bo.count("invited") == 1


def test_an_invitation_leads_to_a_private_table_and_goes_to_one_person(server):
    (ana,) = server.table(1, start=False, private=True)
    bo, luz = server.guest("Bo"), server.guest("Luz")
    ana.send("invite", name="Bo")
    assert bo.heard[-1] == {"type": "invited", "name": "Ana", "table": ana.view.code}
    assert luz.refused("invite", name="Bo") == "no_such_table"
    assert ana.view.code not in repr(luz.heard)
    bo.send("join", table=ana.view.code)
    bo.drop()
    assert {ana.refused("invite", name=name) for name in ("Ana", "Bo", "")} == {"no_such_player"}
    luz.send("lesson")
    assert luz.refused("invite", name="Ana") == "not_now"


def test_when_a_crowd_talks_the_writes_are_bounded_and_all_hear_the_same(monkeypatch):
    monkeypatch.setattr(lobby_chat, "LISTENERS_AT_ONCE", 2)
    monkeypatch.setattr(lobby_chat, "LISTENERS_A_SECOND", 20)
    monkeypatch.setattr(lobby_chat, "LINES_A_SWEEP", 10)
    server = Server()
    crowd, writes = [server.guest(f"p{number}") for number in range(30)], []
    for guest in crowd:
        guest.wire.send = lambda frames, hear=guest.wire.send: (writes.append(1), hear(frames))
    for guest in crowd:
        guest.send("lobby_chat", text=guest.name)
    server.wait(3)
    heard = [guest.name for guest in crowd[:11]]  # The first sweep, and all that fits the next.
    assert [lines(guest) for guest in crowd] == [heard] * 30
    assert [guest.last("error")["code"] for guest in crowd[11:]] == ["too_fast"] * 19
    assert len(writes) == 2 * 30 + 19
