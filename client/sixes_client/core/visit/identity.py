"""Who the player is at a server: their name, their settings, and moving between devices."""

import msgspec
from msgspec.structs import replace

from sixes_client.core import effects, intents
from sixes_client.core.preferences import salvaged
from sixes_client.core.state import State, Visit
from sixes_client.core.state.progress import Become
from sixes_client.core.visit import changing_device, news, visits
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
    me.gets_news = "catch_up" in welcome.features and not profile.script and visit.role != "screen"
    profile.nameless = False
    if is_first:
        me.returning = welcome.returning
    if welcome.claimed:
        _take_on_player(state, visit, welcome.preferences)
    elif welcome.preferences and _server_keeps_settings(state):
        state.preferences = salvaged(welcome.preferences)[0]
        # A door knows only a visitor's login, so the name that they chose is asked for again.
        if state.preferences.name not in ("", me.name) and (is_first or not welcome.table):
            rename(state, visit, state.preferences.name, at_table=bool(welcome.table))
    _get_way_back(state, visit)


def _server_keeps_settings(state: State) -> bool:
    return effects.SavePreferences not in state.abilities


def _get_way_back(state: State, visit: Visit) -> None:
    if state.profile.keyless and not visit.me.move_code:
        state.send(requests.MoveCode())


def save_preferences(state: State) -> None:
    if not _server_keeps_settings(state):
        state.do(effects.SavePreferences(state.preferences))
    elif state.visit:
        state.send(requests.Prefer(msgspec.to_builtins(state.preferences)))


def rename(state: State, visit: Visit, name: str, *, at_table: bool) -> None:
    if at_table and "rename_at_table" not in visit.features:
        visit.me.next_name = name
        state.tell(_("You will have your new name when you leave this table."))
    else:
        state.send(requests.Rename(name, at_table))


def told_who(state: State, visit: Visit, you: events.You) -> None:
    """Act on a new name for the player, a seat that they are given, or a change of player."""
    me = visit.me
    me.name = clean(you.name)
    me.held_at = None
    may_be_another = you.player or not me.gets_news  # An older server does not say.
    if isinstance(visit.progress.wish, Become) and may_be_another:
        _moved_here(state, visit, you)
    elif visits.has_usual_name(state, visit):
        state.do(effects.RememberName(me.name, moved=False))
    if you.player:
        me.player = you.player
        me.move_code = ""
    visits.remember_seat(state, visit)
    _get_way_back(state, visit)


# Moving here from another device


def told_whose_code(state: State, visit: Visit, owner: events.CodeOwner) -> None:
    """Use a move code at once on a device that nobody plays on, and otherwise ask first."""
    wish = visit.progress.wish
    if not isinstance(wish, Become):
        return
    if owner.you:
        visit.progress.wish_ended()
        state.tell(_("That code is your own. Use it on the other device."))
    elif visit.me.returning or owner.has_record or visit.code:
        visit.progress.wish_ended()
        state.pages.open(changing_device.someone_is_here(visit.me.name, owner, wish.code))
    else:
        state.send(requests.Claim(wish.code))


def use_move_code(state: State, visit: Visit, intent: intents.UseMoveCode) -> None:
    if intent.merge and not intent.sure:
        state.pages.open(changing_device.before_joining(intent.code))
        return
    state.pages.close_all()
    visit.progress.wished(Become(intent.code))
    state.send(requests.Claim(intent.code, intent.merge))


def _moved_here(state: State, visit: Visit, you: events.You) -> None:
    visit.progress.became_another(has_place=bool(you.table or you.tournament))
    visit.tournament = None
    visit.lobby.invitations.clear()
    visit.outgoing.waiting.clear()
    visit.me.move_code = ""
    news.leave_table(state, visit)
    state.log.start_afresh(you.read, clean(you.table or ""))
    visit.lobby.caught_up = visit.me.gets_news
    _take_on_player(state, visit, you.preferences)
    if you.former:
        state.pages.open(changing_device.left_behind(visit, you.former))


def _take_on_player(state: State, visit: Visit, preferences: Preferences | None) -> None:
    """Drop this device's name for the player's own, and its settings too if it has no files."""
    name = visit.me.name
    state.do(effects.RememberName(name, moved=True))
    if _server_keeps_settings(state):
        state.preferences = replace(salvaged(preferences or {})[0], name=name)
        save_preferences(state)
