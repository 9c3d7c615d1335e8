"""Points for a game, and places from them."""

from collections.abc import Sequence

from sixes_protocol import events
from sixes_server.tables.game_ended import GameEnded
from sixes_server.tournaments.tournament import Entrant, GameScore, Tournament


def points(chips: Sequence[int], seat: int) -> float:
    """Return a point for each seat that ends with fewer chips, and a half for a level one."""
    own = chips[seat]
    return sum(each < own for each in chips) + (chips.count(own) - 1) / 2


def score(tournament: Tournament, ended: GameEnded) -> None:
    result = ended.result
    for player, seat in ended.people.items():
        entrant = tournament.entrants.get(player.id)
        if entrant is None or tournament.table_of(entrant) != ended.table:
            continue
        chips = result.chips[seat] - ended.setup.rules.chips
        if result.summary and result.summary.seats[seat].stood_in:
            entrant.latest = GameScore(tournament.begun, 0, 0, stood_in=True)
        else:
            entrant.latest = GameScore(tournament.begun, points(result.chips, seat), chips, False)
        _add(entrant, entrant.latest, +1)
        if tournament.tonight.scores:
            tournament.tonight.count(player, seat in result.winners, chips)


def take_back_unfinished_game(tournament: Tournament) -> None:
    """Take back the scores of the game in play.

    If some table never finishes, it counts for nobody.
    """
    if tournament.phase != "playing":
        return
    for entrant in tournament.entrants.values():
        if entrant.latest and entrant.latest.game == tournament.begun:
            _add(entrant, entrant.latest, -1)
            entrant.latest = None


def _add(entrant: Entrant, game: GameScore, sign: int) -> None:
    entrant.points += sign * game.points
    entrant.chips += sign * game.chips
    entrant.games += sign
    entrant.stood_in += sign * game.stood_in


def places(entrants: dict[int, Entrant]) -> dict[int, int]:
    """Return each entrant's place by their id, best first. Those who are level share a place."""
    merits = {id: _merit(each) for id, each in entrants.items()}
    ranked = sorted(entrants, key=lambda id: (merits[id], entrants[id].name.casefold()))
    first_with: dict[tuple[float, ...], int] = {}
    return {id: first_with.setdefault(merits[id], place) for place, id in enumerate(ranked, 1)}


def _merit(entrant: Entrant) -> tuple[float, ...]:
    """Return a sort key that puts the best first.

    Games come before chips, because whoever stays away loses no chips.
    """
    played = entrant.games - entrant.stood_in
    return -entrant.points, -played, -entrant.chips


def rows(entrants: dict[int, Entrant]) -> list[events.Entrant]:
    """Return the standings, best first, with every player's id."""
    standings = []
    for id, place in places(entrants).items():
        each = entrants[id]
        row = events.Entrant(
            each.name,
            place,
            each.points,
            each.chips,
            each.games,
            withdrawn=each.withdrawn,
            player=id,
            stood_in=each.stood_in,
        )
        standings.append(row)
    return standings
