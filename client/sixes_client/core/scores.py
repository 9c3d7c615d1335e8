"""Who is ahead, as grids: tonight at one table, and in a tournament."""

from sixes_client.core.scenes import Grid
from sixes_client.core.state import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean
from sixes_protocol.view import View

_AT_A_TABLE = 8  # rows


def at_table(visit: Visit, view: View) -> Grid | None:
    if visit.tournament and visit.tournament.code == view.tournament:
        return tournament(visit, visit.tournament.told, most=_AT_A_TABLE)
    return tonight(visit, view)


def tonight(visit: Visit, view: View) -> Grid | None:
    if not view.tonight:
        return None
    rows = [
        [each.name, str(each.games), str(each.wins), phrases.signed(each.chips)]
        for each in view.tonight
    ]
    you = next((n for n, each in enumerate(view.tonight) if each.name == visit.name), None)
    return Grid([_("Name"), _("Games"), _("Wins"), _("Chips")], rows, _("Tonight"), you)


def tournament(visit: Visit, told: events.Tournament, most: int | None = None) -> Grid:
    """The best so many, and the player wherever they stand."""
    shown = [
        each
        for number, each in enumerate(told.standings)
        if most is None or number < most or clean(each.name) == visit.name
    ]
    digits = max((len(str(each.place)) for each in shown), default=1)
    rows = [
        [
            _entrant(each, digits),
            phrases.decimal(each.points),
            phrases.signed(each.chips),
            str(each.games),
        ]
        for each in shown
    ]
    you = next((n for n, each in enumerate(shown) if clean(each.name) == visit.name), None)
    return Grid([_("Name"), _("Points"), _("Chips"), _("Games")], rows, _("Standings"), you)


def _entrant(entrant: events.Entrant, digits: int) -> str:
    notes = [_("withdrew")] if entrant.withdrawn else [_("offline")] * entrant.offline
    return " · ".join([f"{entrant.place:<{digits}}  {clean(entrant.name)}", *notes])
