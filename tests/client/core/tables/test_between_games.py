"""One table, several games: options, ready marks, the host, the queue for seats, the score."""

from sixes_client.core import intents
from sixes_client.core.scenes import MENU, Grid
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.people import Person, play_out

SHORT = requests.Create(Rules(players=3, rounds=1), pace=0, turn_seconds=0)


def table(server, *names, **looks):
    ana = Person(server, "Ana", SHORT, **looks)
    return ana, *(Person(server, name, requests.Join(ana.view.code), **looks) for name in names)


def test_the_host_changes_the_table_after_a_game_and_everyone_is_told_what_changed(server):
    ana, bo = table(server, "Bo")
    code = ana.view.code
    ana.choose("Start: bots fill the free seats")
    play_out(ana, bo)
    assert "Options" not in bo.labels
    ana.press("o")
    ana.choose("Players", "4", "More options", "Turn clock", "30 s")
    ana.press("escape")
    ana.choose("Make these changes")
    assert "changed. Players: 4 (was 3); Turn clock: 30 s (was none)." in bo.reads()
    assert (bo.view.code, bo.view.phase, len(bo.view.sitters)) == (code, "waiting", 4)
    ana.choose("Start: bots fill the free seats")
    play_out(ana, bo)
    assert bo.session.auditor.verdict == "verified"


def test_a_smaller_table_moves_people_without_saying_that_they_left(server):
    ana = Person(server)
    ana.choose(
        "Play with friends", "New table", "Open the table", "Add a bot", "Add a bot", "Add a bot"
    )
    bo = Person(server, "Bo", requests.Join(ana.view.code), plain=True)
    ana.choose("Options", "Players", "3", "Make these changes")
    assert bo.view.seat < 3
    assert "Bo has left" not in bo.said
    assert bo.said.count("Players: 3 (was 5)") == 1
    assert not bo.session.auditor.caught


def test_alone_new_options_deal_at_once(server):
    ana = Person(server, destination=None)
    ana.choose("Bots, with house rules", "Length", "1 round", "Deal")
    play_out(ana)
    assert "Tonight" not in ana.sees()
    ana.choose("Options", "Game", "Sevens", "Deal")
    assert (ana.view.phase, ana.view.rules.deck) == ("playing", 52)


async def test_everyone_sees_who_is_awaited_and_the_last_mark_starts_the_game(server):
    ana, bo, carmen = table(server, "Bo", "Carmen", plain=True)
    assert "Waiting for Ana to start. Not ready yet: Bo and Carmen." in carmen.said
    ana.pick("Ready")
    answer = bo.pick("Ready")
    assert "Not ready yet: Carmen." in answer
    assert "Friends" not in answer  # What has not changed is not read out again.
    assert "Bo is ready" in carmen.said
    assert "Not ready yet: Carmen." in carmen.type("look")
    assert "Your hand:" in carmen.pick("Ready")


def test_the_form_closes_if_the_game_starts_meanwhile(server):
    ana, bo = table(server, "Bo")
    ana.choose("Ready", "Options")
    bo.choose("Ready")
    assert ana.scene.front is None


def test_settings_can_be_changed_over_an_open_form(server):
    (ana,) = table(server)
    ana.choose("Options")
    ana.do(MENU)
    ana.choose("Settings", "Deck", "Spanish")
    assert ana.scene.style.spanish_deck


def test_the_table_can_be_handed_to_a_person_and_not_to_a_script(server):
    ana, bo = table(server, "Bo")
    server.guest("Hal", bot=True).send("join", table=ana.view.code)
    assert ["script"] in [chair.notes for chair in bo.scene.page.lines[-3].chairs]
    ana.do(MENU)
    ana.choose("People and invitations", "Hal")
    assert ana.labels == ["Mute Hal", "Remove Hal"]
    ana.press("escape")
    ana.choose("Bo", "Make Bo the host")
    assert "Bo is now the host" in bo.sees()
    assert "Options" in bo.labels


def test_someone_who_finds_the_table_full_waits_for_a_seat_and_gets_the_next(server):
    _ana, bo, _carmen, dani = table(server, "Bo", "Carmen", "Dani")
    assert "number 1 in the queue" in dani.reads()
    bo.do(MENU)
    bo.choose("Leave", "Leave the table")
    assert dani.view.seat == 1


def test_a_watcher_is_offered_a_seat_that_comes_free(server):
    ana, bo, carmen = table(server, "Bo", "Carmen")
    dani = Person(server, "Dani", requests.Watch(ana.view.code))
    ana.choose("Start the game")
    play_out(ana, bo, carmen, dani)
    assert "Wait for a seat" in dani.labels
    bo.press("l")
    assert "A seat is free." in dani.sees()
    dani.press("j")
    assert dani.view.seat == 1


def test_with_one_too_many_the_host_is_offered_turns_and_the_deals_still_check(server):
    ana, bo, carmen = table(server, "Bo", "Carmen")
    ana.choose("Start the game")
    dani = Person(server, "Dani", requests.Join(ana.view.code))
    assert "you can play a tournament or take turns" in ana.reads()
    play_out(*(people := [ana, bo, carmen, dani]))
    ana.choose("Take turns")
    assert "Dani plays next in place of" in bo.scene.page.after[0].text
    for _ in range(2):
        host = next(each for each in people if each.view.hosting)
        host.choose("Rematch")
        assert dani.view.seat is not None
        play_out(*people)
    assert not any(each.session.auditor.caught for each in people)


def test_tonights_score_is_at_each_games_end_in_the_menu_and_on_the_television(server):
    ana, bo = table(server, "Bo")
    television = Person.television(server, ana.view.code)
    chips = 0
    for start in ("Start: bots fill the free seats", "Rematch"):
        ana.choose(start)
        play_out(ana, bo)
        chips += ana.view.game.chips[0] - 10
    television.wait(10)
    assert television.scene.page.lines[-1].title == "Tonight"
    ana.choose("Figures")
    (score,) = [it for it in ana.scene.page.lines if isinstance(it, Grid) and it.title == "Tonight"]
    name, games, _wins, won = score.rows[score.you]
    assert (name, games, int(won)) == ("Ana", "2", chips)
    assert "Tonight" in ana.sees()
    ana.press("escape")
    ana.choose("Rematch")
    assert television.scene.table.score.rows == score.rows
    ana.do(MENU)
    ana.choose("Scores and review")
    assert ana.scene.page.lines == [score]


async def test_line_mode_reads_a_score_that_counts_the_game_just_ended(server):
    ana, bo = table(server, "Bo", plain=True)
    ana.pick("Start")
    play_out(ana, bo)
    assert "Bo: Games 1, Wins" in ana.type("s")
    assert "Pots" in ana.pick("Figures")


def test_a_guest_can_mute_someone_but_has_none_of_the_hosts_powers(server):
    ana, bo, _carmen = table(server, "Bo", "Carmen")
    for each in ana, bo:
        each.do(MENU)
        each.choose("People and invitations", "Carmen")
    assert ana.labels == ["Mute Carmen", "Make Carmen the host", "Remove Carmen"]
    assert bo.labels == ["Mute Carmen"]
    bo.do(intents.Hurry(faster=True))
    assert bo.scene.status_message == "Only the host of a table with bots can change their pace."


def test_tonights_score_heads_its_page_once_the_table_has_become_a_tournament(server):
    ana, bo = table(server, "Bo")
    ana.choose("Start: bots fill the free seats")
    play_out(ana, bo)
    ana.do(MENU)
    ana.choose("Game controls", "Play a tournament", "Open the tournament")
    ana.do(MENU)
    ana.choose("Scores and review")
    assert [line.title for line in ana.scene.page.lines] == ["Tonight"]
