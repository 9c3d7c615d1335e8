"""Which part of the core each message from the server goes to."""

from sixes_client.core import effects
from sixes_client.core.chat import notifications
from sixes_client.core.daily import daily_page
from sixes_client.core.pages import new_table
from sixes_client.core.players import changing_device, signing_in
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State
from sixes_client.core.state.jobs import Asked
from sixes_client.core.state.progress import Transfer
from sixes_client.core.tables import table_messages
from sixes_client.core.tournaments import tournament_messages
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests

# Someone who takes part in a tournament is refused these.
_BARRED_BY_A_TOURNAMENT = (
    requests.CreateTournament | requests.MakeTournament | requests.Claim
    | requests.Join | requests.Watch | requests.Enter
)  # fmt: skip


def receive(state: State, session: Session, event: events.AnyEvent, re: int | None) -> None:
    """Pass on one message. Raises InvalidGameData if the server says what cannot be.

    An answer that has no case here matters only to the job that asked for it.
    """
    asked = None if re is None else session.pending.take(re, state.now)
    if asked and asked.job:
        state.run(asked.job, asked.purpose, event)
        return
    request = asked.request if asked else None
    purpose = asked.purpose if asked else None
    if purpose == "form" and new_table.open_form(state) and not isinstance(event, events.Error):
        state.pages.clear()
    tournament = session.tournament
    match event:
        # With no table, it is of one that is being left.
        case _ if isinstance(event, events.InPlay) and session.table:
            table_messages.fold(state, session, session.table, event)
        case events.Welcome():
            signing_in.welcomed(state, session, event)
        case events.You():
            signing_in.player_changed(state, session, event, request)
        case events.CodeOwner() if isinstance(request, requests.CheckCode):
            changing_device.code_checked(state, session, event, request.code)
        case events.Choose():
            signing_in.asked_who(state, session, event)
        case events.Unfinished(games):
            session.lobby.unfinished = games
        case events.Error() if asked:
            _refused(state, session, event, asked)
        case events.Error() if re is None:  # Or the player has moved on from what was refused.
            state.tell(complaints.complaint(event))
        case events.Notice():
            notifications.noticed(state, session, event)
        case events.Notification():
            notifications.received(state, session, event)
        case events.Left():
            notifications.left(state, session, event)
        case events.Said(announced=True) | events.LobbyChat(announced=True):
            said = event.number, None, event.name, event.player, event.text
            notifications.received(state, session, events.Notification("announcement", *said))
        case events.Said():
            state.log.add_line(event, session.me, background=event.earlier)
        case events.LobbyChat() if session.lobby.caught_up:  # Or it is among the lines to come.
            state.log.add_line(event, session.me, background=event.earlier)
        case events.InviteSent(name):
            state.tell(_("{name} is invited.", name=name))
        case events.Tournament():
            tournament_messages.received(state, session, event)
        case events.TableProgress(code, tables) if tournament and tournament.code == code:
            tournament.in_play = {table.code: table for table in tables}
        case events.Contributed():
            session.auditor.acknowledged(event)
            sessions.remember_seat(state, session)
        case events.DailyResults() if purpose == "destination":
            daily_page.already_played(state, event)
        case events.Forgotten():
            if not session.me.others:  # The token is their only way back.
                state.do(effects.ForgetToken())
            sessions.go_home(state, _("The server has deleted your record."))
        case events.Table() if not session.progress.vacating:  # Or it is the one being left.
            daily_page.follow_table(session, event)
            table_messages.snapshot(state, session, event)


def _refused(state: State, session: Session, error: events.Error, asked: Asked) -> None:
    match asked:
        case Asked(requests.Read() | requests.TakeIn()):
            return  # The player did not ask for it, and loses nothing.
        case Asked(requests.Contribute()) if error.code == "stale_commitment":
            return  # The deal came first, and will show as unverified.
        case Asked(requests.Claim()) if isinstance(session.progress.destination, Transfer):
            session.progress.clear_destination()
        case Asked(requests.Ready() | requests.Start()) if session.in_mid_game:
            return  # It was a second tap, and the first has started the game.
        case Asked(purpose="destination"):
            if sessions.refused(state, session, error):
                return
    state.tell(_complaint(session, error, asked.request))


def _complaint(session: Session, error: events.Error, request: requests.Request) -> str:
    """Word a refusal. Some codes have a second meaning for certain requests."""
    by_code = isinstance(request, requests.CheckCode | requests.Claim)
    is_merge = isinstance(request, requests.Claim) and request.merge and error.code == "not_now"
    if by_code and error.code != "already_seated" and not is_merge:
        return complaints.player_refused(error, by_code=True)
    tournament = session.tournament
    is_barred = error.code == "already_seated" and isinstance(request, _BARRED_BY_A_TOURNAMENT)
    if is_barred and tournament and tournament.takes_part and not session.in_mid_game:
        return _("You are in tournament {code}. Leave it first.", code=tournament.code)
    about_a_seat = isinstance(request, requests.Kick | requests.GiveSeat)
    if error.code == "not_host" and about_a_seat and session.table and session.table.view.hosting:
        return _("That seat is being held, and is not yours to give or clear.")
    return complaints.complaint(error)
