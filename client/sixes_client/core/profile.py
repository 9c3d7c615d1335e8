"""What the player came with: a command or a gateway says so, before the core starts."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo

from sixes_client.core.address import Address


@dataclass(slots=True)
class Profile:
    login: str = ""
    language: str = "en"  # This is the locale's.
    last_language: str = ""  # A returning browser's, for the time before its settings have come.
    given_name: str | None = None  # This and the next beat the saved ones, until those are changed.
    given_language: str | None = None
    password: str | None = None
    visual: bool = True  # It is false for someone who is told everything in words.
    script: bool = False  # A program plays, which wants a seat or nothing.
    keyless: bool = False  # This remote user needs a transfer code to come back.
    browser: bool = False  # The player taps, and has no program to quit.
    nameless: bool = False  # A newcomer with no login name is asked for one.
    television: bool = False  # It shows a table, and does nothing.
    zone: tzinfo | None = None  # A browser's, which may not be that of the gateway's machine.
    wrong_code: str = ""  # A newcomer came with it, and it belongs to no table.
    likely_block: Callable[[], str] = str  # It names what may keep this system off its network.
    gateway: Address | None = None  # A remote user came in at this address.
    way_back: str = ""  # This is the command that brought them, without any code.
