"""Rate limits."""

from ipaddress import ip_address, ip_network

from sixes_protocol.errors import Code, Refusal

_GUESSERS_REMEMBERED = 50_000


class Allowance:
    """A token bucket, kept as the time at which it will be full again."""

    __slots__ = ("_burst", "_full_at", "_rate")

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._full_at = float("-inf")

    def wait(self, now: float) -> float:
        """Seconds until there is something to spend."""
        return max(0.0, self._full_at - now - (self._burst - 1) / self._rate - 1e-6)

    def spend(self, now: float) -> bool:
        if self.wait(now):
            return False
        self._full_at = max(self._full_at, now) + 1 / self._rate
        return True


class Guesses:
    """Wrong passwords and codes, counted by who made them, across connections."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._by_guesser: dict[str, Allowance] = {}

    def allow(self, guesser: str, now: float) -> None:
        """Refuse without looking at the guess: otherwise the refusal would say if it was right."""
        allowance = self._by_guesser.get(guesser)
        if allowance and (wait := allowance.wait(now)):
            raise Refusal(Code.TOO_FAST, f"Too many wrong guesses. Wait {int(wait) + 1} s.")

    def count_wrong(self, guesser: str, now: float) -> None:
        allowance = self._by_guesser.pop(guesser, None) or Allowance(self._rate, self._burst)
        allowance.spend(now)
        self._by_guesser[guesser] = allowance
        if len(self._by_guesser) > _GUESSERS_REMEMBERED:
            del self._by_guesser[next(iter(self._by_guesser))]


def guesser_at(address: str) -> str:
    """One IPv6 machine can use any address in its /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback
