"""An answer or an error counts only for the request whose id it repeats."""

from math import inf

import pytest

from sixes_client.core import intents
from sixes_client.core.intents import do
from sixes_client.core.results import transfers
from sixes_client.core.state.jobs import Asked, Pending
from sixes_client.core.state.progress import GoTo
from sixes_protocol import events, requests
from tests.harness.people import LOBBY, Person

OLDER = "That server runs an older Sixes."


def held_back(person):
    """From now on, what the server says goes into the list, for the test to hand over."""
    held = []
    person.tamper = held.append
    return held


def hand_over(person, held):
    person.tamper = lambda fields: fields
    for fields in held:
        person.receive(fields)
    person.wait(0)


def error(code, **more):
    return {"type": "error", "code": code, "message": "", **more}


def go_to(person, code):
    person.choose("Play with friends", "Enter a code")
    person.answer(code)


@pytest.mark.parametrize("more", [{}, {"re": 0}, {"re": [1]}, {"request": "join"}])
def test_an_error_about_something_else_ends_no_destination(server, more):
    code = server.table(1, start=False)[0].view.code
    ana = Person(server, "Di")
    held = held_back(ana)
    go_to(ana, code)
    ana.receive(error("table_full", **more))
    assert ana.session.progress.destination == GoTo(requests.Join(code))
    hand_over(ana, held)
    assert ana.view.seat == 1


def test_the_refusal_of_an_earlier_destination_neither_ends_the_next_nor_is_told(server):
    ana = Person(server)
    held = held_back(ana)
    go_to(ana, "ZZZZ")
    ana.choose("Play against bots")
    hand_over(ana, held)
    assert (ana.view.phase, ana.scene.status_message) == ("playing", "")


def test_a_table_that_comes_before_the_answer_is_not_taken_for_the_one_asked_for(server):
    code = server.table(1, start=False)[0].view.code
    di = Person(server, "Di")
    di.send(requests.Join(code))
    di.choose("Play against bots")
    assert di.view.code != code
    assert (di.view.phase, di.scene.status_message) == ("playing", "")


def sends_options(server):
    ana = Person(server, destination=requests.Create())
    ana.choose("Options")
    ana.choose("Players")
    ana.do(intents.Change("players", 3))
    return ana


def test_a_form_is_closed_by_its_own_answer_and_by_nothing_else(server):
    ana = sends_options(server)
    held = held_back(ana)
    server.guest("Bo").send("join", table=ana.view.code)
    before = len(held)
    ana.choose("Make these changes")
    for fields in [*held[:before], error("too_fast")]:
        ana.receive(fields)
    assert (ana.view.people_seated, ana.scene.page.id) == (2, "new table")
    hand_over(ana, held[before:])
    assert (ana.view.rules.players, ana.state.pages) == (3, [])


def test_the_answer_to_one_form_does_not_close_the_next(server):
    ana = sends_options(server)
    held = held_back(ana)
    ana.choose("Make these changes")
    ana.do(intents.Back())
    ana.choose("Options")
    hand_over(ana, held)
    assert (ana.view.rules.players, ana.scene.page.id) == (3, "new table")


def test_the_answer_to_an_earlier_query_of_the_same_kind_opens_nothing(server):
    ana = Person(server)
    ana.choose("Your games and standings")
    held = held_back(ana)
    ana.choose("Standings: tonight", "Standings: all time")
    tonight, all_time = held
    ana.receive(tonight)
    assert ana.scene.page.id == "records"
    ana.receive(all_time)
    assert ana.scene.page.title == "Standings: all time"


def test_an_error_about_something_else_costs_no_chat_line(server):
    ana = Person(server)
    held = held_back(ana)
    ana.say("hello")
    ana.receive(error("not_now"))
    assert [line.text for line in ana.scene.unsent] == ["Sending: hello"]
    hand_over(ana, held)
    assert (ana.log(), ana.scene.unsent) == (["Ana: hello"], ())


def test_only_the_mute_that_was_refused_is_undone(server, monkeypatch):
    monkeypatch.setattr(events, "MOST_MUTED", 1)
    bo, _ = server.guest("Bo"), server.guest("Cy")
    ana = Person(server)
    held = held_back(ana)
    ana.choose("Play with friends", "Who is here", "Bo", "Mute Bo")
    ana.do(intents.Back())
    ana.choose("Cy", "Mute Cy")
    hand_over(ana, reversed(held))
    assert ana.state.log.muted == {bo.last("welcome")["player"]}


def test_a_saving_that_is_refused_is_told_and_can_be_tried_again(server):
    ana = Person(server, destination=requests.Create(pace=0, turn_seconds=0), start=True)
    ana.play_until(lambda: ana.view.phase == "over")
    ana.go_on_if_awaited()
    ana.choose("Figures")
    ana.tamper = lambda fields: error("cannot_read", re=fields["re"])
    ana.do(do(transfers.save, ana.view.game_number))
    assert (ana.session.pending.asked, ana.runtime.busy) == ({}, False)
    assert ana.scene.status_message.endswith("Try again later.")


def test_the_client_is_busy_until_its_own_answer_comes_and_sends_no_ping(server):
    ana = Person(server)
    held = held_back(ana)
    ana.choose("Your games and standings")
    ana.receive({"type": "pong"})
    ana.receive(error("too_fast"))
    assert ana.runtime.busy
    assert [each["type"] for each in held] == ["games"]
    hand_over(ana, held)
    assert not ana.runtime.busy


def test_what_a_dead_link_was_asked_is_not_awaited_on_the_next(server):
    ana = Person(server, destination=requests.Create())
    ana.go_silent()
    ana.choose("Add a bot")
    assert ana.runtime.busy
    ana.connect()
    assert not ana.runtime.busy


def test_requests_whose_answers_never_come_do_not_pile_up():
    pending = Pending()
    for id in range(1, 1001):
        pending.add(id, Asked(requests.Read(id)), now=id)
    assert pending.unanswered_since == 1
    assert pending.take(1, now=2000) is None
    assert pending.unanswered_since == 2000
    assert pending.take(1000, now=2001).request == requests.Read(1000)
    assert pending.unanswered_since == inf


def test_a_line_that_a_full_disk_refuses_goes_when_there_is_room(server):
    bo, ana = server.guest("Bo"), Person(server)
    server.fill_disk()
    bo.send("lobby_chat", text="this one cannot be stored")
    ana.say("hello")
    server.fill_disk(False)
    ana.wait(30)
    assert (ana.log("chat")[-1], ana.scene.unsent) == ("Ana: hello", ())


def as_older(fields):
    if fields["type"] == "welcome":
        return fields | {"features": [each for each in fields["features"] if each != "unfinished"]}
    return fields


def test_an_older_server_is_named_as_that_and_asked_for_nothing(server):
    ana = Person(server, destination=None)
    ana.tamper = as_older
    ana.arrive(LOBBY)
    assert (ana.state.exit.status, ana.state.last_request_id) == (1, 0)
    assert ana.state.exit.farewell.startswith(OLDER)
    assert "by ssh or in a browser" in ana.state.exit.farewell


def test_a_server_that_comes_back_older_ends_the_session(server):
    ana = Person(server, destination=requests.Create())
    ana.drop()
    ana.tamper = as_older
    ana.connect()
    assert ana.state.exit.farewell.startswith(OLDER)
