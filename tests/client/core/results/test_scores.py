"""The summary of a game, and a club's standings."""

from sixes_client.core.scenes import MENU, Grid
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.people import Person, play_out

DAY = 24 * 3600


def a_game(server, **looks):
    ana = Person(
        server, destination=requests.Create(Rules(rounds=2), pace=0, turn_seconds=0), **looks
    )
    bo = Person(server, "Bo", requests.Join(ana.view.code))
    ana.choose("Start: bots fill the free seats")
    return ana, bo


def test_the_end_of_a_game_accounts_for_every_pot_and_chip(server):
    ana, bo = a_game(server)
    play_out(ana, bo)
    podium, place = ana.scene.page.podium, ana.view.game.place_of(0)
    assert f"You finished in place {place} of 5" in ana.reads()
    assert "Pots" not in ana.sees()
    ana.choose("Figures")
    page = ana.scene.page
    summary = page.lines[0]
    assert sum(int(row[1]) for row in summary.rows) == 2
    for finisher, (name, _pots, won, paid, *_) in zip(podium.finishers, summary.rows, strict=True):
        assert (name, 10 + int(won) - int(paid)) == (finisher.name, finisher.chips[-1])
    assert page.lines[1].text == "Too few choices to say who played best."
    for text in ("Pots  Won  Paid", "Too few choices"):
        assert text in ana.sees()


async def test_the_best_player_is_named_with_everyones_good_choices(server):
    def bo_played_best(fields):
        if over := fields if fields["type"] == "game_over" else fields.get("game_over"):
            over["story"] |= {"best": 1, "no_best": None}
            over["story"]["seats"][1].update(choices=19, good=17)
        return fields

    ana, bo = a_game(server, plain=True)
    ana.tamper = bo_played_best
    play_out(ana, bo)
    assert "Bo played best." in ana.said
    assert "Good 17/19." in ana.pick("Figures")


def test_standings_for_each_period_are_reached_without_leaving_a_seat(server):
    ana, bo = a_game(server)
    chips = []
    for days_later in (40, 2, 0):
        play_out(ana, bo)
        chips.append(ana.view.game.chips[0] - 10)
        server.epoch += days_later * DAY
        ana.choose("Rematch")
    ana.do(MENU)
    ana.choose("Scores and review")
    for period, games in {"tonight": 1, "this month": 2, "all time": 3}.items():
        ana.choose(f"Standings: {period}")
        grid = next(line for line in ana.scene.page.lines if isinstance(line, Grid))
        mine = dict(zip(grid.headings, grid.rows[grid.you], strict=True))
        assert (int(mine["Games"]), int(mine["Chips"])) == (games, sum(chips[-games:]))
        assert "Good" in ana.sees()
        ana.press("escape")
    assert ana.view.seat == 0
