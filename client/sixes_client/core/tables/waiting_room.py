"""The waiting room: who is here, how friends get in, and the house rules."""

from sixes_client.core import option_words, words
from sixes_client.core.intents import Open, TableRequest
from sixes_client.core.scenes import MENU, Chair, Chairs, Choice, Page, Text
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.tables import between_games, turns
from sixes_client.core.tables.menu import rules_line
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.view import View


def page(state: State, session: Session, view: View) -> Page:
    chairs = Chairs([_chair(view, seat) for seat in range(view.rules.players)])
    ways = invitation.ways_in(state, view.code)
    inviting = invitation.choices(session, view.code)
    if between_games.crowd_choices(session, view):  # The host needs the room for those choices.
        ways = []
        inviting = []
    ways += invitation.way_back(state)
    lines: list[Text | Chairs] = [*ways, Text(), chairs, *rules_line(view)]
    who_starts = _("Waiting for {name} to start.", name=view.name(view.host))
    if status := between_games.status(session, view, who_starts):
        lines.insert(0, Text(status, "strong"))
    title = (
        _("Private table {code}", code=view.code)
        if view.options.private
        else _("Table {code}", code=view.code)
    )
    return Page(
        "waiting room",
        title,
        [*lines],
        [*_choices(session, view), *_last_game(session), *inviting],
        MENU,
        kind="room",
        code=view.code,
        link=invitation.link(session, view.code),
        chat=True,
    )


def _choices(session: Session, view: View) -> list[Choice]:
    free = None in view.sitters
    choices = between_games.seat_choices(session, view)
    if turns.may_go_on(view):
        start = _("Start: bots fill the free seats") if free else _("Start the game")
        choices.append(Choice(start, TableRequest(requests.Start())))
    choices += between_games.crowd_choices(session, view) + between_games.ready(session, view)
    if not view.hosting:
        return choices
    if free:
        choices.append(Choice(_("Add a bot"), TableRequest(requests.AddBot())))
    if bots := [seat for seat, sitter in enumerate(view.sitters) if sitter and sitter.bot]:
        choices.append(Choice(_("Remove a bot"), TableRequest(requests.RemoveBot(bots[-1]))))
    return choices + between_games.options(view)


def _last_game(session: Session) -> list[Choice]:
    """Offer the last game, whose end a change of the rules has replaced with the waiting room."""
    if session.table is None or session.table.last_game is None:
        return []
    return [Choice(_("Scores and review"), Open("score"))]


def _chair(view: View, seat: int) -> Chair:
    sitter = view.sitters[seat]
    if sitter is None:
        return Chair(_("(free)"), [], free=True)
    notes = []
    if seat == view.seat:
        notes.append(_("you"))
    if seat == view.host:
        notes.append(_("host"))
    notes += words.tags(view, seat)
    if sitter.bot:
        notes.append(option_words.level(sitter.level))
    return Chair(sitter.name, notes, you=seat == view.seat)
