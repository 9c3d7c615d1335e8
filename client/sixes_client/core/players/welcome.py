"""The server has let the player in, for the first time or after a break.

Its `welcome` says where the player is. Their chat and notifications follow, and then their table.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.chat import chat, notifications
from sixes_client.core.players import identity
from sixes_client.core.results import transfers
from sixes_client.core.sessions import destinations, invitation, sessions
from sixes_client.core.state import Session, State, Tournament
from sixes_client.core.state.jobs import Asked, Pending
from sixes_client.core.state.progress import GoBack, GoTo
from sixes_client.text import complaints
from sixes_client.text.language import _, _later
from sixes_protocol import events, requests
from sixes_protocol.view import View


def welcomed(state: State, session: Session, welcome: events.Welcome) -> None:
    if "unfinished" not in welcome.features:  # A server that has this has all that is needed.
        sessions.fail(state, session, complaints.older_server())
        return
    if not identity.has_moved_unawares(session, welcome):
        _arrive(state, session, welcome)
        return
    name = session.me.code_owner
    session = sessions.start_afresh(state)
    _arrive(state, session, replace(welcome, claimed=True, name=name))
    if welcome.name != name:  # The `hello` had the last player's name.
        state.send(requests.Rename(name, at_table=bool(welcome.table)))


def _arrive(state: State, session: Session, welcome: events.Welcome) -> None:
    progress = session.progress
    is_back = progress.signed_in
    found_again = isinstance(progress.destination, GoBack) and not is_back
    unanswered = session.pending.asked.values()
    session.pending = Pending()  # What the last connection was asked will never be answered.
    session.outage = None
    state.tell(session.complaint, stays=True)
    session.complaint = ""
    places = {code for code in (welcome.table, welcome.tournament) if code}
    progress.welcomed(places, claimed=welcome.claimed)
    if not is_back or welcome.player != session.me.player or welcome.latest < state.log.latest:
        state.log.count_from(welcome.read)
    identity.welcomed(state, session, welcome, is_first=not is_back)
    chat.take_mutes(state, session, welcome.muted)
    if session.alone:
        state.send(requests.TakeIn(state.is_named))
    elif not (session.own_server or state.profile.script):
        state.do(effects.RememberServer(welcome.server, welcome.password))
    invitation.welcomed(state, session, welcome)
    _leave_what_is_not_held(state, session, welcome)
    _ask_again(state, session, unanswered)

    if not progress.vacating:
        destinations.ask_for(state, session, progress.destination)
    elif not welcome.tournament:  # A tournament is left first, once it has been shown.
        state.send(requests.Leave(set_aside=session.alone))
    if is_back:
        state.log.note(_later("Connected again"))
    elif found_again:
        state.tell(_("Your server was still running, with the options that it was started with."))


def _leave_what_is_not_held(state: State, session: Session, welcome: events.Welcome) -> None:
    table = session.table
    tournament = session.tournament
    if not welcome.table:
        session.auditor.gave_up_seat()
    lost_table = table is not None and table.view.code != welcome.table
    lost_tournament = tournament is not None and tournament.code != welcome.tournament
    if lost_tournament:
        session.lose_tournament()
    if lost_table:
        notifications.leave_table(state, session)
    if not session.progress.vacating:
        state.log.enter(welcome.table or "")
    if session.me.gets_notifications:
        # The lobby's lines come next, and are of no use to someone on their way to a table.
        session.lobby.caught_up = session.progress.destination is None
        return
    # A script or a screen keeps no place where it only watches, and gets no notifications.
    if tournament and lost_tournament and _only_followed(tournament):
        state.send(requests.Watch(tournament.code))
    if table and lost_table and not welcome.table:
        _after_losing_table(state, session, table.view)


def _only_followed(tournament: Tournament) -> bool:
    return not (tournament.snapshot.entered or tournament.snapshot.organising)


def _after_losing_table(state: State, session: Session, view: View) -> None:
    if view.seat is not None:
        notifications.received(state, session, events.Notification("gone", table=view.code))
        return
    seat = next((each.seat for each in view.status.spectators if session.me.is_(each)), None)
    request = requests.Watch(view.code) if seat is None else requests.Join(view.code, seat)
    if session.progress.destination is None:  # The server has not kept a spectator's place.
        session.progress.destination = GoTo(request)
        session.progress.arriving = True


def _ask_again(state: State, session: Session, unanswered: Iterable[Asked]) -> None:
    """Renew whatever the player had asked for, since the break may have swallowed it."""
    session.polled.clear()
    session.outgoing.retry_at = state.now
    session.lobby.unfinished = None
    for asked in unanswered:
        if asked.purpose == "download":
            state.send(asked.request, asked.purpose, asked.job)
    transfers.copy_home(state, session)
    if table := session.table:
        table.turn.answered = False
        if table.view.away and table.stand_in_wanted:
            state.send(requests.Away(True))
