"""A server's address, as people type it or paste it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address

from sixes_client.errors import UserError
from sixes_client.text.language import _
from sixes_protocol.requests import PORT
from sixes_protocol.text import clean

_INVITATION = re.compile(
    r"""(?i)\b(?:sixes\s+join\s+|ssh\s.*?@)['"]?([^\s`'"]+)['"]?(?:\s+['"]?([a-z-]{4,9})\b)?"""
)
_LINK = re.compile(r"(?i)\bhttps?://(\[[^\]]*\]|[^\s:/]+)(?::\d+)?(?:/([a-z-]{4,9})\b)?")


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
    tables: tuple[tuple[str, int], ...]  # code, free seats


def address_and_code(typed: str) -> tuple[Address, str]:
    """From "ADDRESS CODE", or from any line that Sixes shows as an invitation. Raises UserError."""
    text = clean(typed)
    if pasted := _LINK.search(text) or _INVITATION.search(text):
        return Address.parse(pasted[1]), pasted[2] or ""
    address, _space, code = text.partition(" ")
    return Address.parse(address), code
