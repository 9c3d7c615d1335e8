"""How friends get to this table, and how a visitor gets back."""

from sixes_client.core.scenes import Text
from sixes_client.core.state import State, Visit
from sixes_client.text import phrases
from sixes_client.text.language import _


def link(visit: Visit, code: str) -> str:
    """For a browser, if the server has that door."""
    return f"{visit.web}/{code}" if visit.web else ""


def ways_in(visit: Visit, code: str) -> list[Text]:
    if not visit.addresses:
        by_code = Text(_("Friends on this server enter the code {code}.", code=code))
        return [by_code, *_by_ssh(visit, code), *by_phone(visit, code)]
    address, *others = visit.addresses
    lines = [Text(_("Friends join by typing:")), Text(f"sixes join {address} {code}", "command")]
    lines += [*_by_ssh(visit, code), *by_phone(visit, code)]
    if visit.role == "host" and address.host in ("127.0.0.1", "::1"):
        lines.append(Text(_("No network: only this machine can join."), "faint"))
    elif hosts := [each.host for each in others if ":" not in each.host][:2]:
        lines.append(
            Text(_("If that fails, try {addresses}.", addresses=", ".join(hosts)), "faint")
        )
    return lines


def _by_ssh(visit: Visit, code: str) -> list[Text]:
    if visit.ssh is None:
        return []
    command = f"ssh -t -p {visit.ssh.port} {_('NAME')}@{visit.ssh.host} {code}"
    return [Text(_("or, with nothing installed:")), Text(command, "command")]


def by_phone(visit: Visit, code: str) -> list[Text]:
    if port := visit.web_port_taken:
        why = _("Phones cannot join: port {n} is taken. Host again with --web-port 0.", n=port)
        return [Text(why, "strong")]
    return [Text(_("or in a browser:")), Text(link(visit, code), "command")] if visit.web else []


def way_back(state: State) -> list[Text]:
    return [Text(phrases.way_back(state.return_code), "strong")] if state.return_code else []
