"""How friends get to this table, and how a remote user gets back."""

from sixes_client.core.address import Address
from sixes_client.core.intents import Copy
from sixes_client.core.pages.parts import Field
from sixes_client.core.scenes import Choice, Text
from sixes_client.core.state import Session, State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events


def welcomed(state: State, session: Session, welcome: events.Welcome) -> None:
    if session.alone:
        return
    ways_in = session.ways_in
    dialled = session.route.address or state.profile.gateway
    if session.route.address:
        ways_in.port = session.route.address.port
    # What has worked for a guest is the best guess for their own friends.
    if dialled and not (_is_this_machine(dialled.host) and welcome.address):
        known = [dialled.host]
    else:
        known = welcome.networks or ways_in.hosts or [welcome.address or ""]
    # An address that works only here, or only on one cable, gives way to any other.
    named = list(dict.fromkeys(filter(None, [welcome.public_name, *known])))
    better = [host for host in named if not (_is_this_machine(host) or host.startswith("fe80"))]
    ways_in.hosts = better or named
    if ways_in.host not in ways_in.hosts:
        ways_in.host = ways_in.hosts[0] if ways_in.hosts else ""
    ways_in.ssh_port = welcome.ssh_port
    ways_in.ssh_alias = welcome.ssh_alias
    ways_in.web_port = welcome.web_port
    ways_in.web_url = welcome.web_url
    ways_in.needs_password = welcome.password


def _is_this_machine(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def link(session: Session, code: str) -> str:
    """Return the address for a browser, if the server has that gateway."""
    return f"{session.ways_in.web}/{code}" if session.ways_in.web else ""


def ways_in(state: State, code: str) -> list[Text]:
    session = state.here
    ways = session.ways_in
    typing = _way(_("Friends join by typing:"), join_command(session, code))
    typing = typing or [Text(_("Friends on this server enter the code {code}.", code=code))]
    typing += _way(_("or, with nothing installed:"), _ssh_command(session, code))
    lines = with_link(state, typing, link(session, code))
    if port := ways.web_port_taken:
        why = _("Phones cannot join: port {n} is taken. Host again with --web-port 0.", n=port)
        lines.append(Text(why, "strong"))
    if ways.needs_password:
        lines.append(Text(_("Tell them the password too."), "strong", inviting=True))
    if session.role == "host" and _is_this_machine(ways.host):
        lines.append(Text(_("No network: only this machine can join."), "faint"))
    return lines


def with_link(state: State, typing: list[Text], link: str) -> list[Text]:
    """Add the browser's way to those that are typed. It comes first only in a browser."""
    if state.profile.browser:
        return [*_way(_("In a browser:"), link), *typing]
    return [*typing, *_way(_("or in a browser:"), link)]


def _way(caption: str, command: str) -> list[Text]:
    lines = [Text(caption, inviting=True), Text(command, "command", inviting=True)]
    return lines if command else []


def join_command(session: Session, code: str) -> str:
    ways = session.ways_in
    return f"sixes join {Address(ways.host, ways.port)} {code}" if ways.host and ways.port else ""


def _ssh_command(session: Session, code: str) -> str:
    ways = session.ways_in
    alias = f" -o HostKeyAlias={ways.ssh_alias}" if ways.ssh_alias else ""
    command = f"ssh -t -p {ways.ssh_port}{alias} {_('NAME')}@{ways.host} {code}"
    return command if ways.host and ways.ssh_port else ""


def choices(session: Session, code: str) -> list[Choice]:
    """Return what can be done with the invitation."""
    copy = Choice(_("Copy the invitation"), Copy(_as_message(session, code)), name="copy")
    ways = session.ways_in
    about = _("Choose the address that your friends can reach.")
    network = Field("host", _("Invite by"), ways.hosts, ways.host, _invite_by, about=about)
    return [network.choice(), copy] if len(ways.hosts) > 1 else [copy]


def _invite_by(state: State, name: str, host: str) -> None:
    state.here.ways_in.host = host


def _as_message(session: Session, code: str) -> str:
    ways = {
        _("In a browser:"): link(session, code),
        _("With Sixes installed:"): join_command(session, code),
        _("In any terminal:"): _ssh_command(session, code),
    }
    lines = [_("Come and play Sixes! The code is {code}.", code=code)]
    lines += [f"{caption} {way}" for caption, way in ways.items() if way]
    if session.ways_in.needs_password:
        lines.append(_("Ask me for the password."))
    return "\n".join(lines)


def way_back(state: State) -> list[Text]:
    return [Text(phrases.way_back(state.return_code), "strong")] if state.return_code else []
