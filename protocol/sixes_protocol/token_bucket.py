"""So many at once, and then so many a second. The server and its gateways limit rates alike.

A bucket is kept as the time at which it will be full again, so one that is full takes no memory.
"""

from collections import OrderedDict
from collections.abc import Hashable

_MOST_KEYS = 50_000


class TokenBuckets:
    """A bucket for each key: a player or an address, so that a new connection does not fill it."""

    __slots__ = ("_burst", "_full_at", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()  # The latest to spend is last.

    def wait(self, key: Hashable, now: float, tokens: float = 1) -> float:
        """Return the seconds until there are so many tokens to spend."""
        full_at = self._full_at.get(key, now)
        return max(0.0, full_at - now - (self._burst - tokens) / self._rate - 1e-6)

    def spend(self, key: Hashable, now: float, tokens: float = 1) -> bool:
        """Take the tokens if they are there, and return whether they were."""
        if self.wait(key, now, tokens):
            return False
        self.owe(key, now, tokens)
        return True

    def owe(self, key: Hashable, now: float, tokens: float) -> None:
        """Take the tokens for work that is done already, even if that leaves a debt."""
        full_at = self._full_at
        full_at[key] = max(full_at.pop(key, now), now) + tokens / self._rate
        # Dropping up to two for each that is added keeps the rest from piling up.
        for _ in range(2):
            oldest, when = next(iter(full_at.items()))
            if oldest == key or (when > now and len(full_at) <= _MOST_KEYS):
                return
            del full_at[oldest]
