"""Signing in, for the first time or after a break, and any later change of who the player is.

The `welcome` says where the player is. Their chat and notifications follow, and then their table.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.chat import chat, notifications
from sixes_client.core.players import changing_device
from sixes_client.core.preferences import salvaged
from sixes_client.core.sessions import invitation, sessions
from sixes_client.core.state import Session, State
from sixes_client.core.state.jobs import Asked, Pending
from sixes_client.core.state.progress import GoBack, GoTo, Transfer
from sixes_client.core.state.session import Me
from sixes_client.text import complaints
from sixes_client.text.language import _, _later
from sixes_protocol import events, requests
from sixes_protocol.values import Preferences
from sixes_protocol.view import View


def welcomed(state: State, session: Session, welcome: events.Welcome) -> None:
    if "unfinished" not in welcome.features:  # A server that has this has all that is needed.
        sessions.fail(state, session, complaints.older_server())
        return
    is_another = session.progress.signed_in and welcome.player != session.me.player
    if not (is_another and isinstance(session.progress.destination, Transfer)):
        _arrive(state, session, welcome)
        return
    # A transfer code has worked, and a break has swallowed the answer.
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
    _become(state, session, welcome, is_first=not is_back)
    chat.take_mutes(state, session, welcome.muted)
    if session.alone:
        state.send(requests.TakeIn(state.is_named))
    elif not (session.own_server or state.profile.script):
        state.do(effects.RememberServer(welcome.server, welcome.password))
    invitation.welcomed(state, session, welcome)
    _leave_what_is_not_held(state, session, welcome)
    _ask_again(state, session, unanswered)

    if not progress.vacating:
        sessions.ask_for(state, session, progress.destination)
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
    follows = tournament and not (tournament.snapshot.entered or tournament.snapshot.organising)
    if tournament and lost_tournament and follows:
        state.send(requests.Watch(tournament.code))
    if table and lost_table and not welcome.table:
        _after_losing_table(state, session, table.view)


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
    if table := session.table:
        table.turn.answered = False
        if table.view.away and table.stand_in_wanted:
            state.send(requests.Away(True))


def _become(state: State, session: Session, welcome: events.Welcome, *, is_first: bool) -> None:
    me = session.me
    profile = state.profile
    me.player = welcome.player
    me.name = welcome.name
    me.held_at = (welcome.held_at or "") if welcome.held else None
    me.gets_notifications = not profile.script and session.role != "screen"
    profile.nameless = False
    me.others = welcome.others
    me.moved_here = welcome.moved_here
    has_changed = welcome.claimed or (session.chosen and session.chosen.player)
    session.chosen = None
    if has_changed:
        _take_on_player(state, session, welcome.preferences)
    elif welcome.preferences and state.server_keeps_settings:
        state.preferences = salvaged(welcome.preferences)[0]
        # A gateway knows only a user's login, so the name that they chose is asked for again.
        if state.preferences.name not in ("", me.name) and (is_first or not welcome.table):
            state.send(requests.Rename(state.preferences.name, at_table=bool(welcome.table)))
    _get_way_back(state, session)


def _get_way_back(state: State, session: Session) -> None:
    if state.profile.keyless and not session.me.transfer_code:
        state.run(changing_device.get_code(state))


def player_changed(
    state: State, session: Session, you: events.You, request: requests.Request | None
) -> None:
    """Act on a new name for the player, a seat that they are given, or a change of player."""
    if isinstance(request, requests.Claim):
        session = _moved_here(state, session, you)
    elif sessions.has_usual_name(state, session):
        state.do(effects.RememberName(you.name, moved=False))
    me = session.me
    me.name = you.name
    if request is None and state.server_keeps_settings and state.preferences.name:
        state.preferences = replace(state.preferences, name=me.name)  # Or it would be asked for.
    me.held_at = None
    if you.player:
        me.player = you.player
        me.transfer_code = ""
    sessions.remember_seat(state, session)
    _get_way_back(state, session)


# Changing player


def asked_who(state: State, session: Session, choose: events.Choose) -> None:
    """Ask who the player is, since theirs has moved away or they have come with a transfer code."""
    if state.profile.script:
        sessions.fail(state, session, complaints.replaced())
        return
    complaint = session.complaint
    destination = None if session.progress.signed_in else session.progress.destination
    session = sessions.start_afresh(state, destination)
    session.choose = choose
    session.progress.ask("who")
    state.tell(complaint)


def player_refused(state: State, session: Session, complaint: str) -> None:
    """Carry on as whoever this device was, and say why."""
    session.chosen = None
    if isinstance(session.progress.destination, Transfer):
        session.progress.destination = None
    if state.profile.nameless:
        session.progress.ask("name")
        state.tell(complaint)
    else:
        session.complaint = complaint
        sessions.connect(state)


def _moved_here(state: State, old: Session, you: events.You) -> Session:
    session = sessions.start_afresh(state)
    session.me = Me(
        you.player, you.name, gets_notifications=old.me.gets_notifications, others=you.others
    )
    session.progress.welcomed({code for code in (you.table, you.tournament) if code}, claimed=True)
    session.lobby.caught_up = session.me.gets_notifications
    state.log.count_from(you.read)
    state.log.enter(you.table or "")
    chat.take_mutes(state, session, you.muted)
    _take_on_player(state, session, you.preferences)
    if any(each.player == old.me.player for each in you.others):
        state.pages.open(changing_device.left_behind(session, you.others[0]))
    return session


def _take_on_player(state: State, session: Session, preferences: Preferences | None) -> None:
    """Drop this device's name for the player's own, and its settings too if it has no files."""
    name = session.me.name
    state.do(effects.RememberName(name, moved=True))
    if state.server_keeps_settings:
        state.preferences = salvaged(preferences or {})[0]
        state.prefer(name=name)
