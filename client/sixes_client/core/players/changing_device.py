"""The pages for moving a player to another device, and for undoing that."""

from sixes_client.core.intents import Back, LeaveServer, Open, UseTransferCode
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.players import ways_back
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.state.progress import Transfer
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import NAME_CELLS, clean


def own_code(state: State) -> Page:
    session = state.session
    code = session.me.transfer_code if session else ""
    warning = _("Keep this to yourself: whoever uses it becomes you.")
    how = _(
        "On the other machine, join this server with this code in place of a table's. It"
        " works once, and brings your seat and your record along."
    )
    lines = [Text(warning, "strong"), Text(code, "command"), Text(), Text(how)]
    link = invitation.link(session, f"move/{code}") if session else ""
    if session and session.ways_in.address:
        lines.append(Text(f"sixes join {session.ways_in.address} {code}", "command"))
    if link:
        lines += [Text(_("or in a browser:")), Text(link, "command")]
    return Page("move", _("Move to another machine"), [*lines], link=link)


def who_are_you(session: Session) -> Page:
    """Ask on a device that has no player, before it takes one or starts a new one."""
    choose = session.choose or events.Choose()
    destination = session.progress.destination
    title = _("Who are you?")
    lines = []
    choices = []
    if choose.code_owner is not None and isinstance(destination, Transfer):
        name = clean(choose.code_owner)
        title = _("Are you {name}?", name=name)
        lines.append(_not_an_invitation(name))
        choices.append(_play_as(name, destination.code))
    elif choose.moved:
        title = _("Your player has moved")
        lines.append(Text(_("Whoever played here is now on another device.")))
    choices += map(ways_back.to, choose.others)
    choices.append(Choice(_("Start as someone else"), Open("someone else")))
    return Page(
        "who are you",
        title,
        [*lines],
        choices,
        LeaveServer(),
        # This page can appear under a key that was meant for the game.
        selected=0 if isinstance(destination, Transfer) else None,
    )


def someone_else(state: State) -> Page:
    choose = state.session.choose if state.session else None
    lines = [Text(_("A name starts a new player. A transfer code brings one from another device."))]
    for other in choose.others if choose else ():
        if other.moved:
            cost = _("After that, this device cannot bring {name} back.", name=clean(other.name))
            lines.append(Text(cost, "strong"))
    question = Question("someone else", 2 * NAME_CELLS)
    return Page("someone else", _("What is your name?"), [*lines], question=question)


def _not_an_invitation(name: str) -> Text:
    return Text(
        _("This is not an invitation. It is {name}'s private code for changing devices.", name=name)
    )


def _play_as(name: str, code: str) -> Choice:
    return Choice(_("Play as {name} here", name=name), UseTransferCode(code), theirs=True)


def someone_is_here(state: State, session: Session, owner: events.CodeOwner, code: str) -> Page:
    """Ask before a transfer code puts another player in place of this device's own."""
    name = clean(owner.name)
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
        Choice(_("Both are me: join the records"), UseTransferCode(code, merge=True)),
    ]
    return Page("someone is here", _("Are you {name}?", **names), [*lines], choices)


def before_joining(code: str) -> Page:
    cost = _("The two players become one, with the games of both. That cannot be undone.")
    join = Choice(_("Join the records"), UseTransferCode(code, merge=True, sure=True))
    return are_you_sure("join records", cost, join)


def left_behind(session: Session, former: events.OtherPlayer) -> Page:
    names = {"you": session.me.name, "name": clean(former.name)}
    kept = _("You can go back to being {name} at any time, in the settings.", **names)
    choices = [Choice(_("Continue"), Back()), ways_back.to(former)]
    return Page("left behind", _("You are now {you}", **names), [Text(kept)], choices)
