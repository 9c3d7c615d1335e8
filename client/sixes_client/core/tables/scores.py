"""Who is ahead at this table: tonight, or in the tournament that it is part of."""

from msgspec.structs import replace

from sixes_client.core import words
from sixes_client.core.coach import reviews
from sixes_client.core.intents import do
from sixes_client.core.results import records_pages, standings_page
from sixes_client.core.results.tournament_results import standings_grid
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import Session, State, Table
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.view import View

_AT_A_TABLE = 8  # The standings have this many rows beside a table.


def at_table(session: Session, view: View) -> Grid | None:
    if session.tournament and session.tournament.code == view.tournament:
        return standings_grid(session.tournament.snapshot.standings, most=_AT_A_TABLE)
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
    session = state.here
    score = at_table(session, session.table.view) if session.table else None
    lines: list[Grid | Text] = [score] if score else []
    if session.tournament and (earlier := tonight(session.tournament.snapshot.tonight)):
        lines += [Text(), earlier] if lines else [earlier]
    choices = _reviews(state.table) if state.table else []
    choices += standings_page.choices()
    return Page("score", _("Scores and review"), [*lines], choices)


def _reviews(table: Table) -> list[Choice]:
    view = table.view
    if view.phase == "playing" and view.history and view.game_number is not None:
        review = do(reviews.show, view.game_number, view.game.round - view.game.in_play)
        return [Choice(_("Review the last round"), review)]
    if table.last_game is None:
        return []
    return [
        replace(records_pages.review(table.last_game), label=_("Review the last game")),
        replace(records_pages.save(table.last_game), label=_("Save the last game")),
    ]
