"""Points for a game, and places from them."""

from collections.abc import Sequence

from sixes_server.table.game_ended import GameEnded
from sixes_server.tournament.tournament import Entrant, Tournament


def points(chips: Sequence[int], seat: int) -> float:
    """One for each seat that ends with fewer chips, and a half for each other that ends level."""
    own = chips[seat]
    return sum(each < own for each in chips) + (chips.count(own) - 1) / 2


def score(tournament: Tournament, ended: GameEnded) -> None:
    for player, seat in ended.people.items():
        entrant = tournament.entrants.get(player.id)
        if entrant and tournament.table_of(entrant) == ended.table:
            entrant.points += points(ended.result.chips, seat)
            entrant.chips += ended.result.chips[seat] - ended.setup.rules.chips
            entrant.games += 1


def places(entrants: dict[int, Entrant]) -> dict[int, int]:
    """By id, best first. Those level on points and chips share a place."""
    merits = {id: (-each.points, -each.chips) for id, each in entrants.items()}
    first_with: dict[tuple[float, int], int] = {}
    ranked = sorted(entrants, key=lambda id: (merits[id], entrants[id].name.casefold()))
    return {id: first_with.setdefault(merits[id], place) for place, id in enumerate(ranked, 1)}
