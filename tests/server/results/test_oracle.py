"""Every figure agrees with the plainest count of what happened in a season's games."""

from collections import defaultdict
from datetime import datetime
from math import inf
from typing import NamedTuple

import pytest

from sixes_client.core.scenes import Chart, Grid
from sixes_protocol import periods
from sixes_server.results import standings, tournament_results
from tests.harness.people import Person
from tests.server.results.season import Game, Season


class Row(NamedTuple):
    game: Game
    player: int
    seat: int
    place: int | None
    chips: int
    rounds_won: int
    cards: int
    stood_in: bool


def rows_of(season, game):
    """A row for each person who made a move in a game, by the manual's table."""
    best = {}
    for seat in filter(lambda seat: seat.has_moved, game.seats):
        number, final = seat.number, game.stacks[-1]
        id = max(reversed(seat.cards), key=seat.cards.get)
        cards = sum(seat.cards.values())
        chips = game.stacks[(seat.left_in or 0) - 1][number] - game.stake
        won = game.pots[: seat.left_in].count(number)
        stood_in = not seat.left_in and seat.bots_cards > cards
        place = None if seat.left_in or stood_in else 1 + sum(it > final[number] for it in final)
        figures = (min(0, chips), 0) if stood_in else (chips, won)
        row = Row(game, season.player(id), number, place, *figures, cards, stood_in)
        best[row.player] = max(best.get(row.player, row), row, key=weight)
    return list(best.values())


def weight(row):
    return not row.stood_in, -(row.place or 99), row.cards, -row.seat


def counted(season):
    rows, tried = [], set()
    for game in season.games:
        for row in rows_of(season, game):
            key = game.challenge and (row.player, game.challenge[0])
            if not (game.void or key in tried or row.player in season.forgotten):
                rows.append(row)
            tried |= {key} - {None}
    return rows


def totals(season, since=0, only=lambda row: True):
    found = defaultdict(list)
    for row in filter(only, counted(season)):
        if row.game.times[row.seat] >= since:
            found[row.player, len(rows_of(season, row.game)) > 1].append(row)
    return {
        key: (
            len(rows),
            sum(row.place == 1 for row in rows),
            min((row.place for row in rows if row.place), default=None),
            sum(row.chips for row in rows),
            sum(row.rounds_won for row in rows),
        )
        for key, rows in found.items()
    }


def check_standings(season):
    now = datetime.fromtimestamp(season.time)
    for since in (None, periods.this_month(now), periods.tonight(now)):
        expected = totals(season, since or 0)
        report = standings.in_full(season.server.database, (since or 0, inf))
        assert expected == {
            (it.player, against == "people"): (it.games, it.wins, it.best, it.chips, it.rounds_won)
            for against, records in report.items()
            for it in records
        }
        (told,) = season.people[0].send("standings", since=since)
        for against, records in report.items():
            sent = told["with_people" if against == "people" else "with_bots"]
            figures = [(it.name, it.games, it.wins, it.chips, it.good) for it in records]
            assert figures == [
                (it["name"], it["games"], it["wins"], it.get("chips"), it.get("good", 0))
                for it in sent
            ]


def check_tonight(season):
    since = periods.tonight(datetime.fromtimestamp(season.time))
    for guest in filter(lambda guest: guest.view, season.people):
        guest.send("sync")
        here = totals(season, since, lambda row: row.game.table == guest.view.code)  # noqa: B023
        by_player = defaultdict(lambda: [0, 0, 0])
        for (player, _with_people), (games, wins, _best, chips, _rounds) in here.items():
            by_player[player] = [
                a + b for a, b in zip(by_player[player], (games, wins, chips), strict=True)
            ]
        shown = [[each.games, each.wins, each.chips] for each in guest.view.tonight]
        assert sorted(shown) == sorted(by_player.values())


def check_own_games(season, guest):
    listed = {each["game"]: each for each in guest.send("games", every=True)[0]["games"]}
    own = [row for row in counted(season) if row.player == guest.id]
    for row in own:
        past = listed[row.game.number]
        assert (past["place"], past.get("chips", 0)) == (row.place, row.chips)
        if row.place:
            end_screen = row.game.summary.seats[row.seat]
            assert (past.get("graded", 0), past.get("good")) == (
                end_screen.choices,
                end_screen.good or None,
            )
            assert end_screen.chips == row.chips
    records = guest.send("standings")[0]
    mine = [it for it in records["with_people"] + records["with_bots"] if it["you"]]
    for figure in ("good", "graded"):
        from_list = sum(listed[row.game.number].get(figure, 0) for row in own)
        assert sum(each.get(figure, 0) for each in mine) == from_list
    return own, listed


def check_review(guest, row):
    reviews = [
        guest.send("review", game=row.game.number, round=round + 1)[0]
        for round in range(len(row.game.stacks))
    ]
    judged = [each for review in reviews for each in review["judgements"]]
    good = sum(not each.get("cost") for each in judged)
    end_screen = row.game.summary.seats[row.seat]
    assert (len(judged), good) == (end_screen.choices, end_screen.good or 0)


def check_tournaments(season):
    database = season.server.database
    for code in season.tournaments:
        best = defaultdict(dict)
        for game in season.games:
            if game.tournament and game.tournament[0] == code and not game.void:
                for row in filter(lambda row: row.place, rows_of(season, game)):
                    final = game.stacks[-1]
                    others = final[: row.seat] + final[row.seat + 1 :]
                    points = sum(
                        (it < final[row.seat]) + (it == final[row.seat]) / 2 for it in others
                    )
                    scores = best[row.player]
                    scores[game.tournament] = max(
                        scores.get(game.tournament, ()), (points, row.chips)
                    )
        for id in tournament_results.ids(database, code)[:1]:
            for row in tournament_results.read(database, id).standings:
                scores = best[abs(row.player)].values()
                assert (row.points, row.chips) == (
                    sum(p for p, _ in scores),
                    sum(c for _, c in scores),
                )
                assert (row.name == "?") == (abs(row.player) in season.forgotten)


def check_screens(season, guest, own, listed):
    guest.send("leave")
    person = Person(season.server, guest.name, token=guest.token)
    person.choose("Your games and standings")
    page = person.scene.page
    wins = sum(row.place == 1 for row in own)
    assert [int(word) for word in page.lines[0].text.split() if word.isdigit()] == [len(own), wins]
    graded = [row for row in own if listed[row.game.number].get("graded")]
    charted = [each.values for each in page.lines if isinstance(each, Chart)]
    assert list(map(len, charted)) == [len(graded)] * (len(graded) > 1)
    person.choose("Standings: all time")
    grids = [each for each in person.scene.page.lines if isinstance(each, Grid)]
    shown = [(int(row[1]), int(row[2]), int(row[4])) for grid in grids for row in grid.rows]
    assert sorted(shown) == sorted((it[0], it[1], it[3]) for it in totals(season).values())


@pytest.mark.parametrize("seed", range(2))
def test_every_figure_agrees_with_a_plain_count(seed):
    check_a_season(Season(seed))


def check_a_season(season):
    for _ in range(30):
        season.step()
        check_standings(season)
        check_tonight(season)
    check_tournaments(season)
    for guest in season.people:
        own, _listed = check_own_games(season, guest)
        for row in [each for each in own if each.place][-3:]:
            check_review(guest, row)
    guest = max(season.people, key=lambda it: len(check_own_games(season, it)[0]))
    check_screens(season, guest, *check_own_games(season, guest))
