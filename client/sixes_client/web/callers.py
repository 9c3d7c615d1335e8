"""Who a request is from, where it comes from, and whether it was meant for this gateway."""

import hmac
import re
import socket
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web

from sixes_client.gateways.parent import log
from sixes_client.text.language import LANGUAGES, _
from sixes_protocol.children import WebGatewaySettings
from sixes_protocol.ip_addresses import other_machine, plain_address
from sixes_protocol.text import printable

# Home routers and VPNs name a machine under these. No stranger can point such a name at an address
# of their choosing, which is what DNS rebinding needs.
_HOME_DOMAIN = (
    r"local|lan|home|home\.arpa|internal|localdomain|fritz\.box|speedport\.ip|attlocal\.net"
    r"|mshome\.net|netbird\.cloud|[a-z0-9-]+\.ts\.net"
)
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


@dataclass(frozen=True)
class Caller:
    address: str
    machine: str | None  # The limits on one address count by this.
    dialled: str  # The remote user knows this machine by this name.
    language: str
    browser_language: str  # No player of Sixes has chosen this one.


class Callers:
    def __init__(self, settings: WebGatewaySettings) -> None:
        self._url = settings.url
        self._proxies = [ip_network(each) for each in settings.proxies]
        own = socket.gethostname().lower()
        self._names = {own, "localhost", urlsplit(settings.url).hostname, settings.public_name}
        self._home_name = re.compile(rf"{re.escape(own.partition('.')[0])}(\.({_HOME_DOMAIN}))?")
        self._has_warned = False

    def of(self, request: web.BaseRequest) -> Caller:
        """Return who is calling.

        Raises the refusal of a request for another site, whose name has been pointed here.
        """
        dialled = self._own_name(request.headers.get("Host", ""))
        if dialled is None:
            why = _(
                "This server does not go by that name. Use its address, or have the host start it"
                " with --public-name."
            )
            raise web.HTTPForbidden(text=why)
        address = self._address(request)
        languages = language_wanted(request), _browser_language(request)
        return Caller(address, other_machine(address), dialled, *languages)

    def check_origin(self, request: web.BaseRequest) -> None:
        """Refuse a socket from another site's page.

        Any site's script may open one, and reach a server that only the remote user can reach.
        """
        ours = f"http://{request.host}".lower(), self._url or None
        origin = request.headers.get("Origin", "").lower()
        if origin not in ours:
            if origin == f"https://{request.host}".lower() and not self._has_warned:
                self._has_warned = True
                log(f"refused a page that a proxy serves. Set --web-url {printable(origin)[:120]}")
            raise web.HTTPForbidden(text=_("Only this server's own page may play here."))

    def is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._proxies)

    def _own_name(self, header: str) -> str | None:
        with suppress(ValueError):
            name = (urlsplit(f"//{header}").hostname or "").removesuffix(".")
            is_ours = name in self._names or self._home_name.fullmatch(name)
            return name if name and is_ours else str(ip_address(name))
        return None

    def _address(self, request: web.BaseRequest) -> str:
        """Return the remote user's address.

        Each proxy adds its own caller at the end of the header, and anyone may write what stands
        before that.
        """
        address = plain_address(request.remote or "0.0.0.0")
        hops = ",".join(request.headers.getall("X-Forwarded-For", [])).replace(",", " ").split()
        try:
            while hops and self.is_proxy(address):
                address = plain_address(_without_port(hops.pop()))
        except ValueError:
            raise web.HTTPBadRequest(text="X-Forwarded-For must list IP addresses.") from None
        return address


def _without_port(hop: str) -> str:
    """Drop the caller's port, which some proxies add."""
    found = _WITH_PORT.fullmatch(hop)
    return (found[1] or found[2]) if found else hop


def language_wanted(request: web.BaseRequest) -> str:
    """Return the one that the page was last in, or else the browser's."""
    if (last := request.cookies.get("sixes-language")) in LANGUAGES:
        return last
    return _browser_language(request)


def _browser_language(request: web.BaseRequest) -> str:
    preferred = request.headers.get("Accept-Language", "").lower().split(",")
    codes = (each.partition(";")[0].partition("-")[0].strip() for each in preferred)
    return next((code for code in codes if code in LANGUAGES), "en")


class Identities:
    """A remote user is a random secret that their page holds. The gateway derives all else from it.

    A cookie would not do, since a browser sends it to every port of the host. Earlier releases did
    use one, so a browser that still has it exchanges that token, once, for its secret's.
    """

    def __init__(self, settings: WebGatewaySettings) -> None:
        self._key = bytes.fromhex(settings.token_key)
        self._password = settings.password

    def token_of(self, secret: str) -> str:
        return self._keyed("page", secret)

    def old_token_in(self, cookies: Mapping[str, str]) -> str | None:
        cookie = cookies.get(f"sixes-{self._keyed('cookie')[:8]}")
        return self._keyed("web", cookie) if cookie else None

    def ticket(self, token: str) -> str:
        """Return what shows later that this user knew the password, so the page need not keep
        that.
        """
        return self._keyed("ticket", token, self._password) if self._password else ""

    def password_for(self, token: str, ticket: str) -> str | None:
        good = hmac.compare_digest(ticket.encode(), self.ticket(token).encode())
        return self._password if good and ticket else None

    def _keyed(self, *parts: str) -> str:
        return hmac.new(self._key, "\0".join(parts).encode(errors="replace"), "sha256").hexdigest()
