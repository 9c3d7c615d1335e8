"""A server's tables, and what else it offers."""

from sixes_client.core import home_page
from sixes_client.core.address import LONGEST_INVITATION, code_in
from sixes_client.core.chat import people_pages
from sixes_client.core.intents import Leave, Open, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.sessions import invitation, sessions
from sixes_client.core.state import Home, Session, State, Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.text import clean


def lobby(state: State, session: Session) -> Page:
    listing = session.lobby.tables
    listed = listing.tables if listing else []
    tables = [_table(each) for each in sorted(listed, key=lambda table: not table.free)]
    tournaments = [_tournament(each) for each in listing.tournaments] if listing else []
    if listing and listing.more:
        tables.append(Choice(_("More tables"), do(list_tables, listed[-1].code if listed else "")))
    elif session.lobby.after:
        tables.append(Choice(_("First tables"), do(list_tables, "")))
    choices = [
        *home_page.way_to_continue(state),
        *people_pages.invitations(session),
        *tournaments,
        *tables,
        *home_page.ways_to_play(),
        Choice(_("Your games and standings"), do(records_pages.records)),
        Choice(_("Settings"), Open("settings")),
    ]
    if not state.profile.browser:
        choices.append(Choice(_("Leave this server"), Leave("server")))
    lines = [Text(_("You are {name}.", name=session.me.name), "faint")]
    lines += people_pages.here_line(session)
    if not listed and not tournaments:
        lines.append(Text(_("No table is open yet."), "faint"))
    if session.me.held_at is not None:
        how = _(
            "A seat is held for {name}. If it is yours, enter your code to come back, or go to its"
            " table and ask the host for it.",
            name=state.own_name,
        )
        lines.append(Text(how, "strong"))
    if code := session.me.held_at:
        watch = SitDown(requests.Watch(code))
        choices.insert(0, Choice(_("Ask for your seat"), watch, code, theirs=True))
    lines += invitation.way_back(state)
    return Page("lobby", _("Lobby"), [*lines], choices, Leave("server"), kind="hub", chat=True)


def with_friends(state: State) -> Page:
    if isinstance(state.place, Home):
        return home_page.with_friends(state, state.place)
    about_tournaments = _("Several games, at as many tables as it takes.")
    choices = [
        Choice(_("New table"), new_table.form_for("lobby"), about=_("You get a code to pass on.")),
        Choice(_("Enter a code"), Open("code"), about=_("Go to a table that a friend has opened.")),
        Choice(_("New tournament"), new_table.form_for("tournament"), about=about_tournaments),
        Choice(_("Who is here"), Open("who")),
    ]
    return Page("friends", _("Play with friends"), choices=choices)


def _tournament(listed: events.TournamentListing) -> Choice:
    code = listed.code
    may_enter = listed.game < listed.games
    facts = [
        _("enter") if may_enter else _("watch"),
        _n("{n} player", "{n} players", listed.entrants),
        listed.organiser,
    ]
    intent = SitDown(requests.Join(code) if may_enter else requests.Watch(code))
    return Choice(_("Tournament {code}", code=code), intent, " · ".join(facts), theirs=True)


def _table(table: events.Listing) -> Choice:
    code = table.code
    if table.free:
        room = phrases.free_seats(table.free)
    else:
        room = _("take a bot's seat") if table.bots else _("watch")
    request = requests.Join(code) if table.free or table.bots else requests.Watch(code)
    value = f"{room} · {phrases.with_commas(table.names)}"
    return Choice(_("Table {code}", code=code), SitDown(request), value, theirs=True)


def by_code(state: State) -> Page:
    how = _("Type a table's code, or the code that brings your player here from elsewhere.")
    question = Question("code", LONGEST_INVITATION).doing(_go_to_code)
    return Page("code", _("Enter a code"), [Text(how)], question=question)


def _go_to_code(state: State, typed: str) -> None:
    if not clean(typed):
        raise UserError(_("Type the code first."))
    sessions.pursue(state, sessions.destination_for_code(code_in(typed)))


def list_tables(state: State, after: str) -> Steps[None]:
    lobby = state.here.lobby
    lobby.after = after
    if lobby.unfinished is None and state.table is None:
        state.send(requests.Unfinished())
    lobby.tables = yield from ask(requests.List(after), events.Tables)
