"""What the player came with: a command or a door says so, before the core starts."""

from dataclasses import dataclass
from datetime import tzinfo

from sixes_client.core.address import Address


@dataclass(slots=True)
class Profile:
    login: str = ""
    language: str = "en"  # the locale's
    given_name: str | None = None  # like the next, this beats the saved one until that is changed
    given_language: str | None = None
    password: str | None = None
    visual: bool = True  # false for someone who is told everything in words
    script: bool = False  # a program, which wants a seat or nothing
    keyless: bool = False  # a visitor who needs the move code to come back
    browser: bool = False  # who taps and does not type, and has no program to quit
    nameless: bool = False  # a newcomer with no login, so they are asked
    moved: bool = False  # The last player on this device has gone to another.
    television: bool = False  # shows a table, and does nothing
    zone: tzinfo | None = None  # A browser's, which may not be that of the door's machine.
    wrong_code: str = ""  # A newcomer came with it, and it belongs to no table.
    door: Address | None = None  # that a visitor came in by
    way_back: str = ""  # the command that brought them, but for any code
