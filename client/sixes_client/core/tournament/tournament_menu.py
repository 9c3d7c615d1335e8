"""What the menu offers in a tournament, and the pages that those choices open."""

from sixes_client.core.intents import (
    Open,
    RemoveEntrant,
    SitDown,
    TournamentRequest,
)
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, Tournament, Visit
from sixes_client.core.tournament import tournament_page
from sixes_client.core.tournament.standings_grid import standings_grid
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import clean


def controls(tournament: Tournament) -> list[Choice]:
    if not tournament.told.organising or tournament.told.phase == "over":
        return []
    return [
        Choice(_("Remove someone from the tournament"), Open("remove entrant")),
        Choice(_("End the tournament now"), Open("end tournament")),
    ]


def entrants(state: State, visit: Visit, tournament: Tournament) -> Page:
    title = _("Tournament {code}", code=tournament.code)
    return Page("entrants", title, [standings_grid(visit, tournament.told)])


def watch(state: State, visit: Visit, tournament: Tournament) -> Page:
    tables = [
        Choice(
            _("Table {code}", code=code),
            SitDown(requests.Watch(code)),
            phrases.with_commas(
                clean(each.name) for each in tournament.told.standings if each.table == code
            ),
            theirs=True,
        )
        for code in tournament_page.other_tables(visit, tournament.told)
    ]
    lines = [] if tables else [Text(_("Every table has finished."))]
    return Page("watch", _("Watch a table"), [*lines], tables)


def whom_to_remove(state: State, visit: Visit, tournament: Tournament) -> Page:
    names = [
        clean(each.name)
        for each in tournament.told.standings
        if not (each.withdrawn or visit.me.owns(each))
    ]
    people = [Choice(name, RemoveEntrant(name), theirs=True) for name in names]
    lines = [] if people else [Text(_("Nobody else is here."))]
    return Page("remove entrant", _("Remove someone from the tournament"), [*lines], people)


def remove(name: str) -> Page:
    sure = Choice(_("Remove {name}", name=name), TournamentRequest(requests.RemoveEntrant(name)))
    cost = _("{name} will not be able to enter again.", name=name)
    return are_you_sure("remove", cost, sure)


def end(state: State, visit: Visit, tournament: Tournament) -> Page:
    sure = Choice(_("End the tournament now"), TournamentRequest(requests.EndTournament()))
    cost = _("It ends for everyone. A game that is still being played will not count.")
    return are_you_sure("end tournament", cost, sure)
