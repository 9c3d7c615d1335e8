"""Limits on guesses, new players, chat and storage. None is renewed by coming and going."""

from collections.abc import Callable

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import other_machine
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.players.players import Player
from sixes_server.settings import Settings

# An address may be a whole party's. It gets the bursts of so many people, and the rate of fewer.
_BURSTS_AT_AN_ADDRESS = 30
_RATES_AT_AN_ADDRESS = 10
_RESERVED_BYTES = 100 * 1024 * 1024  # It is left for the machine, and for the games under way.


class Limit:
    """How often each machine or player may do something. With None, nothing is limited."""

    def __init__(self, what: str, rate: float, burst: int) -> None:
        self._what = what
        self._buckets = TokenBuckets(rate, burst)

    def wait(self, who: str | None, now: float) -> float:
        return self._buckets.wait(who, now) if who else 0

    def charge(self, who: str | None, now: float, *, counts: bool = True) -> None:
        """Count one more. Raises `too_fast`, and then has charged nothing.

        What does not count is refused too, or the refusal of a guess would say if it was right.
        """
        if wait := self.wait(who, now):
            raise Refusal(Code.TOO_FAST, f"Too many {self._what}. Wait {int(wait) + 1} s.")
        if counts:
            self.owe(who, now)

    def owe(self, who: str | None, now: float) -> None:
        """Count one more, even beyond the limit."""
        if who:
            self._buckets.owe(who, now, 1)


class StorageLimit(Limit):
    """How fast one machine may add to the database, which by default keeps games for ever.

    Each deal and each line of chat costs one.
    """

    def __init__(self, settings: Settings, free_bytes: Callable[[], float]) -> None:
        what = "games and chat lines from one address"
        super().__init__(what, settings.storage_rate, settings.storage_burst)
        self._free_bytes = free_bytes

    def check(self, address: str, now: float) -> None:
        """Raise a Refusal unless an address may begin something new."""
        self.charge(machine := other_machine(address), now, counts=False)
        if machine and self._free_bytes() < _RESERVED_BYTES:
            why = "This server's disk is nearly full. Tell its administrator."
            raise Refusal(Code.SERVER_FULL, why)


class ChatLimit:
    """The limit on lines and invitations. They count by address too, since new players are free."""

    def __init__(self, settings: Settings, storage: StorageLimit) -> None:
        self._storage = storage
        self._rate = rate = settings.chat_rate
        self._players = TokenBuckets(rate, settings.chat_burst)
        shared = _RATES_AT_AN_ADDRESS * rate, _BURSTS_AT_AN_ADDRESS * settings.chat_burst
        self._machines = Limit("chat lines from one address", *shared)

    def charge(self, player: Player, now: float) -> None:
        if self._players.wait(player.id, now):
            raise Refusal(Code.TOO_FAST, f"The limit is {self._rate:g} chat line a second.")
        self._storage.check(player.address, now)
        self._machines.charge(machine := other_machine(player.address), now)
        self._storage.owe(machine, now)
        self._players.spend(player.id, now)
