"""The limits on connections, and on how fast a player may send requests over any number."""

from collections import Counter
from collections.abc import Hashable

import trio

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, machine_at
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.connections.connection import Connection
from sixes_server.settings import Settings

_FLOOD_BURSTS = 4  # So many bursts beyond the limit make a flood.


class Capacity:
    def __init__(self, settings: Settings) -> None:
        self.most = settings.connections
        self._most_from_one = settings.connections_per_address
        self._from: Counter[str] = Counter()
        # Each costs a handshake. Everyone at an address can come back five times in a row.
        self._arrivals = TokenBuckets(settings.request_rate, 5 * settings.connections_per_address)
        self.admitted: set[Connection] = set()
        # Those over a limit stay just long enough to be told, in TLS if that is what they speak.
        self.turned_away: dict[Connection, str] = {}

    def is_flooding(self, address: str, now: float) -> bool:
        """Count a new connection, and return whether its address is making them too fast."""
        return not is_loopback(address) and not self._arrivals.spend(machine_at(address), now)

    def add(self, connection: Connection) -> None:
        address = connection.address
        if len(self.admitted) >= self.most:
            limit = f"This server's limit is {self.most} connections."
            self.turned_away[connection] = limit
        elif self._from[address] >= self._most_from_one and not is_loopback(address):
            limit = f"The limit is {self._most_from_one} connections from one address."
            self.turned_away[connection] = limit
        else:
            self.admitted.add(connection)
            self._from[address] += 1

    def remove(self, connection: Connection) -> None:
        self.turned_away.pop(connection, None)
        if connection in self.admitted:
            self.admitted.remove(connection)
            self._from[connection.address] -= 1
            if not self._from[connection.address]:
                del self._from[connection.address]

    def change_address(self, connection: Connection, address: str) -> None:
        self.remove(connection)
        connection.address = address
        self.add(connection)

    def check(self, connection: Connection) -> None:
        if limit := self.turned_away.get(connection):
            raise Refusal(Code.SERVER_FULL, limit)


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
