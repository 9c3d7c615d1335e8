"""Who the player is at a server: their name, their settings, and moving between devices."""

from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.chat import chat
from sixes_client.core.players import changing_device
from sixes_client.core.preferences import salvaged
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State
from sixes_client.core.state.progress import Transfer
from sixes_client.core.state.session import Me
from sixes_client.text import complaints
from sixes_protocol import events, requests
from sixes_protocol.values import Preferences


def welcomed(state: State, session: Session, welcome: events.Welcome, *, is_first: bool) -> None:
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


def has_moved_unawares(session: Session, welcome: events.Welcome) -> bool:
    """Return whether a transfer code has worked, and a break has swallowed the answer."""
    is_another = session.progress.signed_in and welcome.player != session.me.player
    return is_another and isinstance(session.progress.destination, Transfer)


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
