"""The page that gathers the ways to learn the game. Home and the lobby both lead to it."""

from sixes_client.core.coach import practice
from sixes_client.core.intents import Open, Practise, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.scenes import HELP, Choice, Page
from sixes_client.core.state import State
from sixes_client.text.language import _
from sixes_protocol import requests


def way_in() -> Choice:
    return Choice(_("Learn and practise"), Open("learn"))


def practise() -> Choice:
    about = _("Find the best card. Your own past mistakes come first.")
    return Choice(_("Practise"), Practise(), about=about)


def earlier_challenges() -> Choice:
    return Choice(_("Earlier challenges"), Open("earlier days"))


def page(state: State) -> Page:
    choices = [
        Choice(
            _("Learn by playing a round"),
            SitDown(requests.Lesson()),
            about=_("Two minutes, with each rule explained as it comes up."),
        ),
        practise(),
        Choice(
            _("What you miss most"),
            do(practice.ideas_page),
            about=_("Practise one idea at a time."),
        ),
        earlier_challenges(),
        *([] if state.session else [new_table.with_house_rules()]),
        Choice(_("How to play"), HELP, about=_("The rules on one page.")),
    ]
    return Page("learn", _("Learn and practise"), choices=choices)
