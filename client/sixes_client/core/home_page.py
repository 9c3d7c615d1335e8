"""The first page of an installed client."""

from sixes_client.core.address import LONGEST_INVITATION
from sixes_client.core.coach import practice
from sixes_client.core.daily import daily_page
from sixes_client.core.intents import JoinServer, Open, Quit, do
from sixes_client.core.pages import continuing, new_table
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import Home, State
from sixes_client.text import phrases
from sixes_client.text.language import _

_USED_SHOWN = 3


def home(state: State, place: Home) -> Page:
    unfinished = continuing.way_in(state)
    # What the player most likely wants comes first: their own game, then a friend's.
    choices = [
        *unfinished,
        *_nearby(place),
        new_table.play_bots(),
        practice.way_in(),
        daily_page.way_in(place.daily),
        Choice(_("Play with friends"), Open("friends")),
        # It is also under *Learn and practise*, and gives way to keep the entries at seven.
        *([] if unfinished else [new_table.with_house_rules()]),
        Choice(_("Your games"), do(records_pages.records)),
        Choice(_("Settings"), Open("settings")),
    ]
    return Page(
        "home",
        _("Sixes"),
        [Text(_("The Spanish card game for five."), "faint")],
        choices,
        back=Quit(),
        kind="title",
    )


def with_friends(state: State, place: Home) -> Page:
    choices = [
        Choice(
            _("Host a game for friends"),
            new_table.form_for("host"),
            about=_("They join from a terminal or a phone."),
        ),
        Choice(_("Join by address"), Open("address"), about=_("The host's screen shows it.")),
        *_nearby(place),
        *_used_before(place),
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
            label = _("Join {name}", name=server.name)
            where = str(server.address)
            choices.append(Choice(label, JoinServer(server.address), where, theirs=True))
    return choices


def _used_before(place: Home) -> list[Choice]:
    nearby = {each for server in place.nearby for each in (server.name, server.address)}
    others = [each for each in place.used if nearby.isdisjoint((each.name, each.address))]
    return [
        Choice(
            _("Join {name}", name=it.name), JoinServer(it.address), _("used before"), theirs=True
        )
        for it in others[:_USED_SHOWN]
    ]


def by_address(state: State, typed: str = "") -> Page:
    how = _("Paste an invitation, or type the host's address and the code: 192.168.1.20 KRMW")
    question = Question("address", LONGEST_INVITATION, start=typed)
    return Page("address", _("Join by address"), [Text(how)], question=question)
