"""Who the player is at a server: their name, their settings, and moving between devices."""

import msgspec
from msgspec.structs import replace

from sixes_client.core import effects, intents
from sixes_client.core.chat import muting
from sixes_client.core.players import changing_device
from sixes_client.core.preferences import salvaged
from sixes_client.core.sessions import sessions
from sixes_client.core.state import State, Visit
from sixes_client.core.state.progress import Become, GoTo, Wish
from sixes_client.core.state.session import Me
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean
from sixes_protocol.values import Preferences


def welcomed(state: State, visit: Visit, welcome: events.Welcome, *, is_first: bool) -> None:
    me = visit.me
    profile = state.profile
    me.player = welcome.player
    me.name = clean(welcome.name)
    me.held_at = clean(welcome.held_at or "") if welcome.held else None
    me.gets_news = not profile.script and visit.role != "screen"
    profile.nameless = False
    me.others = welcome.others
    me.moved_here = welcome.moved_here
    has_changed = welcome.claimed or isinstance(visit.chosen, intents.BePlayer)
    visit.chosen = None
    if has_changed:
        _take_on_player(state, visit, welcome.preferences)
    elif welcome.preferences and state.server_keeps_settings:
        state.preferences = salvaged(welcome.preferences)[0]
        # A door knows only a visitor's login, so the name that they chose is asked for again.
        if state.preferences.name not in ("", me.name) and (is_first or not welcome.table):
            state.send(requests.Rename(state.preferences.name, at_table=bool(welcome.table)))
    _get_way_back(state, visit)


def _get_way_back(state: State, visit: Visit) -> None:
    if state.profile.keyless and not visit.me.move_code:
        state.send(requests.MoveCode())


def save_preferences(state: State) -> None:
    if not state.server_keeps_settings:
        state.do(effects.SavePreferences(state.preferences))
    elif state.visit:
        state.send(requests.Prefer(msgspec.to_builtins(state.preferences)))


def told_who(state: State, visit: Visit, you: events.You, request: requests.Request | None) -> None:
    """Act on a new name for the player, a seat that they are given, or a change of player."""
    if isinstance(request, requests.Claim):
        visit = _moved_here(state, visit, you)
    elif sessions.has_usual_name(state, visit):
        state.do(effects.RememberName(clean(you.name), moved=False))
    me = visit.me
    me.name = clean(you.name)
    me.held_at = None
    if you.player:
        me.player = you.player
        me.move_code = ""
    sessions.remember_seat(state, visit)
    _get_way_back(state, visit)


# Changing player


def asked_who(state: State, visit: Visit, choose: events.Choose) -> None:
    """Ask who the player is, since theirs has moved away or they have come with a move code."""
    if state.profile.script:
        sessions.fail(state, visit, complaints.replaced())
        return
    complaint = visit.complaint
    wish = None if visit.progress.signed_in else visit.progress.wish
    visit = sessions.start_afresh(state, visit, wish)
    visit.choose = choose
    visit.progress.ask("who")
    state.tell(complaint)


def told_whose_code(state: State, visit: Visit, owner: events.CodeOwner, code: str) -> None:
    visit.progress.wish_ended()
    if owner.you:
        state.tell(_("That code is your own. Use it on the other device."))
    else:
        visit.me.code_owner = owner.name
        state.pages.open(changing_device.someone_is_here(state, visit, owner, code))


def use_move_code(state: State, visit: Visit, intent: intents.UseMoveCode) -> None:
    if not visit.progress.signed_in:
        _sign_in(state, visit, intent, Become(intent.code))
    elif intent.merge and not intent.sure:
        state.pages.open(changing_device.before_joining(intent.code))
    elif visit.progress.online:
        state.pages.close_all()
        visit.progress.wished(Become(intent.code))
        # It is not sent as a wish, since a later one must not cancel a change of player.
        state.send(requests.Claim(intent.code, intent.merge, keep=True))
    else:
        state.tell(complaints.not_connected())


def be_player(state: State, visit: Visit, intent: intents.BePlayer) -> None:
    """Sign in as someone else. The player who is left keeps their place, as after any drop."""
    is_next_user = intent.player == requests.NEW_PLAYER and visit.choose and visit.choose.moved
    if is_next_user and state.server_keeps_settings:  # It was the last who knew the password.
        visit.route.password = None
    wish = visit.progress.wish
    was_invited = isinstance(wish, GoTo) and not visit.progress.signed_in
    _sign_in(state, visit, intent, wish if was_invited else None)


def _sign_in(
    state: State, visit: Visit, chosen: intents.BePlayer | intents.UseMoveCode, wish: Wish
) -> None:
    visit = sessions.start_afresh(state, visit, wish)
    visit.chosen = chosen
    sessions.connect(state, visit)


def player_refused(state: State, visit: Visit, complaint: str) -> None:
    """Carry on as whoever this device was, and say why."""
    visit.chosen = None
    visit.progress.player_refused()
    if state.profile.nameless:
        visit.progress.ask("name")
        state.tell(complaint)
    else:
        visit.complaint = complaint
        sessions.connect(state, visit)


def has_moved_unawares(visit: Visit, welcome: events.Welcome) -> bool:
    """Return whether a move code has worked, and a break has swallowed the answer."""
    is_another = visit.progress.signed_in and welcome.player != visit.me.player
    return is_another and isinstance(visit.progress.wish, Become)


def _moved_here(state: State, old: Visit, you: events.You) -> Visit:
    visit = sessions.start_afresh(state, old)
    visit.me = Me(you.player, clean(you.name), gets_news=old.me.gets_news, others=you.others)
    visit.progress.welcomed({code for code in (you.table, you.tournament) if code}, claimed=True)
    visit.lobby.caught_up = visit.me.gets_news
    visit.lobby.list_at = state.now
    state.log.count_from(you.read)
    state.log.enter(clean(you.table or ""))
    muting.signed_in(state, visit, you.muted)
    _take_on_player(state, visit, you.preferences)
    if any(each.player == old.me.player for each in you.others):
        state.pages.open(changing_device.left_behind(visit, you.others[0]))
    return visit


def _take_on_player(state: State, visit: Visit, preferences: Preferences | None) -> None:
    """Drop this device's name for the player's own, and its settings too if it has no files."""
    name = visit.me.name
    state.do(effects.RememberName(name, moved=True))
    if state.server_keeps_settings:
        state.preferences = replace(salvaged(preferences or {})[0], name=name)
        save_preferences(state)
