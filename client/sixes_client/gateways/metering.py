"""Sharing a gateway's one thread, so that no remote user's flood makes the others wait.

Whatever a connection sends is read in small pieces, and the time that it takes is charged. That
covers every kind of frame, also those that a library answers by itself.

A connection earns a little time of its own, which is enough for playing. It starts with none, so
that connecting again gains nothing. What it needs beyond that comes from a spare share that all
have in common, and it waits while that is overdrawn. So only those who flood wait for one another.
"""

import asyncio
from time import perf_counter, thread_time

from sixes_protocol.ip_addresses import other_machine
from sixes_protocol.token_bucket import TokenBuckets

# Each share is a part of one core, with the seconds that can be saved up.
_FOR_A_CONNECTION = 0.025, 0.1
_SPARE = 0.35, 0.2
_FOR_AN_ADDRESS = 0.3, 2.0  # This bounds what many connections of one guest can earn.
_SECONDS_TO_CONNECT = 0.002
# A longer time means that the system paused the gateway, which is not the remote user's doing.
_MOST_CHARGED_AT_ONCE = 0.05
# What is timed sets off more work, in libraries and in other tasks: up to so many times as much.
_MOST_UNTIMED = 8


class Shares:
    """What the connections of one gateway have in common."""

    def __init__(self, piece_bytes: int) -> None:
        """`piece_bytes` is the most that is read from one connection at once."""
        self.piece = bytearray(piece_bytes)  # One does for all, since each is emptied at once.
        self.addresses = TokenBuckets(*_FOR_AN_ADDRESS)
        self._spare = TokenBuckets(*_SPARE)
        self._worked = thread_time()

    def borrow(self, seconds: float, now: float) -> float:
        """Take time from the spare share, and return how long it will then be overdrawn."""
        before = self._worked
        self._worked = thread_time()
        self._spare.owe(None, now, min(self._worked - before, _MOST_UNTIMED * seconds))
        return self._spare.wait(None, now, 0)


class Meter(asyncio.BufferedProtocol):
    """A protocol that times the work of another, and stands between that and its transport."""

    def __init__(self, transport: asyncio.Transport, shares: Shares, address: str | None) -> None:
        """Meter one connection. With no address, as for a proxy, no address is charged."""
        self.transport = transport
        self._shares = shares
        self.machine = other_machine(address or "")
        self._loop = asyncio.get_running_loop()
        self._saved = 0.0
        self._stopped = False
        self._earning_since = self._loop.time()
        inner = transport.get_protocol()
        assert isinstance(inner, asyncio.Protocol)
        self._inner = inner
        transport.set_protocol(self)
        self._loop.call_soon(self.pay_by_not_reading, _SECONDS_TO_CONNECT)

    async def pay(self, seconds: float) -> None:
        """Charge for work that was done for this connection, and wait until it may go on."""
        await asyncio.sleep(self.charge(seconds))

    def pay_by_not_reading(self, seconds: float) -> None:
        """Charge for work, and read no more until it is paid for."""
        wait = self.charge(seconds)
        # If the protocol has paused the transport itself, it is also the one to resume it.
        if wait and self.transport.is_reading():
            self.transport.pause_reading()
            self._loop.call_later(wait, self.transport.resume_reading)

    def stop_reading(self) -> None:
        """Take nothing more from this connection, but leave it open."""
        self._stopped = True

    def charge(self, seconds: float) -> float:
        """Charge for work, and return the seconds until it is paid for."""
        now = self._loop.time()
        shares = self._shares
        seconds = min(seconds, _MOST_CHARGED_AT_ONCE)
        self._earn(now)
        wait = 0.0
        if seconds <= self._saved:
            self._saved -= seconds
        else:
            wait = shares.borrow(seconds, now)
            self._earning_since = now + wait
        if self.machine:
            shares.addresses.owe(self.machine, now, seconds)
            wait = max(wait, shares.addresses.wait(self.machine, now, 0))
        return wait

    def _earn(self, now: float) -> None:
        if now > self._earning_since:
            rate, most = _FOR_A_CONNECTION
            self._saved = min(most, self._saved + rate * (now - self._earning_since))
            self._earning_since = now

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._shares.piece

    def buffer_updated(self, nbytes: int) -> None:
        if self._stopped:  # It is paused here, since a timer or the protocol may resume it.
            self.transport.pause_reading()
            return
        began = perf_counter()
        self._inner.data_received(bytes(self._shares.piece[:nbytes]))
        self.pay_by_not_reading(perf_counter() - began)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
