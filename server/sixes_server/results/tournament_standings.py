"""A tournament's points and places, from its entrants and the results of its games."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.results.ledger import Result, Score


def standings(
    entrants: Iterable[events.Entrant], results: Iterable[Result]
) -> list[events.Entrant]:
    """Add the results to the entrants' rows, and return those best first, with their places."""
    scores = _scores(results)
    rows = [_with_scores(each, scores.get(each.player, {}).values()) for each in entrants]
    rows = [each for each in rows if each.games or not each.withdrawn]
    rows.sort(key=lambda each: (merit(each), each.name.casefold()))
    first_with: dict[tuple[float, ...], int] = {}
    return [
        replace(each, place=first_with.setdefault(merit(each), place))
        for place, each in enumerate(rows[: events.MOST_ENTRANTS], 1)
    ]


def merit(row: events.Entrant) -> tuple[float, ...]:
    """Return a sort key that puts the best first.

    Games come before chips, because whoever stays away loses no chips.
    """
    return -row.points, row.stood_in - row.games, -row.chips


def _scores(results: Iterable[Result]) -> dict[int, dict[int, Score]]:
    """Return each player's score in each game. Of two that a merge has joined, the better counts.

    The draw gave them the seat, so a game is theirs even if a bot played all of it.
    """
    scores: dict[int, dict[int, Score]] = {}
    finished = (each for each in results if each.score.part in ("played", "stood_in", "absent"))
    for result in sorted(finished, key=lambda each: _worth(each.score)):
        scores.setdefault(result.player, {})[result.stage] = result.score
    return scores


def _worth(score: Score) -> tuple[bool, float, int]:
    return score.part == "played", score.points, score.chips


def _with_scores(row: events.Entrant, scores: Collection[Score]) -> events.Entrant:
    played = [each for each in scores if each.part == "played"]
    games = len(scores)
    return replace(
        row,
        points=row.points + sum(each.points for each in played),
        chips=row.chips + sum(each.chips for each in played),
        games=row.games + games,
        stood_in=row.stood_in + games - len(played),
    )
