"""A player's finished games: their list, and their copies at home."""

from sixes_client.core import effects, reports
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from sixes_server.results import past_games
from tests.harness.people import Person, play_out

SHORT = requests.Create(Rules(players=3, rounds=1), pace=0, turn_seconds=0)


def play_twice(person):
    person.choose("Start: bots fill the free seats")
    play_out(person)
    person.choose("Rematch")
    play_out(person)


def test_older_games_are_on_a_further_page(server, monkeypatch):
    monkeypatch.setattr(past_games, "_A_PAGE", 1)
    play_twice(ana := Person(server, "Ana", SHORT))
    ana.choose("Leave", "Your games and standings", "Your finished games")
    latest = ana.scene.page.choices[0]
    ana.choose("Older games")
    (earliest,) = ana.scene.page.choices
    assert earliest.intent != latest.intent


def test_each_game_is_copied_home_once_as_it_ends(server):
    ana, copies = Person(server, "Ana", SHORT), []
    ana.runtime.handle(effects.KeepCopies, copies.append)
    ana.do(reports.Copied(set()))
    play_twice(ana)
    assert [len(each.games) for each in copies] == [1, 1]
    assert copies[0].marks != copies[1].marks
