"""Who is ahead at this table: tonight, or in the tournament that it is part of."""

from msgspec.structs import replace

from sixes_client.core import words
from sixes_client.core.intents import LookUp
from sixes_client.core.results import records_pages, standings_page
from sixes_client.core.results.standings_grid import standings_grid
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import State, Table, Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import View

_AT_A_TABLE = 8  # The standings have this many rows beside a table.


def at_table(visit: Visit, view: View) -> Grid | None:
    if visit.tournament and visit.tournament.code == view.tournament:
        return standings_grid(visit.tournament.told.standings, most=_AT_A_TABLE)
    return tonight(view.tonight)


def tonight(scores: list[events.Score]) -> Grid | None:
    if not scores:
        return None
    rows = [
        [words.name_in_a_list(each), str(each.games), str(each.wins), phrases.signed(each.chips)]
        for each in scores
    ]
    you = next((n for n, each in enumerate(scores) if each.you), None)
    return Grid([_("Name"), _("Games"), _("Wins"), _("Chips")], rows, _("Tonight"), you)


def page(state: State) -> Page:
    visit = state.visit
    score = at_table(visit, visit.table.view) if visit and visit.table else None
    lines: list[Grid | Text] = [score] if score else []
    if visit and visit.tournament and (earlier := tonight(visit.tournament.told.tonight)):
        lines += [Text(), earlier] if lines else [earlier]
    choices = _reviews(state.table) if state.table else []
    choices += standings_page.choices()
    return Page("score", _("Scores and review"), [*lines], choices)


def _reviews(table: Table) -> list[Choice]:
    view = table.view
    if view.phase == "playing" and view.history and view.game_number is not None:
        review = LookUp(requests.Review(view.game_number, view.game.round - view.game.in_play))
        return [Choice(_("Review the last round"), review)]
    if table.last_game is None:
        return []
    return [
        replace(records_pages.review(table.last_game), label=_("Review the last game")),
        replace(records_pages.save(table.last_game), label=_("Save the last game")),
    ]
