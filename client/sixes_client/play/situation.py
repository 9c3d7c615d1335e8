"""The one line that says why nothing is moving, if something is holding the game up."""

from math import ceil

from sixes_client.language import _
from sixes_client.play import words
from sixes_client.play.session import Session
from sixes_protocol.text import clean


def holdup(session: Session, *, countdown: bool) -> str:
    view = session.view
    if session.link == "down":
        wait = ceil(session.retry_at - session.clock())
        if countdown and wait > 0:
            trying = _("Reconnecting in {time}…", time=words.seconds(wait))
        else:
            trying = _("Reconnecting…")
        return f"{session.outage or _('The connection to the server is lost.')} {trying}"
    if session.outage or view is None:
        return session.outage
    if session.auditor.caught:
        return _("A DEAL FAILED ITS CHECK. This server may be cheating.")
    if view.away and view.phase == "playing":
        return _("A bot is playing for you. Press Enter to take your seat back.")
    if view.status.paused == "break":
        if view.hosting:
            return _("Paused for a break. Go on from the menu.")
        return _("{name} has paused the game.", name=view.name(view.host))
    if view.status.paused:
        missing = [
            each.name
            for seat, each in enumerate(view.sitters)
            if each and (each.away or seat in view.status.offline)
        ]
        who = words.listed(missing) if len(missing) < 3 else _("{n} players", n=len(missing))
        return _("Paused: waiting for {names}. The host can go on from the menu.", names=who)
    return ""


def role(session: Session) -> str:
    """What a spectator is waiting for."""
    view = session.view
    assert view is not None
    for spectator in view.status.spectators:
        if clean(spectator.name) == session.name and spectator.seat is not None:
            return _("You take {name}'s seat at the next deal.", name=view.name(spectator.seat))
    return _("You are watching this game.")
