"""An organiser's controls, table progress, and results that last, as players see them."""

from sixes_client.core import intents
from sixes_client.core.scenes import Grid
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.client.core.tournaments.test_tournaments import by_table, standings, tournament
from tests.harness.people import Person, play_out


def test_the_organiser_and_the_television_see_whom_each_table_waits_for_and_no_zeros(server):
    ana, *entrants = tournament(server)
    television = Person.television(server, ana.session.code)
    ana.choose("Start game 1")
    ana.wait(16)
    idle = next(each for each in entrants if each.to_move)
    line = f"Table {idle.view.code} · round 1/1 · waiting for {idle.name} (15 s)"
    assert line in ana.sees()
    assert line in television.sees()
    assert not any(isinstance(each, Grid) for each in television.scene.page.lines)

    ana.choose("Game controls", "Have a bot stand in for someone", idle.name)
    assert f"a bot plays for {idle.name}" in ana.reads()
    assert "The organiser has asked a bot to play for you" in idle.reads()
    play_out(*(each for each in entrants if each is not idle))
    assert standings(ana).rows[-1] == [f"4  {idle.name}", "0", "0", "1*"]
    assert "* A bot played most of a game" in television.reads()


def test_an_announcement_is_seen_once_by_everyone_even_by_a_phone_that_slept(server):
    ana, *entrants = tournament(server)
    television = Person.television(server, ana.session.code)
    ana.choose("Start game 1")
    entrants[0].drop()
    ana.choose("Game controls", "Speak to everyone")
    ana.answer("Dinner after this one")
    for each in entrants[:2]:
        each.drop()
        each.connect()
    for each in ana, television, *entrants:
        assert each.log().count("Ana, to everyone: Dinner after this one") == 1
    assert "Dinner after this one" in television.reads()
    assert "Dinner after this one" in entrants[-1].notification


def test_the_next_game_is_held_changed_and_released(server):
    ana, bo, *others = tournament(server)
    ana.choose("Start game 1")
    play_out(bo, *others)
    assert "starts by itself" in bo.reads()
    ana.choose("Game controls", "Hold the next game")
    assert "on hold" in bo.reads()
    assert "starts by itself" not in bo.reads()
    ana.choose("Options", "Length", "3 rounds")
    ana.do(ana.scene.page.choices[1].steps[1])
    ana.choose("Make these changes")
    assert "The tournament now has 3 games." in bo.log()
    assert any("has changed" in line for line in bo.log())
    ana.choose("Game controls", "Release the next game")
    bo.wait(601)
    assert (bo.view.phase, bo.view.rules.rounds) == ("playing", 3)


def test_the_question_before_ending_early_is_true(server):
    ana, *entrants = tournament(server)
    ana.choose("Start game 1")
    play_out(*by_table(entrants)[0])
    ana.choose("Game controls", "End the tournament now")
    assert "Game 1 will count for nobody" in ana.reads()
    ana.choose("End the tournament now")
    assert "ended before a game was finished" in ana.reads()


def test_results_are_saved_at_the_podium_and_later_from_the_history(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ana, bo, begona = tournament(server, games=1, names=["Bo", "Begoña"])
    code = ana.session.code
    ana.choose("Start game 1")
    play_out(bo, begona)
    podium = bo.scene.page.podium
    bo.choose("Save as CSV", "Leave")
    server.admin("close", code)
    bo.choose("Your games and standings", "Your finished games")
    assert bo.scene.page.choices[0].value.startswith(f"Tournament {code} · place ")
    bo.do(bo.scene.page.choices[0].intent)
    assert bo.scene.page.podium == podium
    bo.choose("Save as CSV")
    first, second = (path.read_bytes() for path in tmp_path.glob(f"sixes-{code}-*.csv"))
    assert first == second
    assert first.startswith(b"\xef\xbb\xbf")
    assert "Begoña".encode() in first


def test_before_the_first_game_of_taking_turns_everyone_is_told_who_sits_out(server):
    ana = Person(server, "Ana", requests.Create(Rules(players=3)))
    destination = intents.JoinServer(None, ana.view.code)
    bo, _carmen, _dani = (Person(server, name, destination) for name in ("Bo", "Carmen", "Dani"))
    ana.choose("Take turns")
    assert "Sitting out the next game: Dani." in bo.reads()


def test_the_organiser_is_told_what_the_next_game_waits_for(server):
    (ana,) = tournament(server, names=())
    assert ana.scene.page.lines[0].text == "It takes two players or more."
    entrants = [Person(server, name, requests.Join(ana.session.code)) for name in ("Bo", "Di")]
    assert ana.scene.page.lines[0].text == "Start when everyone has entered."
    ana.choose("Start game 1")
    play_out(*entrants)
    assert ana.scene.page.lines[0].text.startswith("Game 1 of 2 is over.")
