"""Which part of the core each message from the server goes to."""

from typing import assert_never

from sixes_client.core import effects
from sixes_client.core.learning import daily_page
from sixes_client.core.lobby import presence
from sixes_client.core.records import download, look_ups
from sixes_client.core.state import State, Visit
from sixes_client.core.table import table_messages, turns
from sixes_client.core.tournament import tournament_messages
from sixes_client.core.visit import chat, identity, muting, news, visits, welcome, wishes
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean


def receive(state: State, visit: Visit, event: events.AnyEvent) -> None:
    """Pass on one message. Raises InvalidGameData if the server says what cannot be."""
    if isinstance(event, events.InPlay):
        if visit.table:  # Otherwise it is of a table that is being left.
            table_messages.fold(state, visit, visit.table, event)
        return
    match event:
        case events.Welcome():
            welcome.welcomed(state, visit, event)
        case events.You():
            identity.told_who(state, visit, event)
        case events.CodeOwner():
            identity.told_whose_code(state, visit, event)
        case events.Choose():
            identity.asked_who(state, visit, event)
        case events.Muted():
            muting.stored(visit, event)
        case events.Ping():
            pass  # The runtime answers it.
        case events.Pong():
            visit.awaiting_pong = False
        case events.Tables():
            visit.lobby.tables = event
        case events.Error():
            _refused(state, visit, event)
        case events.Notice():
            news.noticed(state, visit, event)
        case events.News():
            news.told(state, visit, event)
        case events.Invited(name, code):
            news.told(state, visit, events.News("invited", table=code, name=name))
        case events.Left():
            news.left(state, visit, event)
        case events.Said(announced=True) | events.LobbyChat(announced=True):
            news.announced(state, visit, event)
        case events.Said():
            chat.heard(state, visit, event)
        case events.Accepted():
            chat.accepted(state, visit, event)
        case events.LobbyChat():
            presence.heard(state, visit, event)
        case events.Who():
            presence.answered(state, visit, event)
        case events.InviteSent(name):
            state.tell(_("{name} is invited.", name=clean(name)))
        case events.Tournament():
            tournament_messages.told(state, visit, event)
        case events.Floor():
            tournament_messages.floor_told(visit, event)
        case events.Contributed():
            visit.auditor.acknowledged(event)
            visits.remember_seat(state, visit)
        case events.Hint():
            turns.hinted(state, event)
        case events.Fetched():
            download.page_arrived(state, visit, event)
        case (
            events.Games()
            | events.Standings()
            | events.Review()
            | events.Position()
            | events.Results()
            | events.MoveCode()
        ):
            look_ups.answered(state, visit, event)
        case events.DailyResults():
            daily_page.told(state, visit, event)
        case events.Forgotten():
            if not visit.me.others:  # The token is their only way back.
                state.do(effects.ForgetToken())
            visits.go_home(state, _("The server has deleted your record."))
        case events.Table():
            table_messages.snapshot(state, visit, event)
        case _:
            assert_never(event)


def _refused(state: State, visit: Visit, error: events.Error) -> None:
    visit.awaiting_pong = False
    if error.code == "stale_commitment":  # The deal came first, and will show as unverified.
        return
    if error.request == "read":  # The player did not ask for it, and loses nothing.
        return
    if error.request == "mute":
        muting.refused(state, visit)
    if form := state.pages.form:
        form.sent = False
    for deal_with in (download.refused, chat.refused, wishes.refused):
        if deal_with(state, visit, error):
            return
    state.tell(_complaint(visit, error))


def _complaint(visit: Visit, error: events.Error) -> str:
    """Word a refusal. Some codes have a second meaning, which only the situation tells."""
    if error.code == "already_seated" and visit.tournament and not visit.in_mid_game:
        return _("You are in tournament {code}. Leave it first.", code=visit.tournament.code)
    if error.code == "no_such_player":
        return _("That person is no longer there.")
    if error.code == "not_host" and visit.table and visit.table.view.hosting:
        return _("That seat is being held, and is not yours to give or clear.")
    return complaints.complaint(error)
