"""A visitor is a random cookie. All else about them is derived from it, so nothing is stored."""

import hmac
import re
import secrets

from aiohttp import web

from sixes_protocol.children import WebDoorSettings

_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_KEPT_SECONDS = 400 * 24 * 3600  # Browsers allow no longer.


class Identities:
    def __init__(self, settings: WebDoorSettings) -> None:
        self._key = bytes.fromhex(settings.token_key)
        self._password = settings.password
        # Cookies ignore the port, and two servers on one machine must not overwrite each other's.
        self._name = f"sixes-{self._keyed('cookie')[:8]}"

    def give_cookie(self, request: web.BaseRequest, page: web.Response, *, secure: bool) -> None:
        value = self._cookie(request) or secrets.token_urlsafe(32)
        page.set_cookie(
            self._name, value, max_age=_KEPT_SECONDS, httponly=True, samesite="Lax", secure=secure
        )

    def token_of(self, request: web.BaseRequest) -> str | None:
        cookie = self._cookie(request)
        return self._keyed("web", cookie) if cookie else None

    def ticket(self, token: str) -> str:
        """Return what shows later that this visitor knew the password, so the page need not keep
        that.
        """
        return self._keyed("ticket", token, self._password) if self._password else ""

    def password_for(self, token: str, ticket: str) -> str | None:
        good = hmac.compare_digest(ticket.encode(), self.ticket(token).encode())
        return self._password if good and ticket else None

    def _cookie(self, request: web.BaseRequest) -> str | None:
        cookie = request.cookies.get(self._name, "")
        return cookie if _COOKIE.fullmatch(cookie) else None

    def _keyed(self, *parts: str) -> str:
        return hmac.new(self._key, "\0".join(parts).encode(errors="replace"), "sha256").hexdigest()
