"""Someone is back without their token, and their name's seat is held. The host can give it."""

from sixes_client.core import words
from sixes_client.core.intents import SitDown, TableRequest
from sixes_client.core.scenes import Choice, Text
from sixes_client.core.state import Visit
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.view import View


def in_lobby(visit: Visit, name: str) -> tuple[list[Text], list[Choice]]:
    if visit.held_at is None:
        return [], []
    how = _(
        "A seat is held for {name}. If it is yours, enter your code to come back, or go to its"
        " table and ask the host for it.",
        name=name,
    )
    ask = Choice(_("Ask for your seat"), SitDown(requests.Watch(visit.held_at)), visit.held_at)
    return [Text(how, "strong")], [ask] if visit.held_at else []


def advice(visit: Visit, view: View) -> str:
    """For the newcomer and for the host, unless it would stand in the way of their own game."""
    playing = view.seat is not None and view.phase == "playing" and not view.status.paused
    for newcomer, seat in () if playing else words.claims(view).items():
        if view.hosting and newcomer != visit.name:
            return words.claim(view, newcomer, seat)
        if newcomer == visit.name and not view.hosting:
            return _(
                "{name}'s seat is held. If it is yours, the host can give it to you.",
                name=view.name(seat),
            )
    return ""


def gifts(visit: Visit, view: View) -> list[Choice]:
    return [
        Choice(
            _("Give {newcomer} the seat of {name}", newcomer=newcomer, name=view.name(seat)),
            TableRequest(requests.GiveSeat(newcomer)),
            theirs=True,
        )
        for newcomer, seat in words.claims(view).items()
        if view.hosting and newcomer != visit.name
    ]
