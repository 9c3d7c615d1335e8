"""How fast a player may send requests, over however many connections."""

from collections.abc import Hashable

import trio

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.settings import Settings

_FLOOD_BURSTS = 4  # So many bursts beyond the limit make a flood.


class RequestLimit:
    """The limit on the rate of requests. Each method takes the `payer` of a connection."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        rate = settings.request_rate
        burst = settings.request_burst
        self._requests = TokenBuckets(rate, burst)
        self._excess = TokenBuckets(rate, _FLOOD_BURSTS * burst)
        self._paced = TokenBuckets(rate, burst)  # These are apart, so that others are not refused.
        self._turn = trio.Lock()

    async def take_turn(self) -> None:
        """Let every move that has arrived go first, and then those who were waiting.

        The lock passes on once in each round of the scheduler, so a round has one costly request.
        """
        async with self._turn:
            pass

    async def pace(self, payer: Hashable) -> None:
        """Wait before a slice of long work, which over the limit is slowed and not refused."""
        now = trio.current_time()
        wait = self._paced.wait(payer, now)
        self._paced.owe(payer, now, 1)
        if wait:
            await trio.sleep(wait)
        await self.take_turn()

    def charge(self, payer: Hashable, cost: int, now: float) -> None:
        """Count a request against its payer. Raises `too_fast`, and then has charged nothing."""
        if not self._requests.spend(payer, now, cost):
            raise self._too_fast()

    def charge_for_refused(self, payer: Hashable, now: float) -> None:
        """Count a request that was refused.

        Raises `too_fast` only at a flood, which should end the connection.
        """
        if not (self._requests.spend(payer, now) or self._excess.spend(payer, now)):
            raise self._too_fast()

    def _too_fast(self) -> Refusal:
        rate = self._settings.request_rate
        burst = self._settings.request_burst
        limit = f"The limit is {rate:g} requests a second, in bursts of {burst}."
        return Refusal(Code.TOO_FAST, limit)
