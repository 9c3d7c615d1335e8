"""A server's address, as people type it or paste it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address

from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.requests import PORT
from sixes_protocol.text import clean

LONGEST_INVITATION = 800

_HOST_AND_CODE = r"""['"]?([^\s`'"]+)['"]?(?:\s+['"]?([a-z-]{4,9})\b)?"""
# A whole invitation has all three. Only the first gives the game's port.
_WAYS_IN = (
    re.compile(rf"(?i)\bsixes\s+join\s+{_HOST_AND_CODE}"),
    re.compile(r"(?i)\bhttps?://(\[[^\]]*\]|[^\s:/]+)(?::\d+)?(?:/([a-z-]{4,9})\b)?"),
    re.compile(rf"(?i)\bssh\s.*?@{_HOST_AND_CODE}"),
)


@dataclass(frozen=True)
class Address:
    host: str
    port: int = PORT

    def __str__(self) -> str:
        return self.host if self.port == PORT else self.with_port

    @property
    def with_port(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, typed: str) -> "Address":
        text = clean(typed)
        with suppress(ValueError):
            return cls(str(IPv6Address(text.removeprefix("[").removesuffix("]"))))
        host, colon, port = text.rpartition(":") if ":" in text else (text, "", str(PORT))
        if host.startswith("[") and host.endswith("]"):
            host = host[1:-1]
        elif colon in host and colon:
            host = ""
        named = 0 < len(host) < 254 and not set(host) & set(" /@[]")
        if not named or not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
            raise UserError(
                _(
                    "“{text}” is not an address. Give HOST, HOST:PORT or [IPv6]:PORT.",
                    text=text[:40],
                )
            )
        return cls(host.lower(), int(port))


@dataclass(frozen=True)
class Found:
    """A server that has announced itself on the network."""

    name: str
    address: Address
    tables: tuple[tuple[str, int], ...]  # Each is a code, with its number of free seats.


def address_and_code(typed: str) -> tuple[Address, str]:
    """Read "ADDRESS CODE", or an invitation, or any line of one. Raises UserError."""
    if pasted := _way_in(typed):
        return Address.parse(pasted[1]), pasted[2] or ""
    address, _space, code = _on_one_line(typed).partition(" ")
    return Address.parse(address), code


def code_in(typed: str) -> str:
    """Return the code of a pasted invitation, or else the text as it is."""
    pasted = _way_in(typed)
    return pasted[2] if pasted and pasted[2] else typed


def _way_in(typed: str) -> re.Match[str] | None:
    text = _on_one_line(typed)
    return next(filter(None, (pattern.search(text) for pattern in _WAYS_IN)), None)


def _on_one_line(typed: str) -> str:
    return clean(" ".join(typed.split()))
