"""The codes that tables and tournaments have, and how many each address has opened."""

from collections import deque

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback
from sixes_server.randomness import Randomness
from sixes_server.settings import Settings
from sixes_server.tables.kinds import Setup

PUBLIC_CODE_LETTERS = 4
PRIVATE_CODE_LETTERS = 6
_FREED_REMEMBERED = 500


class CodesInUse:
    def __init__(self, settings: Settings, randomness: Randomness) -> None:
        self._settings = settings
        self._randomness = randomness
        self._origins: dict[str, str] = {}  # The creator's address, for each code.
        self._opened_from: dict[str, list[str]] = {}  # The codes of each address.
        self.just_freed: deque[str] = deque(maxlen=_FREED_REMEMBERED)

    def opened_from(self, address: str) -> list[str]:
        return list(self._opened_from.get(address, ()))

    def address_is_full(self, address: str) -> bool:
        opened = len(self._opened_from.get(address, ()))
        return opened >= self._settings.tables_per_address and not is_loopback(address)

    def server_is_full(self, wanted: int = 1) -> bool:
        return wanted > 0 and len(self._origins) + wanted > self._settings.tables

    def check_room(self, wanted: int = 1, address: str | None = None) -> None:
        """Raise a Refusal unless so many more tables fit the limits."""
        settings = self._settings
        if self.server_is_full(wanted):
            raise Refusal(Code.SERVER_FULL, f"This server's limit is {settings.tables} tables.")
        if address and self.address_is_full(address):
            most = settings.tables_per_address
            raise Refusal(Code.SERVER_FULL, f"The limit is {most} tables from one address.")

    def unused(self, private: bool) -> str:
        letters = PRIVATE_CODE_LETTERS if private else PUBLIC_CODE_LETTERS
        while (code := self._randomness.code(letters)) in self._origins:
            pass
        return code

    def reserve(self, code: str, origin: str) -> None:
        self._origins[code] = origin
        self._opened_from.setdefault(origin, []).append(code)

    def free(self, code: str) -> None:
        origin = self._origins.pop(code)
        self.just_freed.append(code)
        self._opened_from[origin].remove(code)
        if not self._opened_from[origin]:
            del self._opened_from[origin]


def for_log(code: str, setup: Setup) -> str:
    """Hide most of a private code, since it lets anyone in."""
    return f"{code[:2]}****" if setup.private else code
