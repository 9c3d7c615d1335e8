"""Whether the player is improving, by their good choices in their latest games."""

from collections.abc import Sequence
from math import sqrt

from sixes_client.core.scenes import Chart, Text
from sixes_client.text.language import _, _n
from sixes_protocol.events import PastGame

_FEWEST_GAMES = 8  # With fewer, a trend is not looked for.
_STANDARD_ERRORS = 2.2  # A smaller change is put down to chance.


def lines(newest_first: Sequence[PastGame]) -> list[Text | Chart]:
    games = [it for it in reversed(newest_first) if it.counts and it.good <= it.graded > 0]
    if not games:
        return []
    shares = [round(100 * game.good / game.graded) for game in games]
    least = 50 if min(shares) > 50 else 0
    chart = Chart(_("Good choices, game by game"), shares, least)
    return [chart, Text(sentence(games))] if len(games) > 1 else [Text(sentence(games))]


def sentence(games: Sequence[PastGame]) -> str:
    """Compare the later half of the games with the earlier."""
    overall = _n(
        "In your last game, {share} of your choices were good.",
        "In your last {n} games, {share} of your choices were good.",
        len(games),
        share=f"{_share(games):.0%}",
    )
    if len(games) < _FEWEST_GAMES:
        return f"{overall} {_('It takes more games to see a trend.')}"
    earlier = games[: len(games) // 2]
    later = games[len(games) // 2 :]
    change = _share(later) - _share(earlier)
    if abs(change) <= _STANDARD_ERRORS * _standard_error(earlier, later):
        return f"{overall} {_('Any change so far could be chance.')}"
    shares = {"before": f"{_share(earlier):.0%}", "now": f"{_share(later):.0%}"}
    if change > 0:
        return f"{overall} {_('You are improving: from {before} to {now}.', **shares)}"
    return f"{overall} {_('That has slipped, from {before} to {now}.', **shares)}"


def _standard_error(*halves: Sequence[PastGame]) -> float:
    """Take the larger of two kinds of noise: between choices, and between good and bad days."""
    overall = _share([game for half in halves for game in half])
    between_choices = between_games = 0.0
    for half in halves:
        choices = sum(game.graded for game in half)
        share = _share(half)
        squares = sum((game.good - share * game.graded) ** 2 for game in half)
        between_choices += overall * (1 - overall) / choices
        between_games += squares / choices**2 * len(half) / (len(half) - 1)
    return sqrt(max(between_choices, between_games))


def _share(games: Sequence[PastGame]) -> float:
    return sum(game.good for game in games) / sum(game.graded for game in games)
