"""A server's tables, and what else it offers."""

from functools import partial

from sixes_client.client import Client, Visit
from sixes_client.language import _, _n
from sixes_client.pages import leaving, records
from sixes_client.pages.help import how_to_play
from sixes_client.pages.new_table import SOLO, new_table
from sixes_client.pages.page import Choice, Page, Question, Text
from sixes_client.pages.settings import settings
from sixes_client.play.session import Session, Wish
from sixes_protocol import events, requests
from sixes_protocol.text import clean


def lobby(client: Client, visit: Visit) -> Page:
    session = visit.session
    listed = session.tables.tables if session.tables else []
    tables = [_table(session, each) for each in sorted(listed, key=lambda t: not t.free)]
    if session.tables and session.tables.more:
        tables.append(
            Choice(
                _("More tables"), partial(session.list_tables, listed[-1].code if listed else "")
            )
        )
    elif session.listed_after:
        tables.append(Choice(_("First tables"), partial(session.list_tables, "")))
    leave = partial(leaving.leave_server, client)
    choices = [
        *tables,
        Choice(_("Play against bots"), lambda: session.pursue(Wish(SOLO, start=True))),
        Choice(_("Learn by playing a round"), lambda: session.pursue(Wish(requests.Lesson()))),
        Choice(
            _("New table"),
            lambda: new_table(client, requests.Create(), lambda table: session.pursue(Wish(table))),
        ),
        Choice(_("Enter a code"), partial(client.open, _by_code)),
        Choice(_("Your games and standings"), partial(client.open, records.records)),
        Choice(_("Settings"), partial(client.open, settings)),
        Choice(_("How to play"), partial(client.open, how_to_play)),
        Choice(_("Leave this server"), leave),
    ]
    lines = [Text(_("You are {name}.", name=session.name), "faint")]
    if session.tables and not listed:
        lines.append(Text(_("No table is open yet."), "faint"))
    return Page("lobby", _("Lobby"), leave, [*lines, *return_code(session)], choices)


def return_code(session: Session) -> list[Text]:
    if not session.return_code:
        return []
    return [
        Text(
            _("If you are cut off, come back with the code {code}.", code=session.return_code),
            "strong",
        )
    ]


def _table(session: Session, table: events.Listing) -> Choice:
    code = clean(table.code)
    if table.free:
        state = _n("{n} free seat", "{n} free seats", table.free)
    else:
        state = _("take a bot's seat") if table.bots else _("watch")
    request = requests.Join(code) if table.free or table.bots else requests.Watch(code)
    label = _("Table {code}", code=code)
    value = f"{state} · {', '.join(map(clean, table.names))}"
    return Choice(label, partial(session.pursue, Wish(request)), value, theirs=True)


def _by_code(client: Client) -> Page:
    def enter(code: str) -> None:
        client.back()
        if client.session:
            client.session.pursue(Wish.for_code(code))

    how = _("Type a table's code, or the code that brings your player here from elsewhere.")
    return Page("code", _("Enter a code"), client.back, [Text(how)], question=Question(enter, 20))
