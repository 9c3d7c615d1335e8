"""What the menu offers in a tournament, and the pages that those choices open."""

from sixes_client.core.intents import Open, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.pages.parts import are_you_sure, listing, send
from sixes_client.core.results.tournament_results import standings_lines
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import State, Tournament
from sixes_client.core.tournaments import tournament_page
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_client.user_error import UserError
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
        Choice(_("End the tournament now"), do(end)),
    ]


def _announce(state: State) -> Page:
    who = Text(_("Everyone in the tournament sees it, at every table."))
    question = Question("announcement", CHAT_CHARACTERS).doing(_say_to_all)
    return Page("announce", _("Speak to everyone"), [who], question=question)


def _say_to_all(state: State, typed: str) -> None:
    if not (text := clean(typed)):
        raise UserError(_("Type what you want to say first."))
    if not state.here.progress.online:
        raise UserError(complaints.not_connected())
    state.send_and_close(requests.Announce(text))


def whom_to_stand_in_for(state: State, tournament: Tournament) -> Page:
    """List those who are playing. Whoever has kept their table waiting longest is first."""
    waited = {each.waiting_for: each.waited for each in tournament.in_play}
    away = {name for each in tournament.in_play for name in each.away}
    people = []
    for each in sorted(tournament.snapshot.standings, key=lambda it: -waited.get(it.name, 0)):
        if each.table and each.name not in away and not each.you:
            where = _("table {code}", code=each.table)
            people.append(Choice(each.name, send(requests.StandIn(each.name)), where, theirs=True))
    how = _("They can take their seat back. A game that a bot mostly plays scores nothing.")
    lines = [Text(how if people else _("Nobody else is playing."))]
    return Page("stand in", _("Have a bot stand in for someone"), [*lines], people)


def entrants(state: State, tournament: Tournament) -> Page:
    title = _("Tournament {code}", code=tournament.code)
    return Page("entrants", title, [*standings_lines(tournament.snapshot.standings)])


def watch(state: State, tournament: Tournament) -> Page:
    tables = []
    for code in tournament_page.other_tables(state.here, tournament.snapshot):
        names = tournament_page.names_at(tournament.snapshot, code)
        label = _("Table {code}", code=code)
        tables.append(Choice(label, SitDown(requests.Watch(code)), names, theirs=True))
    return listing("watch", _("Watch a table"), tables, _("Every table has finished."))


def whom_to_remove(state: State, tournament: Tournament) -> Page:
    others = (each for each in tournament.snapshot.standings if not (each.withdrawn or each.you))
    people = [Choice(each.name, do(_remove, each.name), theirs=True) for each in others]
    title = _("Remove someone from the tournament")
    return listing("remove entrant", title, people, _("Nobody else is here."))


def _remove(state: State, name: str) -> Page:
    sure = Choice(_("Remove {name}", name=name), send(requests.RemoveEntrant(name)))
    cost = _("{name} will not be able to enter again.", name=name)
    return are_you_sure("remove", cost, sure)


def end(state: State) -> Page:
    sure = Choice(_("End the tournament now"), send(requests.EndTournament()))
    cost = _("It ends for everyone, with the standings as they are.")
    if (tournament := state.here.tournament) and tournament.snapshot.phase == "playing":
        cost = _(
            "It ends for everyone. Game {n} will count for nobody, even at a table that has"
            " finished it.",
            n=tournament.snapshot.game,
        )
    return are_you_sure("end tournament", cost, sure)
