"""What a player reads on coming back, and what becomes of the lines that they send."""

import pytest

from sixes_client.core import intents, reports
from sixes_client.core.pages.parts import send
from sixes_client.core.scenes import MENU
from sixes_client.text.notation import mark
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.memory import Server, in_turn, play
from tests.harness.people import Person, play_out

RULES = {"players": 3, "rounds": 1}


def joins(server, code, name="Di", **options):
    return Person(server, name, intents.JoinServer(None, code), **options)


def reconnect(person):
    person.runtime.dispatch(reports.Disconnected(person.server.now))
    person.connect()


def unread(person):
    return [line.text for line in person.scene.log if line.number in person.scene.unread]


def test_someone_who_stands_up_while_offline_watches_is_in_the_queue_and_is_told(server):
    ana = Person(server, "Ana", requests.Create(Rules(**RULES), pace=0, take_turns=True))
    code = ana.view.code
    bo, carmen = server.guest("Bo"), Person(server, "Carmen", requests.Join(code))
    bo.send("join", table=code)
    server.guest("Di").send("watch", table=code)
    ana.choose("Start the game")
    while ana.view.phase == "playing":
        mover = next((each for each in (ana, carmen) if each.view.my_turn), None)
        if mover:
            mover.do(intents.Play(next(iter(mover.view.playable), None), mover.view.turn.turn))
        else:
            bo.move()
    ana.drop()
    carmen.wait(10)
    carmen.do(send(requests.Start()))
    server.wait(5)
    ana.connect()
    assert (ana.view.code, ana.view.seat) == (code, None)
    assert ana.scene.table.role == "You are watching, and are number 1 in the queue for a seat."
    assert ana.notification == "Di has your seat for this game. You watch, and play again later."
    assert not any("connected again" in line for line in carmen.log())


@pytest.mark.parametrize("page", ["left open", "opened again"])
@pytest.mark.parametrize(
    ("fate", "told"),
    [
        ("kicked", "The host has removed you."),
        ("given", "your seat at {code} was given to someone who came under your name."),
        ("closed", "Table {code} has closed."),
        ("held too long", "You were away too long, so your place at {code} was given up."),
        ("thrown out", "This server's administrator removed you while you were away."),
    ],
)
def test_whoever_loses_their_place_is_told_why(server, page, fate, told):
    (host,) = server.table(1, start=False)
    code = host.view.code
    di = joins(server, code, browser=True)
    di.drop()
    if fate == "kicked":
        host.send("kick", name="Di")
    elif fate == "given":
        server.guest("Di").send("watch", table=code)
        host.send("give_seat", name="Di 2")
    elif fate == "held too long":
        server.wait(601)
    else:
        server.admin(*(("close", code) if fate == "closed" else ("kick", "Di")))
    server.crash()
    host.connect()
    if page == "left open":
        di.connect()
        assert di.view is None
    else:
        di = joins(server, code, browser=True)
    assert di.notification.endswith(told.format(code=code))
    assert sum(line.endswith(told.format(code=code)) for line in di.log()) == 1


def test_a_notification_is_shown_until_the_player_has_put_it_away_and_then_no_more(server):
    (host,) = server.table(1, start=False)
    joins(server, host.view.code).drop()
    host.send("kick", name="Di")
    Person(server, "Di").drop()
    di = Person(server, "Di")
    assert di.notification == "The host has removed you."
    di.choose("Settings")
    di.drop()
    di = Person(server, "Di")
    assert di.notification == "The host has removed you."
    di.dismiss()
    di.drop()
    assert Person(server, "Di").log() == []


def test_missed_chat_is_unread_and_read_or_older_chat_is_not(server):
    (host,) = server.table(1, start=False)
    host.send("chat", text="before")
    di = joins(server, host.view.code, browser=True)
    assert (di.log("chat"), unread(di)) == (["Ana: before"], [])
    host.send("chat", text="seen")
    di.do(intents.ChatRead())
    di.drop()
    host.send("chat", text="missed")
    di.connect()
    everything = ["Ana: before", "Ana: seen", "Ana: missed"]
    assert (di.log("chat"), unread(di)) == (everything, ["Ana: missed"])
    di.drop()
    server.crash()
    again = joins(server, host.view.code, browser=True)
    assert (again.log("chat"), unread(again)) == (everything, ["Ana: missed"])


def test_more_is_kept_for_someone_who_was_there_than_for_a_newcomer_and_a_gap_is_owned():
    server = Server(chat_burst=1000, request_burst=1000, chat_history=2)
    (host,) = server.table(1, start=False)
    di = joins(server, host.view.code)
    di.drop()
    for number in range(105):
        host.send("chat", text=str(number))
    di.connect()
    assert di.log("chat") == [f"Ana: {number}" for number in range(5, 105)]
    assert "You missed more chat than is kept. These are the latest lines." in di.log()
    late = joins(server, host.view.code, "Late")
    reconnect(late)
    assert late.log("chat") == ["Ana: 103", "Ana: 104"]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("lost", ["the line", "the answer"])
def test_a_line_sent_as_the_link_dies_is_kept_and_arrives_once(server, lost, restart):
    (host,) = server.table(1, start=False)
    di = joins(server, host.view.code)
    if lost == "the line":
        di.go_silent()
    else:
        di.wire.send = lambda frames: None
    di.say("hello")
    assert "Sending: hello" in di.sees()
    if restart:
        server.crash()
        host.connect()
    reconnect(di)
    assert [each["text"] for each in host.send("sync")[0]["chat"]] == ["hello"]
    assert (di.log("chat"), di.scene.unsent) == (["Di: hello"], ())


def test_lines_that_come_too_fast_wait_and_keep_their_order(server):
    (host,) = server.table(1, start=False)
    di = joins(server, host.view.code)
    for number in range(9):
        di.say(str(number))
    assert [line.text for line in di.scene.unsent] == [f"Sending: {n}" for n in range(5, 9)]
    di.wait(6)
    assert [each["text"] for each in host.heard if each["type"] == "chat"] == list("012345678")


def test_a_line_for_a_table_that_has_gone_is_given_back_and_heard_nowhere_else(server):
    (host,), outsider = server.table(1, start=False, private=True), server.guest("Outsider")
    di = joins(server, host.view.code)
    di.drop()
    di.say("a secret")
    host.send("kick", name="Di")
    di.connect()
    assert "This line could not be sent: a secret" in di.log()
    assert outsider.count("lobby_chat") == host.count("chat") == 0


def test_a_page_may_say_a_line_again_under_its_key(server):
    (host,) = server.table(1, start=False)
    say = intents.Say("once", key="k", room=host.view.code)
    for _session in range(2):  # The gateway restarts in between.
        di = joins(server, host.view.code, browser=True)
        di.do(say)
        di.do(say)
        assert di.scene.said == ("k",)
    assert host.count("chat") == 1


def test_a_move_made_for_someone_is_said_to_be_even_after_a_restart(server):
    guests = server.table(3, rules=RULES)
    opener = in_turn(guests)
    opener.send("away", away=True)
    server.crash()
    card = mark("6D")
    own = Person(server, opener.name, token=opener.token)
    assert own.log("move") == [f"A bot plays {card} for you"]
    watcher = joins(server, own.view.code)
    assert watcher.log("move") == [f"A bot plays {card} for {opener.name}"]


def test_when_the_clock_runs_out_everyone_reads_that_a_bot_played(server):
    ana = Person(server, "Ana", requests.Create(Rules(players=3), turn_seconds=5))
    people = [ana, *(joins(server, ana.view.code, name) for name in ("Bo", "Carmen"))]
    ana.choose("Start the game")
    late = next(each for each in people if each.view.my_turn)
    other = next(each for each in people if each is not late)
    server.wait(5)
    card = mark("6D")
    assert late.log("move") == [f"Time ran out. A bot plays {card} for you"]
    assert late.notification == f"Time ran out. A bot plays {card} for you"
    assert other.log("move") == [f"Time ran out. A bot plays {card} for {late.name}"]
    play_until_round_ends(people)
    late.do(late.scene.table.result.review)
    late.do(intents.Step())
    assert late.scene.front.moves[0].text == f"Time ran out. A bot plays {card} for you"


def play_until_round_ends(people):
    while not people[0].view.round_over:
        mover = next(each for each in people if each.view.my_turn)
        mover.do(intents.Play(next(iter(mover.view.playable), None), mover.view.turn.turn))


def test_someone_who_slept_through_a_games_end_is_told_of_the_stand_in_and_of_no_place(server):
    (host,) = server.table(1, start=False, rules=RULES)
    di = joins(server, host.view.code)
    host.send("start")
    di.drop()
    play([host])
    host.send("start")
    di.connect()
    assert "A bot played for you while you were away." in di.log()
    assert any(line.endswith("A bot played most of it, so you have no place.") for line in di.log())


@pytest.mark.parametrize("restart", [False, True])
def test_an_invitation_goes_with_its_table(server, restart):
    (host,), di = server.table(1, start=False, private=True), Person(server, "Di")
    code = host.view.code
    host.send("invite", name="Di")
    assert f"Go to {code}" in di.labels
    if restart:
        server.crash()
        host.connect()
    host.send("leave")
    if restart:
        reconnect(di)
    assert f"Go to {code}" not in di.labels


def tournament(server, games):
    create = requests.CreateTournament(Rules(**RULES), games=games, pace=0, turn_seconds=0)
    ana = Person(server, "Ana", create)
    ana.choose("Play in it")
    return ana, joins(server, ana.session.code, browser=True)


@pytest.mark.parametrize("games", [2, 1], ids=["between games", "on the podium"])
def test_a_reload_in_a_tournament_leads_back_with_no_complaint(server, games):
    ana, di = tournament(server, games)
    code = ana.session.code
    ana.choose("Start game 1")
    assert di.scene.code == code != di.view.code
    play_out(ana, di)
    page = di.scene.page
    di.drop()
    again = joins(server, di.scene.code, browser=True)
    assert (again.scene.page.id, again.scene.status_message) == (page.id, "")


def test_an_entrant_at_an_ordinary_table_is_told_that_the_tournament_has_closed(server):
    ana, di = tournament(server, 2)
    code = ana.session.code
    di.send(requests.Create())
    di.wait(0)
    server.admin("close", code)
    assert (di.notification, di.session.tournament) == (
        f"Tournament {code} has closed.",
        None,
    )
    assert di.scene.page.id == "waiting room"


def test_a_change_of_language_changes_the_whole_log_and_the_lessons_instruction(server):
    di = Person(server, "Di", requests.Lesson())
    di.wait_for_turn()
    di.press("enter")
    di.wait_for_turn()
    before = {*di.log(), di.scene.table.teaching}
    di.do(MENU)
    di.choose("Settings", "Language", "Español")
    after = {*di.log(), di.scene.table.teaching}
    assert len(before) == len(after) > 5
    assert not before & after


def test_a_tap_that_comes_after_its_turn_has_run_out_plays_nothing_and_is_told_why(server):
    ana = Person(server, destination=requests.Create(turn_seconds=10, pace=2), start=True)
    ana.play_until(lambda: ana.to_move and len(ana.view.playable) > 1)
    turn, cards = ana.view.turn.turn, list(ana.view.playable)
    ana.wait(11)
    for card in cards:
        ana.do(intents.Play(card, turn))
        assert ana.scene.status_message.startswith("Time ran out")
        assert ana.state.table.next_card is None


def test_missed_chat_is_not_pushed_out_of_sight_by_missed_moves(server):
    ana, bo = Person(server, destination=requests.Create(pace=0.1)), server.guest("Bo")
    bo.send("join", table=ana.view.code)
    ana.press("enter")
    ana.drop()
    bo.send("chat", text="where are you?")
    server.wait(31)
    play([bo], until=lambda view: len(view.game.moves) > 20)
    ana.connect()
    assert "Bo: where are you?" in ana.sees()
    assert ana.log("chat") == ["Bo: where are you?"]


def test_no_deal_shows_behind_a_menu_once_a_table_is_a_waiting_room_again(server):
    (host,) = server.table(1, rules={"rounds": 2})
    play([host])
    host.send("configure", rules={"rounds": 1})
    watcher = Person(server, "Eve", requests.Watch(host.view.code))
    assert (watcher.view.phase, watcher.scene.table.deal) == ("waiting", "")
