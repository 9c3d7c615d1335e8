"""The challenge where it meets other features. These tests go if it does."""

import json
import re
import shutil
from datetime import date, timedelta

import pytest

from sixes_protocol import requests
from sixes_server.bots import advice
from sixes_server.bots.levels import expert
from sixes_server.daily import deals
from sixes_server.engine.game import Game
from sixes_server.settings import DAY
from tests.harness.laptop import Laptop
from tests.harness.manual import page
from tests.harness.memory import EPOCH, Server, play
from tests.harness.people import play_out
from tests.harness.records import standings
from tests.harness.storage import SAMPLES, serving
from tests.server.daily.test_daily import challenge
from tests.server.results.season import Season
from tests.server.results.test_oracle import check_a_season, counted


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "ana")


def test_the_manuals_vectors_hold(server):
    days = re.findall(
        r"(?s)(\d{4}-\d\d-\d\d)\n(.*?)chips at the end: ([\d ]+)", page("reference/protocol.md")
    )
    assert len(days) == 2
    server.epoch += 1000 * DAY
    for day, hands, chips in days:
        ana = server.guest(day)
        challenge(ana, date=day)
        dealt = [" ".join(each["hand"]) for each in ana.heard if each["type"] == "dealt"]
        assert dealt == re.findall(r": (.*)", hands)
        assert ana.view.game.chips == list(map(int, chips.split()))


def test_one_unplayed_six_is_one_mistake_that_costs_all_of_its_turns():
    secrets = daily_secrets(date(2026, 12, 31))
    game, plan = Game(deals.RULES, dealer=0), ["6C", "JD", "4D", "QD"]
    deals.play_round(game, secrets[0], expert)
    deals.play_round(
        game, secrets[1], lambda it: next((c for c in plan if c in it.playable), expert(it))
    )
    own = [number for number, move in enumerate(game.face_up.moves) if move.seat == 0]
    judged = advice.judge(game.face_up, game.hands, own)
    (mistake,) = [each for each in judged if each.is_mistake]
    assert mistake.best == "6S" and mistake.idea(mistake.card)
    repeats = [each for each in judged if each.is_repeat]
    assert repeats and mistake.cost == pytest.approx(sum(it.loss for it in (mistake, *repeats)))
    assert sum(not each.grade().good for each in judged) == 1


def daily_secrets(day):
    work = deals.pick(day)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value


def test_the_days_best_are_those_with_most_chips_among_equal_scores(server):
    for chips in range(60):
        guest = server.guest(f"P{chips}")
        result = {"date": str(date.fromtimestamp(EPOCH)), "choices": 9, "good": 9, "par": 0}
        server.database.execute(
            "INSERT INTO ledger (alias, part, challenge) VALUES (?, 'played', ?)",
            (guest.id, json.dumps(result | {"chips": chips})),
        )
    best = guest.send("daily_results")[0]["results"]
    assert [each["chips"] for each in best] == list(range(59, 9, -1))


@pytest.mark.parametrize("order", ["1 2", "2 1"])
def test_a_merge_keeps_the_first_try_in_either_order(server, order):
    old, new = server.guest("Di"), server.guest("Di")
    first_try = challenge(old)
    server.wait(60)
    challenge(new)
    old.drop()
    server.admin("merge", order)
    assert [each["games"] for each in standings(new.connect(), "with_bots").values()] == [1]
    assert new.send("daily_results")[0]["own"]["game"] == first_try["game"]


def test_it_waits_beside_a_game_with_friends_and_sets_aside_none_that_is_being_played(server):
    ana, bo = server.table(2)
    assert ana.refused("daily", set_aside=True) == "already_seated"
    bo.drop()
    ana.send("daily", pace=0, set_aside=True)
    ana.send("leave")
    server.crash()
    games = ana.connect(no_resume=True).send("unfinished")[0]["games"]
    assert [each.get("daily") for each in games] == ["2027-01-15", None]


def test_a_challenge_in_a_friends_lobby_keeps_the_streak_and_a_late_one_mends_none(laptop):
    friends = Server()
    for day in range(5):
        laptop.home.epoch = friends.epoch = EPOCH + day * DAY
        if day == 3:
            play_out(laptop.visit(friends, "Ana", requests.Daily(pace=0)))
            laptop.take_in()
            assert laptop.window.send("daily", unless_done=True)[0]["type"] == "daily_results"
        elif day:
            laptop.window.send("daily", pace=0)
            play([laptop.window])
    laptop.window.send("daily", pace=0, date=str(date.fromtimestamp(EPOCH)))
    play([laptop.window])
    assert (laptop.stats()["streak"], laptop.stats()["games"]) == (4, 5)
    laptop.home.epoch += timedelta(2).total_seconds()
    assert (laptop.stats()["streak"], laptop.stats()["best_streak"]) == (0, 4)


def test_an_export_keeps_the_streak_and_which_try_was_the_first(laptop, tmp_path):
    for _ in range(2):
        challenge(laptop.window)
    new = Laptop(tmp_path / "new", login="other")
    taken, problems = new.import_(laptop.export(tmp_path / "all"))
    assert (taken.added, problems) == (2, [])
    assert [each.counts for each in new.games()] == [False, True]
    assert new.stats() == laptop.stats()
    assert new.stats()["streak"] == 1


def test_format_6_keeps_a_streak_and_a_challenge_that_was_set_aside(tmp_path):
    with serving("6-season", tmp_path) as server:
        ana, bo = server.guest("Ana"), server.guest("Bo")
        play([bo])
        bo.send("daily", date="2027-01-15")
        (kept,) = bo.send("unfinished")[0]["games"]
        bo.send("leave")
        bo.send("join", table=kept["code"])
        assert (bo.view.daily, bo.view.hand) == ("2027-01-16", ["3H", "5H", "2S", "6S", "6C"])
        server.epoch += DAY
        assert ana.send("daily_results")[0]["streak"] == 2
        assert ana.send("daily_results", date="2027-01-15")[0]["own"]["good"] == 13


def test_a_homes_first_start_takes_in_the_last_releases_streak_and_unfinished_challenge(tmp_path):
    (folder := tmp_path / "old" / "sixes" / "solo" / "1").mkdir(parents=True)
    shutil.copy(SAMPLES / "database-6-season.db", folder / "sixes.db")
    laptop = Laptop(tmp_path / "old")
    laptop.home.epoch += DAY
    assert laptop.stats()["streak"] == 2
    (kept,) = (it for it in laptop.window.send("unfinished")[0]["games"] if it.get("daily"))
    laptop.window.send("join", table=kept["code"])
    assert laptop.window.view.hand == ["3H", "5H", "2S", "6S", "6C"]


class SeasonWithChallenges(Season):
    def weights(self):
        return super().weights() | {self.take_challenge: 4}

    def take_challenge(self):
        (guest,) = self.some(1)
        today = date.fromtimestamp(self.time)
        day = self.rng.choice([today, today, today, today - timedelta(1)])
        guest.send("daily", date=str(day), pace=0.1)
        self.play(guest, [guest], {}).challenge = day, day == today


def check_challenges(season, guest):
    today = date.fromtimestamp(season.time)
    tries = [row for row in counted(season) if row.game.challenge]
    on_the_day = {
        it.game.challenge[0] for it in tries if it.player == guest.id and it.game.challenge[1]
    }
    day, streak = today if today in on_the_day else today - timedelta(1), 0
    while day - timedelta(streak) in on_the_day:
        streak += 1
    (told,) = guest.send("daily_results")
    assert told["streak"] == streak
    todays = [row for row in tries if row.game.challenge[0] == today]
    expected = [(row.game.summary.seats[0].good, row.chips) for row in todays]
    assert sorted((it["good"], it["chips"]) for it in told["results"]) == sorted(expected)


@pytest.mark.parametrize("seed", [2, 3])
def test_every_figure_of_a_season_with_challenges_agrees_with_a_plain_count(seed):
    check_a_season(season := SeasonWithChallenges(seed))
    for guest in season.people:
        check_challenges(season, guest.connect())
