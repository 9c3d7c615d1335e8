"""What the server says has become of the player: notifications, notices and a lost table."""

from functools import partial

from sixes_client.core import intents, reports
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State
from sixes_client.core.state.log import Entry
from sixes_client.text import complaints
from sixes_client.text.language import _, _later
from sixes_protocol import events, requests
from sixes_protocol.text import CHAT_CHARACTERS

_INVITATIONS_KEPT = 3
_PLACE_LOST = "closed", "empty", "expired", "fault", "kicked", "gone"
# The screen shows these by itself, so they go only into the log.
_PLAIN_TO_SEE = "seated", "drawn", "tournament", "chat_lost"
_SENTENCES = {
    "closed": _later("Table {code} has closed."),
    "empty": _later("Table {code} has closed, because its last player left."),
    "expired": _later("Table {code} has closed, because its game was paused for too long."),
    "fault": _later("The table was closed by a fault in the server. Start a new one."),
    "kicked": _later("The host has removed you."),
    "thrown_out": _later("This server's administrator removed you while you were away."),
    "seat_given": _later(
        "While you were away, your seat at {code} was given to someone who came under your name."
    ),
    "absent": _later("You were away too long, so your place at {code} was given up."),
    "gone": _later("You no longer have a place at {code}."),
    "tournament": _later("The table has become a tournament."),
    "seated": _later("You were next in the queue, and now have a seat."),
    "turns": _later("{name} has your seat for this game. You watch, and play again later."),
    "stood_in": _later("A bot played for you while you were away."),
    "stand_in_called": _later("The organiser has asked a bot to play for you in this game."),
    "game_ended": _later("A game ended while you were away. You finished in place {n}."),
    "drawn": _later("The tournament has seated you at table {code}."),
    "sat_out": _later("A game of the tournament began without you. You play in the next."),
    "tournament_closed": _later("Tournament {code} has closed."),
    "tournament_removed": _later("The organiser has removed you from the tournament."),
    "tournament_absent": _later(
        "You were away too long, so you no longer follow tournament {code}."
    ),
    "tournament_full": _later(
        "Tournament {code} was full, so your place went to someone who was there."
    ),
    "made_private": _later("The table is now private, and its new code is {code}."),
    "invited": _later("{name} invites you to {code}."),
    "announcement": _later("The server says: {text}"),
    "chat_lost": _later("You missed more chat than is kept. These are the latest lines."),
}


def received(state: State, session: Session, notification: events.Notification) -> None:
    if not state.log.is_new(notification) or session.progress.vacating:
        return
    if notification.code in ("invited", "announcement") and notification.player in state.log.muted:
        return
    code = notification.table or ""
    name = notification.name or ""
    if notification.code == "invited" and not _is_new_invitation(state, session, code, name):
        return
    if notification.code == "uninvited":
        session.lobby.invitations.pop(code, None)
    tournament = session.tournament
    if notification.code.startswith("tournament_") and tournament and tournament.code == code:
        session.lose_tournament()
        if notification.code == "tournament_removed":  # One last snapshot of it is still to come.
            session.left_tournament = code
        sessions.remember_seat(state, session)
    _add(state, session, notification)


def _add(state: State, session: Session, notification: events.Notification) -> None:
    words = partial(in_words, notification, at_a_table=bool(session.code))
    if not words():
        return
    for older in state.log.entries:  # A later one overrides its own kind, but for announcements.
        if older.notification and older.notification.code == notification.code != "announcement":
            older.holds = None
    entry = Entry(words, server_number=notification.number, notification=notification, unread=True)
    if notification.code not in _PLAIN_TO_SEE:
        entry.holds = partial(_still_holds, notification, state.now, _game(session))
        if state.profile.script:
            state.tell(words())
    state.log.add(entry)


def _game(session: Session) -> int | None:
    return session.tournament.snapshot.game if session.tournament else None


def _still_holds(told: events.Notification, at: float, game: int | None, session: Session) -> bool:
    """Return whether a notification is still true, and still worth putting before the player."""
    table = session.table
    if told.code in _PLACE_LOST:
        return not session.code
    if session.role == "screen":  # Nobody can put it away there.
        return told.code == "announcement" and game is not None and game == _game(session)
    match told.code:
        case "announcement":
            is_own = told.player and told.player == session.me.player
            is_over = told.table and not (session.tournament or session.code)
            return not (is_own or is_over)
        case "game_ended":  # It would be taken for the end of the game that they now play.
            return table is None or table.played_at <= at
        case "invited":  # The lobby shows an invitation as a choice, and a table does not.
            return bool(session.code) and told.table in session.lobby.invitations
        case "turns":
            return session.room == told.table and table is not None and table.view.seat is None
        case "made_private":
            return session.room == told.table
        case "stand_in_called":
            return table is not None and table.view.away
        case "stood_in":
            return session.in_mid_game and table is not None and table.played_at <= at
        case "sat_out":
            return session.tournament is not None and not session.in_mid_game
    return True


def _is_new_invitation(state: State, session: Session, code: str, name: str) -> bool:
    invitations = session.lobby.invitations
    is_there = code in (session.code, session.tournament and session.tournament.code)
    if is_there or invitations.get(code) == name:
        return False
    invitations[code] = name
    if len(invitations) > _INVITATIONS_KEPT:
        del invitations[next(iter(invitations))]
    if not session.in_mid_game and state.preferences.bell:
        state.bells += 1
    return True


def drop_lapsed(state: State, session: Session) -> None:
    """Let go of those that are no longer true, so that none can come back by a coincidence."""
    for entry in state.log.entries:
        if entry.holds and not entry.holds(session):
            entry.holds = None


def mark_read(state: State, session: Session, intent: intents.Intent) -> None:
    """Note what an action shows to have been read, and tell the server, which keeps the rest."""
    log = state.log
    if not session.progress.arriving:
        drop_lapsed(state, session)
    sees_chat = not state.profile.browser or intent == intents.ChatRead()
    for entry in [each for each in log.entries if each.unread]:
        if intent == intents.Dismiss(entry.number) or not state.profile.visual:
            entry.holds = None
        entry.unread = not sees_chat if entry.kind == "chat" else entry.holds is not None
    unread = (each.server_number - 1 for each in log.entries if each.unread and each.server_number)
    read = min(unread, default=log.latest)
    if session.me.gets_notifications and session.progress.online and read > log.read:
        log.read = read
        state.send(requests.Read(read))


def noticed(state: State, session: Session, notice: events.Notice) -> None:
    words = partial(complaints.notice, notice)
    if notice.code in ("stopping", "cannot_save", "saving_again"):
        session.outage = None if notice.code == "saving_again" else notice
        state.log.note(words)
    elif notice.code != "entered":  # That is for clients that know no tournaments.
        state.log.notify(words, lambda session: session.role != "screen")


def link_lost(state: State, session: Session, report: reports.Disconnected) -> None:
    if session.progress.online:
        state.tell("")  # It would hide the status.
    session.progress.online = False
    session.progress.retry_at = report.retry_at
    session.auditor.watching = False
    if session.table:
        session.table.is_stale = True
    if (refusal := report.refusal) and refusal.code == "cannot_save":
        session.outage = events.Notice(refusal.code, refusal.message, refusal.cause)


def left(state: State, session: Session, left: events.Left) -> None:
    """Act on the server's word that the player is at no table."""
    progress = session.progress
    had_table = session.table is not None
    if progress.vacating:
        progress.welcomed(places=set())
        sessions.ask_for(state, session, progress.destination)
        return
    why = events.Notification(left.reason or "", table=session.room)
    leave_table(state, session)
    if progress.arriving and not had_table:  # It was an old seat, given up for a new one.
        return
    if session.alone:
        sessions.go_home(state, in_words(why))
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
    state.pages.clear()
    session.lobby.caught_up = False
    session.lobby.unfinished = None
    session.polled.clear()


def in_words(notification: events.Notification, *, at_a_table: bool = False) -> str:
    """Return the empty string for a notification that needs no words, or is unknown."""
    name = notification.name
    text = (notification.text or "")[:CHAT_CHARACTERS]
    if notification.code == "game_ended" and notification.place is None:
        return _("A game ended while you were away. A bot played most of it, so you have no place.")
    if notification.code == "announcement" and name:
        return _("{name}, to everyone: {text}", name=name, text=text)
    if notification.code == "invited" and at_a_table:
        return f"{in_words(notification)} {_('Between games, you can accept from the menu.')}"
    sentence = _SENTENCES.get(notification.code)
    values = {"code": notification.table or "", "name": name or "", "n": notification.place}
    return sentence(text=text, **values) if sentence else ""
