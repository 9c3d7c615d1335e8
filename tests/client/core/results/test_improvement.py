from random import Random

import pytest

from sixes_client.core.results.improvement import lines, sentence
from sixes_client.core.scenes import Chart
from sixes_client.text.language import speak
from sixes_protocol import requests
from sixes_protocol.events import PastGame
from sixes_protocol.rules import Rules
from tests.harness.people import Person, play_out


def games(rng, skills):
    counts = [rng.randint(5, 40) for _ in skills]
    return [
        PastGame(0, 0, [], [], 1, graded, sum(rng.random() < skill for _ in range(graded)))
        for graded, skill in zip(counts, skills, strict=True)
    ]


@pytest.mark.parametrize("count", [8, 20, 50])
@pytest.mark.parametrize("bad_days", [0, 0.15])
def test_a_player_who_does_not_change_is_seldom_told_of_a_trend(count, bad_days):
    speak("en")
    rng = Random(1)
    histories = (
        games(rng, [0.9 - bad_days * rng.random() for _ in range(count)]) for _ in range(400)
    )
    assert sum("could be chance" not in sentence(each) for each in histories) <= 20


def test_a_real_change_is_told_and_too_few_games_are_not_judged():
    speak("en")
    better = games(Random(1), [0.73] * 10 + [0.95] * 10)
    assert "You are improving: from 7" in sentence(better)
    assert "That has slipped" in sentence(better[::-1])
    assert "It takes more games" in sentence(better[7:13])


def test_your_games_has_the_chart_and_line_mode_the_sentence(server):
    ana = Person(server, destination=requests.Create(Rules(rounds=3), turn_seconds=0), start=True)
    play_out(ana)
    ana.choose("Rematch")
    play_out(ana)
    summary = ana.view.game_over.summary.seats[0]
    ana.choose("Leave", "Your games and standings")
    (chart,) = (each for each in ana.scene.page.lines if isinstance(each, Chart))
    assert len(chart.values) == 2
    assert chart.values[-1] == round(100 * summary.good / summary.choices)
    assert "100%" in ana.sees()
    listener = Person(server, plain=True)
    assert "In your last 2 games" in listener.pick("Your games and standings")


@pytest.mark.parametrize(("worst", "foot"), [(6, 50), (4, 0)])
def test_the_charts_scale_reaches_down_to_the_worst_game(worst, foot):
    played = [PastGame(0, 0, [], [], 1, 10, good) for good in (9, worst)]
    chart, _sentence = lines(played)
    assert (chart.values, chart.least) == ([10 * worst, 90], foot)
