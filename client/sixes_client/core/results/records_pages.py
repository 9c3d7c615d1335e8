"""What a server remembers of a player: past games, standings, and who they are."""

from datetime import tzinfo

from sixes_client.core import words
from sixes_client.core.intents import Open, Query, Save, ShowGame
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.results import improvement, standings_page, tournament_results
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean


def records(state: State) -> Page:
    choices = [
        Choice(_("Your finished games"), Query(requests.Games())),
        *standings_page.choices(),
    ]
    if state.session and not state.session.alone:
        choices.append(Choice(_("Delete me from this server"), Open("forget")))
    lines = improvement.lines(state.session.latest_games) if state.session else []
    return Page("records", _("Your games and standings"), [*lines], choices)


def finished_games(found: events.Games, before: int | None, zone: tzinfo | None) -> Page:
    choices = [tournament_results.way_to(each, zone) for each in found.tournaments]
    choices += [
        Choice(phrases.moment(game.ended, zone), ShowGame(game), _result(game), theirs=True)
        for game in found.games
    ]
    if found.more and found.games:
        choices.append(Choice(_("Older games"), Query(requests.Games(found.games[-1].game))))
    lines = [] if choices else [Text(_("Nothing here yet."))]
    return Page(f"games {before}", _("Your finished games"), [*lines], choices)


def finished_game(game: events.PastGame, zone: tzinfo | None) -> Page:
    lines = [Text(phrases.with_commas(map(words.past_name, game.names))), Text(_result(game))]
    choices = [review(game.game), save(game.game)]
    return Page("past game", phrases.moment(game.ended, zone), [*lines], choices)


def review(game: int) -> Choice:
    return Choice(_("Review"), Query(requests.Review(game, 1, costliest=True)), name="review")


def save(game: int) -> Choice:
    return Choice(_("Save"), Save(game))


def held_game(command: str) -> Page:
    how = _("To get the file, run this on your own machine within an hour:")
    return Page("held game", _("Save"), [Text(how), Text(command, "command")])


def _result(game: events.PastGame) -> str:
    if challenge := game.challenge:
        good = phrases.good_choices(challenge.good, challenge.choices)
        again = [_("second try")] if challenge.again else []
        return " · ".join([_("Challenge of {date}", date=clean(challenge.date)), good, *again])
    winners = [
        words.past_name(name) for seat, name in enumerate(game.names) if seat in game.winners
    ]
    won_by = _("won by {names}", names=phrases.listed(winners))
    return f"{_('place {n}', n=game.place)} · {won_by}" if game.place else won_by


def forget(state: State) -> Page:
    cost = _("Your standings, settings and list of games on this server will be gone for good.")
    delete = Choice(_("Delete me from this server"), Query(requests.Forget()))
    return are_you_sure("forget", cost, delete)
