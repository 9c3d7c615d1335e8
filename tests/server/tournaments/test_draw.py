"""Who sits with whom in a tournament."""

from itertools import combinations
from random import Random

import pytest

from sixes_server.tournaments.draw import draw


def drawn(people, seats, games, seed=0):
    rng, histories, all_tables = Random(seed), [[] for _ in range(people)], []
    for game in range(games):
        all_tables.append(tables := draw(histories, seats, rng))
        for number, table in enumerate(tables):
            for person in table:
                histories[person].append((game, number))
    return all_tables


def meetings(games):
    return [pair for game in games for table in game for pair in combinations(sorted(table), 2)]


@pytest.mark.parametrize("seats", [3, 5, 6])
def test_everyone_has_one_seat_at_as_few_and_as_even_tables_as_can_be(seats):
    for people in (1, 2, seats, seats + 1, 13, 199):
        tables = drawn(people, seats, games=2)[-1]
        sizes = sorted(map(len, tables))
        assert sorted(person for table in tables for person in table) == list(range(people))
        assert sizes[-1] <= min(seats, sizes[0] + 1)
        assert (len(tables) - 1) * seats < people


@pytest.mark.parametrize(("people", "seats", "games"), [(9, 3, 4), (25, 5, 3), (200, 5, 10)])
def test_nobody_meets_twice_where_there_is_room_not_to(people, seats, games):
    met = meetings(drawn(people, seats, games))
    assert len(set(met)) == len(met)


def test_at_two_tables_of_five_the_fewest_possible_meet_again():
    """Any five split into two and three: four pairs at each table."""
    met = meetings(drawn(10, 5, games=2))
    assert len(met) - len(set(met)) == 8
