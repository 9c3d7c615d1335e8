"""Getting a player's games and totals from a server. Each of these is a job's steps."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core.state.jobs import Steps, ask, refused
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, exports, requests
from sixes_protocol.saved_game import SavedGame, SavedRound

_MOST_ROUNDS = 15_000  # About this many fit in the largest saved game.
_MOST_ROUNDS_IN_ALL = 250_000  # And this many in the largest export.
_MOST_GAMES = 100_000

Page = list[events.PastGame]


def listed(has_more: Callable[[Page], bool] = bool) -> Steps[Page]:
    """List games, newest first, for as long as a page suggests that there is more of use."""
    games: Page = []
    while len(games) < _MOST_GAMES:
        before = games[-1].game if games else None
        page = yield from ask(requests.Games(before, every=True), events.Games)
        games += page.games
        if not (page.more and has_more(page.games)):
            break
    return games


def fetch(game: int) -> Steps[SavedGame | None]:
    """Return a game, or None if it is still going on, or is no longer kept."""
    rounds: list[SavedRound] = []
    while True:
        page = yield requests.Fetch(game, len(rounds), every=True)
        if isinstance(page, events.Error) and page.code == "no_such_game":
            return None
        if not isinstance(page, events.Fetched):
            raise refused(page)
        saved = page.saved
        rounds += saved.rounds
        if not page.more or not saved.rounds or len(rounds) >= _MOST_ROUNDS:
            return replace(saved, rounds=rounds)


def export(known: events.TakenIn, show: Callable[[int, int], None]) -> Steps[tuple[bytes, int]]:
    """Return a file of every game, and how many those are. `show` is told of the progress."""
    numbers = [each.game for each in (yield from listed()) if each.part != "lesson"]
    games = []
    rounds = 0
    for done, number in enumerate(reversed(numbers), start=1):
        if game := (yield from fetch(number)):
            games.append(game)
            rounds += len(game.rounds)
        if rounds > _MOST_ROUNDS_IN_ALL:
            raise UserError(_("There are too many games for one file."))
        show(done, len(numbers))
    header = exports.Header(people=known.people, corrected=known.corrected)
    return exports.to_file(header, games), len(games)


def stats() -> Steps[dict[str, int]]:
    standings = yield from ask(requests.Standings(), events.Standings)
    daily = yield requests.DailyResults()
    if not isinstance(daily, events.DailyResults):  # The totals can do without a streak.
        daily = events.DailyResults("", [], 0)
    own = [each for each in standings.with_people + standings.with_bots if each.you]
    return {
        "games": sum(each.games for each in own),
        "wins": sum(each.wins for each in own),
        "chips": sum(each.chips or 0 for each in own),
        "choices": sum(each.graded for each in own),
        "good": sum(each.good for each in own),
        "streak": daily.streak,
        "best_streak": daily.best_streak,
    }
