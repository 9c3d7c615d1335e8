"""What the menu offers in a tournament, and the pages that those choices open."""

from sixes_client.core.intents import Open, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.results.tournament_results import standings_lines
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import Session, State, Tournament
from sixes_client.core.tournaments import tournament_page
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import CHAT_CHARACTERS, clean


def controls(tournament: Tournament) -> list[Choice]:
    """Return what the organiser can do now."""
    snapshot = tournament.snapshot
    if not snapshot.organising or snapshot.phase == "over":
        return []
    choices = [Choice(_("Speak to everyone"), do(_announce))]
    if snapshot.game < snapshot.games:
        label = _("Release the next game") if snapshot.held else _("Hold the next game")
        about = _("While it is held, it starts only when you say.")
        hold = do(State.send, requests.Hold(not snapshot.held))
        choices.append(Choice(label, hold, about=about))
    if snapshot.phase == "playing":
        choices.append(Choice(_("Have a bot stand in for someone"), Open("stand in")))
    else:
        choices.append(Choice(_("Options"), new_table.form_for("tournament options")))
    return [
        *choices,
        Choice(_("Remove someone from the tournament"), Open("remove entrant")),
        Choice(_("End the tournament now"), Open("end tournament")),
    ]


def _announce(state: State) -> Page:
    who = Text(_("Everyone in the tournament sees it, at every table."))
    question = Question("announcement", CHAT_CHARACTERS)
    return Page("announce", _("Speak to everyone"), [who], question=question)


def whom_to_stand_in_for(state: State, session: Session, tournament: Tournament) -> Page:
    """Build the list of those who are playing.

    Whoever has kept their table waiting longest is first.
    """
    waited = {each.waiting_for: each.waited for each in tournament.in_play}
    away = {name for each in tournament.in_play for name in each.away}
    playing = [
        each
        for each in tournament.snapshot.standings
        if each.table and each.name not in away and not each.you
    ]
    playing.sort(key=lambda each: -waited.get(each.name, 0))
    people = [
        Choice(
            clean(each.name),
            do(_send, requests.StandIn(each.name)),
            _("table {code}", code=clean(each.table or "")),
            theirs=True,
        )
        for each in playing
    ]
    how = _("They can take their seat back. A game that a bot mostly plays scores nothing.")
    lines = [Text(how if people else _("Nobody else is playing."))]
    return Page("stand in", _("Have a bot stand in for someone"), [*lines], people)


def entrants(state: State, session: Session, tournament: Tournament) -> Page:
    title = _("Tournament {code}", code=tournament.code)
    return Page("entrants", title, [*standings_lines(tournament.snapshot.standings)])


def watch(state: State, session: Session, tournament: Tournament) -> Page:
    tables = [
        Choice(
            _("Table {code}", code=code),
            SitDown(requests.Watch(code)),
            phrases.with_commas(
                clean(each.name) for each in tournament.snapshot.standings if each.table == code
            ),
            theirs=True,
        )
        for code in tournament_page.other_tables(session, tournament.snapshot)
    ]
    lines = [] if tables else [Text(_("Every table has finished."))]
    return Page("watch", _("Watch a table"), [*lines], tables)


def whom_to_remove(state: State, session: Session, tournament: Tournament) -> Page:
    names = [
        clean(each.name)
        for each in tournament.snapshot.standings
        if not (each.withdrawn or each.you)
    ]
    people = [Choice(name, do(_remove, name), theirs=True) for name in names]
    lines = [] if people else [Text(_("Nobody else is here."))]
    return Page("remove entrant", _("Remove someone from the tournament"), [*lines], people)


def _remove(state: State, name: str) -> Page:
    sure = Choice(_("Remove {name}", name=name), do(_confirmed, requests.RemoveEntrant(name)))
    cost = _("{name} will not be able to enter again.", name=name)
    return are_you_sure("remove", cost, sure)


def end(state: State, session: Session, tournament: Tournament) -> Page:
    sure = Choice(_("End the tournament now"), do(_confirmed, requests.EndTournament()))
    cost = _("It ends for everyone, with the standings as they are.")
    if tournament.snapshot.phase == "playing":
        cost = _(
            "It ends for everyone. Game {n} will count for nobody, even at a table that has"
            " finished it.",
            n=tournament.snapshot.game,
        )
    return are_you_sure("end tournament", cost, sure)


def _confirmed(state: State, request: requests.Request) -> None:
    state.pages.close()  # That is the question which they have answered.
    state.send(request)


def _send(state: State, request: requests.Request) -> None:
    state.pages.close_all()
    state.send(request)
