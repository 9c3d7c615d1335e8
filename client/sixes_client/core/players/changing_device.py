"""The pages for moving a player to another device, and for undoing that."""

from msgspec.structs import replace

from sixes_client.core.intents import Back, Leave, Open, do
from sixes_client.core.pages.parts import are_you_sure
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.sessions import invitation, sessions
from sixes_client.core.state import Session, State, Steps, ask
from sixes_client.core.state.progress import Destination, GoTo, Transfer
from sixes_client.core.state.session import Chosen
from sixes_client.text.language import _, _later
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.codes import is_transfer_code
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key
from sixes_protocol.values import FORGOTTEN_NAME

name_rule = _later("A name takes up to {n} letters.", n=NAME_CELLS)


def get_code(state: State) -> Steps[None]:
    me = state.here.me
    if not me.transfer_code:  # Another code would void this one.
        found = yield from ask(requests.TransferCode(), events.TransferCode)
        me.transfer_code = found.code


def show_code(state: State) -> Steps[Open]:
    yield from get_code(state)
    return Open("move")


def own_code(state: State) -> Page:
    session = state.here
    code = session.me.transfer_code
    warning = _("Keep this to yourself: whoever uses it becomes you.")
    how = _(
        "On the other machine, join this server with this code in place of a table's. It"
        " works once, and brings your seat and your record along."
    )
    lines = [Text(warning, "strong"), Text(code, "command"), Text(), Text(how)]
    link = invitation.link(session, f"move/{code}")
    command = invitation.join_command(session, code)
    ways = invitation.with_link(state, [Text(command, "command")] if command else [], link)
    lines += [replace(each, inviting=False) for each in ways]  # They stay under the warning.
    return Page("move", _("Move to another machine"), [*lines], link=link)


def who_are_you(state: State) -> Page:
    """Ask on a device that has no player, before it takes one or starts a new one."""
    choose = state.here.choose or events.Choose()
    destination = state.here.progress.destination
    title = _("Who are you?")
    lines = []
    choices = []
    if choose.code_owner is not None and isinstance(destination, Transfer):
        name = choose.code_owner
        title = _("Are you {name}?", name=name)
        lines.append(_not_an_invitation(name))
        choices.append(_play_as(name, destination.code))
    elif choose.moved:
        title = _("Your player has moved")
        lines.append(Text(_("Whoever played here is now on another device.")))
    choices += map(_way_back_to, choose.others)
    choices.append(Choice(_("Start as someone else"), Open("someone else")))
    # This page can appear under a key that was meant for the game.
    selected = 0 if isinstance(destination, Transfer) else None
    return Page("who are you", title, [*lines], choices, Leave("server"), selected=selected)


def someone_else(state: State) -> Page:
    choose = state.session.choose if state.session else None
    lines = [Text(_("A name starts a new player. A transfer code brings one from another device."))]
    for other in choose.others if choose else ():
        if other.moved:
            cost = _("After that, this device cannot bring {name} back.", name=other.name)
            lines.append(Text(cost, "strong"))
    question = Question("someone else", 2 * NAME_CELLS).doing(_be_someone_else)
    return Page("someone else", _("What is your name?"), [*lines], question=question)


def _be_someone_else(state: State, typed: str) -> None:
    if is_transfer_code(typed):
        _sign_in(state, None, sessions.destination_for_code(typed))
    else:
        _be_player(state, requests.NEW_PLAYER, checked_name(typed))


def checked_name(typed: str) -> str:
    if is_transfer_code(typed):
        why = _("That is a private transfer code, not a name. Use “Enter a code” for it.")
        raise UserError(why)
    name = clean(typed)
    if not name_key(name) or name == FORGOTTEN_NAME:
        raise UserError(_("Type a name, so that the others know who you are."))
    if cells(name) > NAME_CELLS:
        raise UserError(name_rule())
    return name


def _not_an_invitation(name: str) -> Text:
    return Text(
        _("This is not an invitation. It is {name}'s private code for changing devices.", name=name)
    )


def _play_as(name: str, code: str) -> Choice:
    return Choice(_("Play as {name} here", name=name), do(_use_code, code, False), theirs=True)


def code_checked(state: State, session: Session, owner: events.CodeOwner, code: str) -> None:
    """Ask before a transfer code puts another player in place of this device's own."""
    session.progress.clear_destination()
    if owner.you:
        state.tell(_("That code is your own. Use it on the other device."))
        return
    name = session.me.code_owner = owner.name
    names = {"you": session.me.name, "name": name}
    lines = [
        _not_an_invitation(name),
        Text(_("If you use it, this device plays as {name}, and no longer as {you}.", **names)),
        Text(_("The games of {you} are kept apart, unless you join the two.", **names)),
        *invitation.way_back(state),
    ]
    choices = [
        Choice(_("Stay as {you}", **names), Back(), theirs=True),
        _play_as(name, code),
        Choice(_("Both are me: join the records"), do(_before_joining, code)),
    ]
    state.pages.open(Page("someone is here", _("Are you {name}?", **names), [*lines], choices))


def _before_joining(state: State, code: str) -> Page:
    cost = _("The two players become one, with the games of both. That cannot be undone.")
    join = Choice(_("Join the records"), do(_use_code, code, True))
    return are_you_sure("join records", cost, join)


def left_behind(session: Session, former: events.OtherPlayer) -> Page:
    names = {"you": session.me.name, "name": former.name}
    kept = _("You can go back to being {name} at any time, in the settings.", **names)
    choices = [Choice(_("Continue"), Back()), _way_back_to(former)]
    return Page("left behind", _("You are now {you}", **names), [Text(kept)], choices)


def ways_back(session: Session) -> list[Choice]:
    """Return the ways in which someone who is signed in can undo a move."""
    me = session.me
    if me.moved_here and not me.others:
        kept = _("The seat and the games of {name} are kept.", name=me.name)
        label = _("I am not {name}", name=me.name)
        return [Choice(label, Open("someone else"), theirs=True, about=kept)]
    return [_way_back_to(other) for other in me.others]


def _way_back_to(other: events.OtherPlayer) -> Choice:
    name = other.name
    if other.moved:
        label = _("Bring {name} back here", name=name)
        about = _("This signs the other device out.")
    else:
        label = _("Go back to being {name}", name=name)
        about = _("Nobody loses a seat or a game.")
    return Choice(label, do(_be_player, other.player), theirs=True, about=about)


def _use_code(state: State, code: str, merge: bool) -> None:
    """Become the code's player. Until now, the code has only been looked at."""
    progress = state.here.progress
    if not progress.signed_in:
        _sign_in(state, Chosen(), Transfer(code))
        return
    if progress.online:
        state.pages.clear()
        progress.destination = Transfer(code)
    # It has no purpose, since a later destination must not cancel a change of player.
    state.send(requests.Claim(code, merge, keep=True))


def _be_player(state: State, player: int, name: str = "") -> None:
    """Sign in as someone else. The player who is left keeps their place, as after any drop."""
    session = state.here
    is_next_user = player == requests.NEW_PLAYER and session.choose and session.choose.moved
    if is_next_user and state.server_keeps_settings:  # It was the last who knew the password.
        session.route.password = None
    destination = session.progress.destination
    was_invited = isinstance(destination, GoTo) and not session.progress.signed_in
    _sign_in(state, Chosen(player, name), destination if was_invited else None)


def _sign_in(state: State, chosen: Chosen | None, destination: Destination) -> None:
    sessions.start_afresh(state, destination).chosen = chosen
    sessions.connect(state)
