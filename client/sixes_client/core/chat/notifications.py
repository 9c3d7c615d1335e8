"""What the server says has become of the player: notifications, notices and a lost table."""

from sixes_client.core import log_words, reports
from sixes_client.core.results import transfers
from sixes_client.core.sessions import destinations, sessions
from sixes_client.core.state import Session, State, log_entries
from sixes_client.text import complaints
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_INVITATIONS_KEPT = 3
_OUT_OF_TOURNAMENT = (
    "tournament_closed",
    "tournament_removed",
    "tournament_absent",
    "tournament_full",
)
# The screen shows these by itself, so they go only into the log.
_PLAIN_TO_SEE = "seated", "drawn", "tournament", "game_ended", "chat_lost"


def received(state: State, session: Session, notification: events.Notification) -> None:
    if not state.log.is_new(notification) or session.progress.vacating:
        return
    code = clean(notification.table or "")
    if notification.code == "invited":
        _invited(state, session, notification, code)
        return
    if notification.code == "uninvited":
        session.lobby.invitations.pop(code, None)
    tournament = session.tournament
    if notification.code in _OUT_OF_TOURNAMENT and tournament and tournament.code == code:
        session.lose_tournament()
        if notification.code == "tournament_removed":  # One last snapshot of it is still to come.
            session.left_tournament = code
        sessions.remember_seat(state, session)
    entry = log_entries.Notified(notification)
    if not log_words.sentence(entry):
        return
    # A tournament's tables close as a matter of course.
    if notification.code in _PLAIN_TO_SEE or (notification.code == "closed" and session.tournament):
        state.log.add(entry, notification.number)
    else:
        announce(state, entry, notification.number)


def announce(state: State, entry: log_entries.LogEntry, server_number: int = 0) -> None:
    """Log something, and show it as the status message, since the log may be out of sight."""
    state.log.add(entry, server_number)
    if state.profile.visual or (state.profile.script and isinstance(entry, log_entries.Notified)):
        state.tell(log_words.sentence(entry))


def announced(state: State, session: Session, said: events.Said | events.LobbyChat) -> None:
    """Show an organiser's announcement as a notification, so that nobody misses it."""
    notification = events.Notification(
        "announcement", said.number, None, said.name, said.player, said.text
    )
    if not state.log.is_new(notification) or said.player in state.log.muted:
        return
    if session.tournament:
        session.tournament.announcement = notification
    if session.tournament and not (session.table or state.pages.top):  # Its page shows this.
        state.log.add(log_entries.Notified(notification), notification.number)
    else:
        announce(state, log_entries.Notified(notification), notification.number)


def _invited(state: State, session: Session, notification: events.Notification, code: str) -> None:
    name = clean(notification.name or "")
    invitations = session.lobby.invitations
    is_there = code in (session.code, session.tournament and session.tournament.code)
    if is_there or notification.player in state.log.muted or invitations.get(code) == name:
        return
    invitations[code] = name
    if len(invitations) > _INVITATIONS_KEPT:
        del invitations[next(iter(invitations))]
    if session.code:  # The lobby shows an invitation as a choice, and a table does not.
        announce(state, log_entries.Notified(notification, in_the_menu=True), notification.number)
    else:
        state.log.add(log_entries.Notified(notification), notification.number)
    if not session.in_mid_game and state.preferences.bell:
        state.bells += 1


def mark_read(state: State, session: Session) -> None:
    """Tell the server that its chat and notifications are seen, since the player has acted."""
    log = state.log
    if session.me.gets_notifications and session.progress.online and log.latest > log.read:
        log.read = log.latest
        state.send(requests.Read(log.read))


def noticed(state: State, session: Session, notice: events.Notice) -> None:
    if notice.code == "entered":  # It is for clients that know no tournaments.
        return
    state.log.add(log_entries.ServerNotice(notice))
    if notice.code in ("stopping", "cannot_save"):
        session.outage = notice
    else:
        session.outage = None if notice.code == "saving_again" else session.outage
        state.tell("" if session.table else complaints.notice(notice))


def link_lost(session: Session, report: reports.Disconnected) -> None:
    session.progress.online = False
    session.progress.retry_at = report.retry_at
    session.auditor.watching = False
    if (refusal := report.refusal) and refusal.code == "cannot_save":
        session.outage = events.Notice(refusal.code, refusal.message, refusal.cause)


def left(state: State, session: Session, left: events.Left) -> None:
    """Act on the server's word that the player is at no table."""
    progress = session.progress
    had_table = session.table is not None
    if progress.vacating:
        progress.welcomed(places=set())
        destinations.ask_for(state, session, progress.destination)
        return
    why = events.Notification(left.reason or "", table=session.code)
    leave_table(state, session)
    if progress.arriving and not had_table:  # It was an old seat, given up for a new one.
        return
    if session.alone:
        sessions.go_home(state, log_words.sentence(log_entries.Notified(why)))
    elif left.reason and not session.me.gets_notifications:
        # With no notification, the reason and the lack of a table show that a tournament is gone.
        if left.reason in ("empty", "expired") or (left.reason != "kicked" and not had_table):
            session.lose_tournament()
        received(state, session, why)


def leave_table(state: State, session: Session) -> None:
    session.table = None
    session.auditor.gave_up_seat()
    sessions.remember_seat(state, session)
    state.log.enter("")
    state.tell("")
    state.pages.close_all()
    lobby = session.lobby
    lobby.caught_up = False
    lobby.unfinished = None
    transfers.copy_home(state, session)
    session.polled.clear()
