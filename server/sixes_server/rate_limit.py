"""Rate limits."""

from sixes_protocol.errors import Code, Refusal

_GUESSERS_REMEMBERED = 50_000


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


class GuessLimit:
    """Wrong passwords and codes, counted by who made them, across connections."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._by_guesser: dict[str, TokenBucket] = {}

    def check(self, guesser: str, now: float) -> None:
        """Refuse without looking at the guess: otherwise the refusal would say if it was right."""
        bucket = self._by_guesser.get(guesser)
        if bucket and (wait := bucket.wait(now)):
            raise Refusal(Code.TOO_FAST, f"Too many wrong guesses. Wait {int(wait) + 1} s.")

    def count_wrong(self, guesser: str, now: float) -> None:
        bucket = self._by_guesser.pop(guesser, None) or TokenBucket(self._rate, self._burst)
        bucket.spend(now)
        self._by_guesser[guesser] = bucket
        if len(self._by_guesser) > _GUESSERS_REMEMBERED:
            del self._by_guesser[next(iter(self._by_guesser))]
