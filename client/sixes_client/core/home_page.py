"""The first page of an installed client, and those that it leads to."""

from sixes_client.core.address import Found
from sixes_client.core.coach import puzzles
from sixes_client.core.daily import daily_page
from sixes_client.core.intents import Host, JoinServer, Open, Quit, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.pages.parts import listing
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import HELP, Choice, Page, Text
from sixes_client.core.state import Home, State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests

_USED_SHOWN = 3


def home(state: State, place: Home) -> Page:
    unfinished = way_to_continue(state)
    # What the player most likely wants comes first: their own game, then a friend's.
    choices = [
        *unfinished,
        *_nearby(place),
        *ways_to_play(place.daily),
        # It is also under *Learn and practise*, and gives way to keep the entries at seven.
        *([] if unfinished else [new_table.with_house_rules()]),
        Choice(_("Your games"), do(records_pages.records)),
        Choice(_("Settings"), Open("settings")),
    ]
    about = Text(_("The Spanish card game for five."), "faint")
    return Page("home", _("Sixes"), [about], choices, back=Quit(), kind="title")


def ways_to_play(today: events.DailyResults | None = None) -> list[Choice]:
    """Return the choices that a server's lobby has too."""
    return [
        new_table.play_bots(),
        Choice(_("Learn and practise"), Open("learn")),
        daily_page.way_in(today),
        Choice(_("Play with friends"), Open("friends")),
    ]


def learning(state: State) -> Page:
    lesson = _("Two minutes, with each rule explained as it comes up.")
    ideas = _("Practise one idea at a time.")
    choices = [
        Choice(_("Learn by playing a round"), SitDown(requests.Lesson()), about=lesson),
        puzzles.practise(),
        Choice(_("What you miss most"), do(puzzles.ideas_page), about=ideas),
        daily_page.way_to_earlier_days(),
        *([] if state.session else [new_table.with_house_rules()]),
        Choice(_("How to play"), HELP, about=_("The rules on one page.")),
    ]
    return Page("learn", _("Learn and practise"), choices=choices)


def with_friends(state: State, place: Home) -> Page:
    nearby = {each for server in place.nearby for each in (server.name, server.address)}
    used = [each for each in place.used if nearby.isdisjoint((each.name, each.address))]
    how = _("They join from a terminal or a phone.")
    choices = [
        Choice(_("Host a game for friends"), new_table.form_for("host"), about=how),
        Choice(_("Join by address"), Open("address"), about=_("The host's screen shows it.")),
        *_nearby(place),
        *(_join(each, _("used before")) for each in used[:_USED_SHOWN]),
    ]
    nothing = f"{_('No games found nearby.')} {state.profile.likely_block()}".strip()
    after = [] if place.nearby else [Text(nothing, "faint")]
    return Page("friends", _("Play with friends"), choices=choices, after=after)


def _nearby(place: Home) -> list[Choice]:
    choices = []
    for server in place.nearby:
        for code, free in server.tables:
            label = _("Join {name} at {code}", name=server.name, code=code)
            where = f"{server.address} · {phrases.free_seats(free)}"
            choices.append(Choice(label, JoinServer(server.address, code), where, theirs=True))
        if not server.tables:
            choices.append(_join(server, str(server.address)))
    return choices


def _join(server: Found, note: str) -> Choice:
    return Choice(_("Join {name}", name=server.name), JoinServer(server.address), note, theirs=True)


def way_to_continue(state: State) -> list[Choice]:
    """Offer *Continue*, if there is anything to. With only one game, it leads straight there."""
    games = _games(state)
    if len(games) == 1:
        return [Choice(_("Continue"), games[0].intent, games[0].label, theirs=True)]
    return [Choice(_("Continue"), Open("continue"), phrases.games(len(games)))] if games else []


def unfinished_games(state: State) -> Page:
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
