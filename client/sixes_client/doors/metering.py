"""Sharing a door's one thread, so that no visitor's flood makes the others wait.

Whatever a connection sends is read in small pieces, and the time that it takes is charged to the
connection and to its address. One that has had more than its share is not read until it has paid
that off. That covers every kind of frame, also those that a library answers by itself.
"""

import asyncio
from time import perf_counter

from sixes_protocol.ip_addresses import is_loopback, machine_at
from sixes_protocol.token_bucket import TokenBuckets

# Each share is a part of one core, with the seconds that can be saved up.
_FOR_A_CONNECTION = 0.04, 0.1
_FOR_AN_ADDRESS = 0.3, 2.0
# A longer time means that the system paused the door, which is not the visitor's doing.
_MOST_CHARGED_AT_ONCE = 0.02


class Shares:
    def __init__(self, piece_bytes: int) -> None:
        """`piece_bytes` is the most that is read from one connection at once."""
        self.piece = bytearray(piece_bytes)  # One does for all, since each is emptied at once.
        self.connections = TokenBuckets(*_FOR_A_CONNECTION)
        self.addresses = TokenBuckets(*_FOR_AN_ADDRESS)


class Meter(asyncio.BufferedProtocol):
    """Stands between a transport and the protocol that it had."""

    def __init__(self, transport: asyncio.Transport, shares: Shares, address: str | None) -> None:
        """With no address, as for a proxy, only the connection is charged."""
        self._transport, self._shares = transport, shares
        self._machine = machine_at(address) if address and not is_loopback(address) else None
        self._key = object()  # It is not the meter itself, which the buckets would keep alive.
        inner = transport.get_protocol()
        assert isinstance(inner, asyncio.Protocol)
        self._inner = inner
        transport.set_protocol(self)

    async def pay(self, seconds: float) -> None:
        """Charge for work that was done for this connection, and wait until it may go on."""
        await asyncio.sleep(self._charge(seconds))

    def _charge(self, seconds: float) -> float:
        """Return the seconds until the debt is paid off."""
        now, shares = asyncio.get_running_loop().time(), self._shares
        seconds = min(seconds, _MOST_CHARGED_AT_ONCE)
        shares.connections.owe(self._key, now, seconds)
        wait = shares.connections.wait(self._key, now, 0)
        if self._machine:
            shares.addresses.owe(self._machine, now, seconds)
            wait = max(wait, shares.addresses.wait(self._machine, now, 0))
        return wait

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._shares.piece

    def buffer_updated(self, nbytes: int) -> None:
        began = perf_counter()
        self._inner.data_received(bytes(self._shares.piece[:nbytes]))
        wait = self._charge(perf_counter() - began)
        # If the protocol has paused the transport itself, it is also the one to resume it.
        if wait and self._transport.is_reading():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._transport.resume_reading)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
