"""The limits on connections: in all, and from one address."""

from collections import Counter

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, machine_at
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.connections.connection import Connection
from sixes_server.settings import Settings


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
