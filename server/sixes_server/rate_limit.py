"""Limits on guesses and on new players."""

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.token_bucket import TokenBuckets


class GuessLimit:
    """Wrong passwords and codes, counted by who made them."""

    def __init__(self, rate: float, burst: int) -> None:
        self._buckets = TokenBuckets(rate, burst)

    def check(self, guesser: str, now: float) -> None:
        """Refuse without looking at the guess: otherwise the refusal would say if it was right."""
        if wait := self._buckets.wait(guesser, now):
            raise Refusal(Code.TOO_FAST, f"Too many wrong guesses. Wait {int(wait) + 1} s.")

    def count_wrong(self, guesser: str, now: float) -> None:
        self._buckets.spend(guesser, now)


class NewPlayerLimit:
    """Each new player is stored for a long time, so one machine may not make them without end."""

    def __init__(self, rate: float, burst: int) -> None:
        self._buckets = TokenBuckets(rate, burst)

    def charge(self, machine: str, now: float) -> None:
        if wait := self._buckets.wait(machine, now):
            told = f"Too many new players from one address. Wait {int(wait) + 1} s."
            raise Refusal(Code.TOO_FAST, told)
        self._buckets.spend(machine, now)
