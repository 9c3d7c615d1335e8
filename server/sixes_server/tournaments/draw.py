"""Who sits with whom, so that people meet as many others as can be.

The best draw is the social golfer problem, which has no quick solution. This one seats people
greedily, improves on that by swaps, and tries again while it has effort to spare.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import permutations
from math import comb
from random import Random

# In swaps weighed. The first bounds the time for which a draw holds up the server.
_MOST_EFFORT = 30_000
_EFFORT_A_PAIR = 100
_ANY_REPEAT = 20  # A pair's second meeting wastes a chance; a third is only a little worse.


def draw(histories: Sequence[Iterable[Hashable]], seats: int, rng: Random) -> list[list[int]]:
    """Seat everyone at as few tables as will do, as evenly filled as can be.

    A person is their place in `histories`, which names the tables at which each has sat.
    """
    people = len(histories)
    count = -(-people // seats)
    sizes = [len(range(table, people, count)) for table in range(count)]
    costs = _costs(histories)
    effort = min(_MOST_EFFORT, _EFFORT_A_PAIR * comb(people, 2))
    best = attempt = _Attempt(costs, sizes, rng)
    while best.cost and effort > 0 and count > 1:
        effort -= attempt.improve(effort)
        best = min(best, attempt, key=lambda each: each.cost)
        if best.cost and effort > 0:
            attempt = _Attempt(costs, sizes, rng)
            effort -= people * seats
    return [rng.sample(table, len(table)) for table in best.tables]


def _costs(histories: Sequence[Iterable[Hashable]]) -> list[dict[int, int]]:
    """Return what it costs each person to sit again with each of those whom they have met."""
    sat_at = defaultdict(list)
    for person, history in enumerate(histories):
        for table in history:
            sat_at[table].append(person)
    met = Counter(pair for table in sat_at.values() for pair in permutations(table, 2))
    costs: list[dict[int, int]] = [{} for _ in histories]
    for (one, other), times in met.items():
        costs[one][other] = _ANY_REPEAT + times
    return costs


class _Attempt:
    def __init__(self, costs: list[dict[int, int]], sizes: list[int], rng: Random) -> None:
        self._costs = costs
        self._rng = rng
        self._order = rng.sample(range(len(costs)), len(costs))
        self._table_of = [0] * len(costs)
        # It has a cost for each person at each table.
        self._cost_at = [[0] * len(sizes) for _ in costs]
        self.tables: list[list[int]] = [[] for _ in sizes]
        self.cost = 0
        with_room = list(range(len(sizes)))
        for person in self._order:
            table = min(with_room, key=self._cost_at[person].__getitem__)
            self._sit(person, table)
            if len(self.tables[table]) == sizes[table]:
                with_room.remove(table)

    def improve(self, effort: int) -> int:
        """Swap until that stops helping. Returns the effort that it took."""
        people = len(self._order)
        spent = 0
        fruitless = 0
        while self.cost and spent < effort and fruitless < people:
            before = self.cost
            repeating = [each for each in self._order if self._cost_at[each][self._table_of[each]]]
            self._swap_for_the_best(self._rng.choice(repeating))
            spent += people
            fruitless = fruitless + 1 if self.cost == before else 0
        return spent

    def _swap_for_the_best(self, one: int) -> None:
        """Swap a person with whoever suits best.

        A swap that gains nothing is made too, since it may open the way to one that does.
        """
        cost_at = self._cost_at
        table_of = self._table_of
        costs = self._costs[one]
        here = table_of[one]
        own = cost_at[one]

        def change(other: int) -> int:
            there = table_of[other]
            theirs = cost_at[other]
            moved = own[there] - own[here] + theirs[here] - theirs[there]
            return moved - 2 * costs.get(other, 0)  # They do not find each other there.

        start = self._rng.randrange(len(self._order))
        others = self._order[start:] + self._order[:start]
        other = min((each for each in others if table_of[each] != here), key=change)
        if change(other) <= 0:
            there = table_of[other]
            self._stand(one)
            self._stand(other)
            self._sit(one, there)
            self._sit(other, here)

    def _sit(self, person: int, table: int) -> None:
        self.tables[table].append(person)
        self._table_of[person] = table
        self._count(person, +1)

    def _stand(self, person: int) -> None:
        self.tables[self._table_of[person]].remove(person)
        self._count(person, -1)

    def _count(self, person: int, sign: int) -> None:
        table = self._table_of[person]
        self.cost += sign * self._cost_at[person][table]
        for other, cost in self._costs[person].items():
            self._cost_at[other][table] += sign * cost
