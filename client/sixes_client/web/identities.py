"""A remote user is a random secret that their page holds. The gateway derives all else from it.

A cookie would not do, since a browser sends it to every port of the host. Earlier releases did use
one, so a browser that still has it exchanges that token, once, for its secret's.
"""

import hmac
from collections.abc import Mapping

from sixes_protocol.children import WebGatewaySettings


class Identities:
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
