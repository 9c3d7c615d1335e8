"""The first page of an installed client."""

from sixes_client.core.address import LONGEST_INVITATION
from sixes_client.core.coach import learn_page
from sixes_client.core.daily import daily_page
from sixes_client.core.intents import JoinServer, NewTable, Open, Quit, ResumeOwn, SoloRecords
from sixes_client.core.pages import new_table
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import Home, State
from sixes_client.text import phrases
from sixes_client.text.language import _

_USED_SHOWN = 3


def home(place: Home) -> Page:
    # What the player most likely wants comes first: their own game, then a friend's.
    choices = [
        *_unfinished(place),
        *_nearby(place),
        new_table.play_bots(),
        learn_page.way_in(),
        daily_page.way_in(),
        Choice(_("Play with friends"), Open("friends")),
        Choice(_("Bots, with house rules"), NewTable("solo")),
        Choice(_("Your games"), SoloRecords()),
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


def with_friends(place: Home) -> Page:
    choices = [
        Choice(
            _("Host a game for friends"),
            NewTable("host"),
            about=_("They join from a terminal or a phone."),
        ),
        Choice(_("Join by address"), Open("address"), about=_("The host's screen shows it.")),
        *_nearby(place),
        *_used_before(place),
    ]
    after = [] if place.nearby else [Text(_("No games found nearby."), "faint")]
    return Page("friends", _("Play with friends"), choices=choices, after=after)


def _unfinished(place: Home) -> list[Choice]:
    labels = {"host": _("Resume the game with friends"), "solo": _("Resume your game")}
    return [
        Choice(label, ResumeOwn(hosting=kind == "host"))
        for kind, label in labels.items()
        if kind in place.unfinished
    ]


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
    nearby = {server.address for server in place.nearby}
    return [
        Choice(_("Join {name}", name=address), JoinServer(address), _("used before"), theirs=True)
        for address in [each for each in place.used if each not in nearby][:_USED_SHOWN]
    ]


def by_address(state: State, typed: str = "") -> Page:
    how = _("Paste an invitation, or type the host's address and the code: 192.168.1.20 KRMW")
    question = Question("address", LONGEST_INVITATION, start=typed)
    return Page("address", _("Join by address"), [Text(how)], question=question)
