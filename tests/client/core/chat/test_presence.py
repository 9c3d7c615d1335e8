"""A lobby with people in it."""

import json

from sixes_client.core.scenes import MENU
from sixes_protocol import requests
from tests.harness.people import Person


def chat(person):
    return [line.text for line in person.scene.log if line.kind == "chat"]


async def test_people_in_the_lobby_see_and_hear_each_other(server):
    ana = Person(server)
    ana.press("/", *"anyone? {0}", "enter")
    bo = Person(server, "Bo", plain=True)
    assert "Also here: Ana." in bo.type("look")
    assert bo.said.count("Ana: anyone? {0}") == 1
    bo.type("say me")
    ana.wait(2)
    for text in ("Also here: Bo.", "Bo: me", "Bo is here"):
        assert text in ana.sees()


def test_someone_who_is_muted_is_not_heard_and_cannot_invite(server):
    bo, ana = server.guest("Bo"), Person(server)
    ana.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    ana.press("escape")
    bo.send("lobby_chat", text="psst")
    bo.send("create")
    bo.send("invite", name="Ana")
    assert (chat(ana), ana.session.lobby.invitations) == ([], {})


def test_an_invitation_leads_to_a_private_table_that_nothing_else_reveals(server):
    ana = Person(server, destination=requests.Create(private=True))
    bo, code = Person(server, "Bo"), ana.view.code
    bo.choose("Play with friends", "Who is here")
    assert code not in bo.sees()
    bo.choose("Ana")
    assert bo.labels == ["Mute Ana"]
    bo.press("escape", "escape", "escape")
    ana.do(MENU)
    ana.choose("People and invitations", "Invite someone on this server", "Invite Bo")
    assert "Bo is invited." in ana.sees()
    assert f"Ana invites you to {code}." in bo.sees()
    assert bo.scene.bells == 1
    bo.choose(f"Go to {code}")
    assert bo.view.seat == 1
    assert "Invite Bo" not in ana.labels


def test_an_invitation_waits_for_the_end_of_a_game(server):
    ana = Person(server, destination=requests.Create(), start=True)
    (bo,) = server.table(1, start=False)[:1]
    bo.send("invite", name="Ana")
    accept = f"Go to {bo.view.code}"
    ana.do(MENU)
    assert accept not in ana.labels
    ana.choose("Leave", "Leave the table")
    assert ana.labels[0] == accept


def test_inviting_someone_who_has_just_gone_says_so(server):
    bo, ana = server.guest("Bo"), Person(server, destination=requests.Create())
    ana.do(MENU)
    ana.choose("People and invitations", "Invite someone on this server")
    bo.drop()
    ana.choose("Invite Bo")
    assert "That person is no longer there." in ana.sees()


def test_the_lobbys_chat_is_there_once_after_going_to_a_table(server):
    ana, bo = Person(server), server.guest("Bo")
    bo.send("lobby_chat", text="one")
    ana.choose("Play with friends", "New table", "Open the table")
    bo.send("lobby_chat", text="two")
    assert chat(ana) == []
    ana.do(MENU)
    ana.choose("Leave", "Leave the table")
    ana.wait(5)
    assert chat(ana) == ["Bo: one", "Bo: two"]


def test_a_crowd_is_counted_listed_by_pages_and_asked_about_less_often(server):
    for number in range(210):
        server.guest(f"P{number:03}")
    ana, answers = Person(server), []
    assert "P004, P005 and 204 more." in ana.sees()
    ana.tamper = lambda fields: answers.append(fields["type"]) or fields
    ana.wait(9)
    assert "who" not in answers
    ana.choose("Play with friends", "Who is here", "More people")
    assert ana.labels[-2:] == ["P209", "First people"]


def test_the_page_of_someone_who_has_gone_says_so(server):
    bo, ana = server.guest("Bo"), Person(server)
    ana.choose("Play with friends", "Who is here", "Bo")
    bo.drop()
    ana.wait(2)
    assert (ana.labels, ana.scene.page.lines[0].text) == ([], "That person is no longer there.")


def test_a_notification_is_not_repeated_as_an_answer(server):
    ana, bo = Person(server), server.guest("Bo")
    code = bo.send("create")[0]["code"]
    bo.send("invite", name="Ana")
    assert (ana.log(), ana.scene.status_message) == ([f"Bo invites you to {code}."], "")


def test_all_of_a_servers_text_is_made_safe_as_it_arrives(server):
    server.guest("Bo").send("create")
    ana = Person(server)
    ana.tamper = lambda fields: json.loads(json.dumps(fields).replace("Bo", r"B\u001b\u202eo"))
    ana.wait(2)
    assert ana.scene.page.lines[1].text == "Also here: Bo."
    assert ana.scene.page.choices[0].value == "4 free seats · Bo"
