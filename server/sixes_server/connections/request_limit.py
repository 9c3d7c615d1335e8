"""How fast one connection may send requests."""

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.token_bucket import TokenBucket
from sixes_server.settings import Settings

_FLOOD_BURSTS = 4  # how many bursts beyond the limit make a flood
_LEAST_WAIT = 0.001  # A shorter one could be lost in rounding.


class RequestLimit:
    __slots__ = ("_excess", "_paced", "_requests", "_settings")

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._requests = TokenBucket(settings.request_rate, settings.request_burst)
        self._excess: TokenBucket | None = None  # Few connections ever need one,
        self._paced: TokenBucket | None = None  # or one of these.

    def pace(self, now: float) -> float:
        """Seconds to wait, or 0 to go ahead. Counted apart, so that others are not refused."""
        if self._paced is None:
            self._paced = TokenBucket(self._settings.request_rate, self._settings.request_burst)
        if self._paced.spend(now):
            return 0
        return max(self._paced.wait(now), _LEAST_WAIT)

    def charge(self, cost: int, now: float) -> None:
        """Raises `too_fast`, and then has charged nothing."""
        if not self._requests.spend(now, cost):
            raise self._too_fast()

    def charge_for_refused(self, now: float) -> None:
        """Raises `too_fast` only at a flood, which should end the connection."""
        if self._requests.spend(now):
            return
        settings = self._settings
        if self._excess is None:
            burst = _FLOOD_BURSTS * settings.request_burst
            self._excess = TokenBucket(settings.request_rate, burst)
        if not self._excess.spend(now):
            raise self._too_fast()

    def _too_fast(self) -> Refusal:
        rate, burst = self._settings.request_rate, self._settings.request_burst
        limit = f"The limit is {rate:g} requests a second, in bursts of {burst}."
        return Refusal(Code.TOO_FAST, limit)
