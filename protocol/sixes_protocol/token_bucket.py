"""So many at once, and then so many a second. The server and its doors limit rates alike."""

_KEYS_REMEMBERED = 50_000


class TokenBucket:
    """Kept as the time at which it will be full again."""

    __slots__ = ("_burst", "_full_at", "_rate")

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._full_at = float("-inf")

    def wait(self, now: float, tokens: int = 1) -> float:
        """Seconds until there are so many to spend."""
        return max(0.0, self._full_at - now - (self._burst - tokens) / self._rate - 1e-6)

    def spend(self, now: float, tokens: int = 1) -> bool:
        if self.wait(now, tokens):
            return False
        self._full_at = max(self._full_at, now) + tokens / self._rate
        return True


class TokenBuckets:
    """One for each key that has spent anything lately, across connections."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._by_key: dict[str, TokenBucket] = {}

    def wait(self, key: str, now: float) -> float:
        bucket = self._by_key.get(key)
        return bucket.wait(now) if bucket else 0

    def spend(self, key: str, now: float) -> None:
        bucket = self._by_key.pop(key, None) or TokenBucket(self._rate, self._burst)
        bucket.spend(now)
        self._by_key[key] = bucket
        if len(self._by_key) > _KEYS_REMEMBERED:
            del self._by_key[next(iter(self._by_key))]
