"""A server's address, as people type it or paste it."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address

from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.codes import CODE_LETTERS, TRANSFER_CODE_LETTERS, plain_code
from sixes_protocol.requests import PORT
from sixes_protocol.text import clean, printable

LONGEST_INVITATION = 800

# In small letters, only a code's own letters can tell it from the next word of a sentence.
_CODE = rf"((?-i:[A-Z]{{4}}(?:-*[A-Z]{{4}}|[A-Z]{{2}})?)|[{CODE_LETTERS}-]{{4,10}})\b"
# A whole invitation has the first three. Only the first gives the game's port.
_WAYS_IN = (
    re.compile(rf"(?i)\bsixes join ([^ /]+)(?: {_CODE}| |$)"),
    re.compile(rf"(?i)\bhttps?://(\[[^\]]*\]|[^ :/?]+)(?::\d+)?(?:(?:/move/|/? ?){_CODE})?"),
    re.compile(rf"(?i)\bssh .*?@([^ ]+)(?: {_CODE})?"),
    re.compile(rf"(?i)^(\[[^\]]*\]|[^ :/]+)(?::\d+)?/(?:move/)?{_CODE}"),
)
_CODE_IN_A_SENTENCE = re.compile(rf"\b[{CODE_LETTERS}]{{4}}[{CODE_LETTERS}-]{{0,5}}\b")
_MARKED_UP_LINKS = (  # These are Markdown's and Slack's.
    re.compile(r"\[(?P<text>[^\]]*)\]\((?P<url>[^ )]*)\)"),
    re.compile(r"<(?P<url>[^ |>]*)\|(?P<text>[^>]*)>"),
)
_QUOTES_AND_BRACKETS = re.compile(r"""[`'"“”„‟‘’‚«»‹›「」<>(){}*|]""")
_BRACKETS_OF_NO_IPV6 = re.compile(r"\[([^\[\]:]*:?[^\[\]:]*)\]")
_PUNCTUATION = ".,;!?¡¿。_~"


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
    text = unwrapped(typed)
    if pasted := _way_in(text):
        return Address.parse(pasted[1]), pasted[2] or ""
    address, _space, code = text.removeprefix("$ ").partition(" ")
    return Address.parse(address), code_in(code)


def code_in(typed: str) -> str:
    """Return the code of a pasted invitation, or of a sentence, or else the text itself."""
    text = unwrapped(typed)
    if (pasted := _way_in(text)) and pasted[2]:
        return pasted[2]
    is_sentence = len(plain_code(text)) > TRANSFER_CODE_LETTERS
    named = _CODE_IN_A_SENTENCE.search(text) if is_sentence else None
    return named[0] if named else text or typed


def unwrapped(typed: str) -> str:
    """Return a text's words, without what a chat app or a sentence has put around them."""
    text = unicodedata.normalize("NFKC", printable(typed)).replace("—", "--")
    text = re.sub("[‐‑‒–―−]", "-", text)
    for link in _MARKED_UP_LINKS:  # An app makes a link of a bare address too.
        text = link.sub(lambda it: it["text"] if it["text"] in it["url"] else it["url"], text)
    text = _BRACKETS_OF_NO_IPV6.sub(r" \1 ", _QUOTES_AND_BRACKETS.sub(" ", text))
    return " ".join(filter(None, (word.strip(_PUNCTUATION) for word in text.split())))


def _way_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in _WAYS_IN)), None)
