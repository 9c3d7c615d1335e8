"""The pages for moving a player to another device."""

from sixes_client.core.intents import Back, UseMoveCode
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, Visit
from sixes_client.core.visit import invitation
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean


def own_code(state: State) -> Page:
    visit = state.visit
    code = visit.me.move_code if visit else ""
    warning = _("Keep this to yourself: whoever uses it becomes you.")
    how = _(
        "On the other machine, join this server with this code in place of a table's. It"
        " works once, and brings your seat and your record along."
    )
    lines = [Text(warning, "strong"), Text(code, "command"), Text(), Text(how)]
    link = invitation.link(visit, f"move/{code}") if visit else ""
    if visit and visit.ways_in.address:
        lines.append(Text(f"sixes join {visit.ways_in.address} {code}", "command"))
    if link:
        lines += [Text(_("or in a browser:")), Text(link, "command")]
    return Page("move", _("Move to another machine"), [*lines], link=link)


def someone_is_here(own_name: str, owner: events.CodeOwner, code: str) -> Page:
    """Ask before a move code puts another player in place of this device's own."""
    names = {"you": own_name, "name": clean(owner.name)}
    lines = [
        Text(
            _(
                "This is not an invitation. It is {name}'s private code for changing devices.",
                **names,
            )
        ),
        Text(_("If you use it, this device plays as {name}, and no longer as {you}.", **names)),
    ]
    choices = [
        Choice(_("Stay as {you}", **names), Back(), theirs=True),
        Choice(_("Play as {name} here", **names), UseMoveCode(code), theirs=True),
    ]
    if owner.has_record:
        lines.append(
            Text(_("The games of {you} are kept apart, unless you join the two.", **names))
        )
        choices.append(Choice(_("Both are me: join the records"), UseMoveCode(code, merge=True)))
    return Page("someone is here", _("Are you {name}?", **names), [*lines], choices)


def before_joining(code: str) -> Page:
    cost = _("The two players become one, with the games of both. That cannot be undone.")
    join = Choice(_("Join the records"), UseMoveCode(code, merge=True, sure=True))
    return are_you_sure("join records", cost, join)


def left_behind(visit: Visit, former: events.FormerPlayer) -> Page:
    names = {"you": visit.me.name, "name": clean(former.name)}
    kept = _(
        "The games of {name} are kept. To play as {name} again, on any device, enter this private"
        " code within a week:",
        **names,
    )
    lines = [Text(kept), Text(clean(former.code), "command")]
    title = _("You are now {you}", **names)
    return Page("left behind", title, [*lines], [Choice(_("Continue"), Back())])
