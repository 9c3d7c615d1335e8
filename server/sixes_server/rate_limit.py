"""Limits on guesses, new players, chat and storage. None is renewed by coming and going."""

from collections.abc import Callable

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, machine_at
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.settings import Settings

# An address may be a whole party's. It gets the bursts of so many people, and the rate of fewer.
_BURSTS_AT_AN_ADDRESS = 30
_RATES_AT_AN_ADDRESS = 10
_RESERVED_BYTES = 100 * 1024 * 1024  # It is left for the machine, and for the games under way.


class GuessLimit:
    """The limit on wrong passwords and codes, counted by who made them."""

    def __init__(self, rate: float, burst: int) -> None:
        self._buckets = TokenBuckets(rate, burst)

    def charge(self, guesser: str, now: float, *, is_wrong: bool) -> None:
        """Count a wrong guess. Over the limit a right one is refused too, or that would tell."""
        if wait := self._buckets.wait(guesser, now):
            raise Refusal(Code.TOO_FAST, f"Too many wrong guesses. Wait {int(wait) + 1} s.")
        if is_wrong:
            self._buckets.spend(guesser, now)


class AddressLimit:
    """How often one machine may make something, such as a player. Loopback has no limit."""

    def __init__(self, what: str, rate: float, burst: int) -> None:
        self._what = what
        self._buckets = TokenBuckets(rate, burst)

    def charge(self, address: str, now: float) -> None:
        """Count one more against an address. Raises `too_fast`, and then has charged nothing."""
        machine = machine_at(address)
        if not is_loopback(address) and not self._buckets.spend(machine, now):
            seconds = int(self._buckets.wait(machine, now)) + 1
            raise Refusal(
                Code.TOO_FAST, f"Too many {self._what} from one address. Wait {seconds} s."
            )


class ChatLimit:
    """The limit on a player's lines and invitations.

    They count by address too, since new players are free.
    """

    def __init__(self, settings: Settings, storage: "StorageLimit") -> None:
        self._storage = storage
        rate = settings.chat_rate
        burst = settings.chat_burst
        self._rate = rate
        self._players = TokenBuckets(rate, burst)
        self._addresses = AddressLimit(
            "chat lines", _RATES_AT_AN_ADDRESS * rate, _BURSTS_AT_AN_ADDRESS * burst
        )

    def charge(self, player: int, address: str, now: float) -> None:
        if self._players.wait(player, now):
            raise Refusal(Code.TOO_FAST, f"The limit is {self._rate:g} chat line a second.")
        self._storage.check(address, now)
        self._addresses.charge(address, now)
        self._storage.charge(address, now)
        self._players.spend(player, now)


class StorageLimit:
    """How fast one machine may add to the database, which by default keeps games for ever.

    Each deal and each line of chat costs one. Loopback has no limit.
    """

    def __init__(self, settings: Settings, free_bytes: Callable[[], float]) -> None:
        self._buckets = TokenBuckets(settings.storage_rate, settings.storage_burst)
        self._free_bytes = free_bytes

    def wait(self, address: str, now: float) -> float:
        """Return the seconds until an address may have more stored."""
        return self._buckets.wait(machine_at(address), now) if _is_remote(address) else 0

    def check(self, address: str, now: float) -> None:
        """Raise a Refusal unless an address may begin something new."""
        if not _is_remote(address):
            return
        if wait := self.wait(address, now):
            why = f"Too many games and chat lines from one address. Wait {int(wait) + 1} s."
            raise Refusal(Code.TOO_FAST, why)
        if self._free_bytes() < _RESERVED_BYTES:
            raise Refusal(
                Code.SERVER_FULL, "This server's disk is nearly full. Tell its administrator."
            )

    def charge(self, address: str, now: float) -> None:
        if _is_remote(address):
            self._buckets.owe(machine_at(address), now, 1)


def _is_remote(address: str) -> bool:
    """Return whether an address is another machine's. A table may have none."""
    return bool(address) and not is_loopback(address)
