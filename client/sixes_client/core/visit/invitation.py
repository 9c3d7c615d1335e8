"""How friends get to this table, and how a visitor gets back."""

from sixes_client.core.scenes import Text
from sixes_client.core.state import State, Visit
from sixes_client.text import phrases
from sixes_client.text.language import _


def link(visit: Visit, code: str) -> str:
    """For a browser, if the server has that door."""
    return f"{visit.ways_in.web}/{code}" if visit.ways_in.web else ""


def ways_in(visit: Visit, code: str) -> list[Text]:
    addresses = visit.ways_in.addresses
    if addresses:
        lines = _way(_("Friends join by typing:"), f"sixes join {addresses[0]} {code}")
    else:
        lines = [Text(_("Friends on this server enter the code {code}.", code=code))]
    if ssh := visit.ways_in.ssh:
        command = f"ssh -t -p {ssh.port} {phrases.name_placeholder()}@{ssh.host} {code}"
        lines += _way(_("or, with nothing installed:"), command)
    if port := visit.ways_in.web_port_taken:
        why = _("Phones cannot join: port {n} is taken. Host again with --web-port 0.", n=port)
        lines.append(Text(why, "strong"))
    elif visit.ways_in.web:
        lines += _way(_("or in a browser:"), link(visit, code))
    if visit.role == "host" and addresses and addresses[0].host in ("127.0.0.1", "::1"):
        lines.append(Text(_("No network: only this machine can join."), "faint"))
    elif hosts := [each.host for each in addresses[1:] if ":" not in each.host][:2]:
        lines.append(
            Text(_("If that fails, try {addresses}.", addresses=", ".join(hosts)), "faint")
        )
    return lines


def _way(caption: str, command: str) -> list[Text]:
    return [Text(caption, inviting=True), Text(command, "command", inviting=True)]


def way_back(state: State) -> list[Text]:
    return [Text(phrases.way_back(state.return_code), "strong")] if state.return_code else []
