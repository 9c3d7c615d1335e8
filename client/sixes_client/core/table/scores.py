"""Who is ahead at this table: tonight, or in the tournament that it is part of."""

from sixes_client.core import words
from sixes_client.core.records import standings_page
from sixes_client.core.scenes import Grid, Page
from sixes_client.core.state import State, Visit
from sixes_client.core.tournament.standings_grid import standings_grid
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.view import View

_AT_A_TABLE = 8  # rows


def at_table(visit: Visit, view: View) -> Grid | None:
    if visit.tournament and visit.tournament.code == view.tournament:
        return standings_grid(visit, visit.tournament.told, most=_AT_A_TABLE)
    return tonight(visit, view)


def tonight(visit: Visit, view: View) -> Grid | None:
    if not view.tonight:
        return None
    rows = [
        [words.name_in_a_list(each), str(each.games), str(each.wins), phrases.signed(each.chips)]
        for each in view.tonight
    ]
    you = next((n for n, each in enumerate(view.tonight) if visit.me.owns(each)), None)
    return Grid([_("Name"), _("Games"), _("Wins"), _("Chips")], rows, _("Tonight"), you)


def page(state: State) -> Page:
    visit = state.visit
    score = at_table(visit, visit.table.view) if visit and visit.table else None
    lines = [score] if score else []
    return Page("score", _("Score and standings"), [*lines], standings_page.choices(visit))
