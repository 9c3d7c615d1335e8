"""What the page and the gateway say to each other, as JSON. Both come from one release."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from sixes_client.core.intents import Intent
from sixes_client.core.scenes import Line
from sixes_client.web.page_words import Words

_Short = Annotated[str, Meta(max_length=64)]
_Secret = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]


# From the page


class Arrival(Struct, frozen=True, tag=True):
    """The first message of a page."""

    tab: _Short  # It is random, and the same until the page is loaded again.
    secret: _Secret = ""  # It is empty if the browser will not store one.
    code: _Short = ""
    watch: bool = False
    # The page came back by itself, and so must not take over from another tab.
    resumed: bool = False
    ticket: _Short = ""
    zone: _Short = ""  # An example is "Europe/Madrid".


class Probe(Struct, frozen=True, tag=True):
    """A request for any answer, since a socket can die without a word."""


FromPage = Probe | Intent


# From the gateway


class QrCode(Struct, frozen=True):
    side: int
    path: str  # It is an SVG path.


class File(Struct, frozen=True):
    name: str
    text: str


class Parting(Struct, frozen=True, omit_defaults=True):
    text: str
    final: bool  # The page then comes back only if the player says so.


class Update(Struct, omit_defaults=True):
    """What has changed since the last update on this socket."""

    now: float  # It is on the scene's clock.
    version: str = ""  # The page's files have this version.
    scene: dict[str, Any] = {}
    table: dict[str, Any] = {}
    lines: list[Line] = []
    first_line: int = 0  # The log has lost those before it. A new `edition` replaces them all.
    words: Words | None = None
    qr_code: QrCode | None = None
    ticket: str = ""
    file: File | None = None
    parting: Parting | None = None
