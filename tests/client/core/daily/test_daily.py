import re

from sixes_client.core import effects, intents
from sixes_client.text.notation import A_MARK
from sixes_protocol import requests
from tests.harness.people import Person, play_out


def test_it_ends_with_lines_for_friends_and_everyones_results(server):
    for name in ("Bo", "Ana"):
        person = Person(server, name, browser=True)
        person.choose("Daily challenge")
        assert not (person.scene.table.hints or person.scene.table.deal_check)
        play_out(person)
    person.choose("Copy for friends")
    assert re.fullmatch(
        r"Sixes \d{4}-\d\d-\d\d\n\d+ good choices of \d+\n[✓✗]+ [✓✗]+ [✓✗]+\n"
        r"Chips [+-]?\d+, expert [+-]?\d+\nStreak: 1 day",
        person.scene.clipboard,
    )
    assert not A_MARK.search(person.scene.clipboard)
    assert sorted(row[0] for row in person.scene.page.lines[-1].rows) == ["Ana", "Bo"]
    assert "on trust" in person.scene.page.after[0].text


def test_once_it_is_done_the_way_in_leads_to_its_results_and_a_second_try_does_not_count(server):
    ana = Person(server, destination=None)
    ana.choose("Daily challenge")
    play_out(ana)
    ana.choose("Copy for friends", "Leave", "Daily challenge")
    first = ana.scene.clipboard
    assert ana.view is None
    ana.choose("Play it again")
    play_out(ana)
    assert "Only your first try counts" in ana.reads()
    ana.choose("Copy for friends", "Leave", "Daily challenge")
    assert ana.scene.clipboard == first
    ana.press("escape")
    assert ana.scene.page.id == "home"


def test_it_leaves_an_unfinished_game_alone_and_is_itself_kept(server):
    solo = Person(server, destination=requests.Create(turn_seconds=0), start=True)
    solo.wait_for_turn()
    solo.drop()
    ana, marks = Person(server, destination=None), []
    ana.runtime.handle(effects.MarkUnfinished, marks.append)
    ana.choose("Daily challenge")
    ana.play_until(lambda: len(ana.view.hand) == 6)
    hand = list(ana.view.hand)
    ana.press("escape")
    ana.choose("Leave")
    assert ana.labels == ["Stay", "Finish it later", "Quit"]
    ana.choose("Finish it later", "Daily challenge")
    assert (ana.view.hand, marks) == (hand, [])
    ana.press("c-c", "c-c")
    ana.wait(0)
    ana.wire.closed = True
    held = list(solo.view.hand)
    back = Person(server, destination=intents.SitDown(requests.Create(), start=True))
    back.choose("Resume it")
    assert (back.view.hand, back.view.daily) == (held, None)


def test_line_mode_says_the_results_once(server):
    ana = Person(server, destination=intents.SitDown(requests.Daily()), plain=True)
    ana.play_until(lambda: ana.view.phase == "over")
    assert ana.said.count("Streak: 1 day") == 1


def test_solo_goes_back_to_its_own_game_and_not_to_a_challenge_left_open(server):
    solo = intents.SitDown(requests.Create(pace=1, turn_seconds=0), start=True)
    hand = list(Person(server, destination=solo).view.hand)
    server.crash()
    assert Person(server, destination=intents.SitDown(requests.Daily())).view.daily
    server.crash()
    back = Person(server, destination=solo)
    back.choose("Resume it")
    assert (back.view.daily, back.view.hand) == (None, hand)


def test_the_days_first_challenge_is_answered(server):
    ana = Person(server)
    ana.choose("Daily challenge")
    assert ana.view.daily
    assert not ana.session.pending.has("destination")


def test_a_friends_challenge_is_refused_with_its_cause(server):
    code = Person(server, "Ana", requests.Daily()).view.code
    di = Person(server, "Di", intents.JoinServer(None, code))
    assert di.scene.status_message.startswith("A daily challenge is for one")


def test_a_friends_later_result_reaches_a_challenges_page(server):
    ana = Person(server, "Ana", requests.Daily(pace=0))
    play_out(ana)
    play_out(Person(server, "Bernardo", requests.Daily(pace=0)))
    ana.wait(5)
    assert "Bernardo" in ana.sees()


def test_a_friends_later_result_reaches_the_results_that_were_opened_afterwards(server):
    ana = Person(server, "Ana", requests.Daily(pace=0))
    play_out(ana)
    ana.choose("Leave", "Daily challenge")
    play_out(Person(server, "Bernardo", requests.Daily(pace=0)))
    ana.wait(5)
    assert ana.view is None and "Bernardo" in ana.sees()


def test_a_past_challenge_gives_its_score_once(server):
    ana = Person(server, "Ana", requests.Daily(pace=0))
    play_out(ana)
    own = ana.view.game_over.challenge
    ana.choose("Leave", "Your games and standings", "Your finished games")
    assert ana.scene.page.choices[0].value == f"{own.good}/{own.choices} · Challenge of {own.date}"
    ana.choose(ana.labels[0])
    assert f"{own.good} good choices of {own.choices}" in ana.sees()
    assert f"{own.good}/{own.choices}" not in ana.sees()


def test_its_end_stays_on_show_through_a_break_and_going_back_from_it_leaves_the_table(server):
    ana = Person(server, "Ana", requests.Daily(pace=0))
    play_out(ana)
    ana.drop()
    ana.tamper = lambda fields: None if fields["type"] == "daily_results" else fields
    ana.connect()
    assert ana.scene.page.id == "daily"
    ana.press("escape")
    assert ana.view is None
