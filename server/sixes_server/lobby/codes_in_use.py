"""The codes that tables and tournaments have, and how many each address has opened."""

from collections import deque
from operator import countOf

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import other_machine
from sixes_server.randomness import Randomness
from sixes_server.settings import Settings
from sixes_server.tables.kinds import Setup

PUBLIC_CODE_LETTERS = 4
PRIVATE_CODE_LETTERS = 6
_FREED_REMEMBERED = 500
_MOST_WITH_SHORT_CODES = 10_000  # There are only 50,625 such codes, and a table may sleep for ever.


class CodesInUse:
    def __init__(self, settings: Settings, randomness: Randomness) -> None:
        self._settings = settings
        self._randomness = randomness
        self._origins: dict[str, str] = {}  # The creator's address, for each code.
        self.asleep: set[str] = set()  # These are taken, and count against no limit.
        self.just_freed: deque[str] = deque(maxlen=_FREED_REMEMBERED)

    def check_room(self, wanted: int = 1, address: str = "") -> None:
        """Raise a Refusal unless so many more tables fit the limits."""
        settings = self._settings
        if wanted > 0 and len(self._origins) + wanted > settings.tables:
            raise Refusal(Code.SERVER_FULL, f"This server's limit is {settings.tables} tables.")
        most = settings.tables_per_address
        if other_machine(address) and countOf(self._origins.values(), address) >= most:
            raise Refusal(Code.SERVER_FULL, f"The limit is {most} tables from one address.")

    def unused(self, private: bool) -> str:
        letters = PRIVATE_CODE_LETTERS if private else PUBLIC_CODE_LETTERS
        while (code := self._randomness.code(letters)) in self._origins or code in self.asleep:
            if len(self.asleep) > _MOST_WITH_SHORT_CODES:
                letters = PRIVATE_CODE_LETTERS
        return code

    def reserve(self, code: str, origin: str) -> None:
        self._origins[code] = origin
        self.asleep.discard(code)

    def free(self, code: str, *, is_asleep: bool = False) -> None:
        del self._origins[code]
        if is_asleep:
            self.asleep.add(code)
        else:
            self.just_freed.append(code)


def for_log(code: str, setup: Setup) -> str:
    """Hide most of a private code, since it lets anyone in."""
    return f"{code[:2]}****" if setup.private else code
