"""The ways back to one's unfinished games."""

from sixes_client.core.intents import Host, Open, SitDown
from sixes_client.core.pages.parts import listing
from sixes_client.core.scenes import Choice, Page
from sixes_client.core.state import Home, State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests


def way_in(state: State) -> list[Choice]:
    """Offer *Continue*, if there is anything to. With only one game, it leads straight there."""
    games = _games(state)
    if len(games) == 1:
        return [Choice(_("Continue"), games[0].intent, games[0].label, theirs=True)]
    return [Choice(_("Continue"), Open("continue"), phrases.games(len(games)))] if games else []


def page(state: State) -> Page:
    return listing("continue", _("Continue"), _games(state), _("Nothing here yet."))


def _games(state: State) -> list[Choice]:
    place = state.place
    games = place.unfinished if isinstance(place, Home) else place.lobby.unfinished or []
    choices = [_game(state, each) for each in games]
    if isinstance(place, Home) and place.has_hosted_game:
        choices.insert(0, Choice(_("The game that you host"), Host(requests.Create(), resume=True)))
    return choices


def _game(state: State, game: events.UnfinishedGame) -> Choice:
    if game.daily:
        label = _("Challenge of {date}", date=game.daily)
    elif game.others:
        label = _("With {names}", names=phrases.some_names(game.others))
    else:
        label = _("Against bots")
    facts = _("round {n}", n=game.round), phrases.moment(game.begun, state.profile.zone)
    return Choice(label, SitDown(requests.Join(game.code)), " · ".join(facts), theirs=True)


def resume_or(code: str, new_game: SitDown) -> Page:
    kept = _("The unfinished game is kept, under Continue.")
    choices = [
        Choice(_("Resume it"), SitDown(requests.Join(code))),
        Choice(_("Start a new game"), new_game, about=kept),
    ]
    return Page("resume", _("You have an unfinished game"), choices=choices)
