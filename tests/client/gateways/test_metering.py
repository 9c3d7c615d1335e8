"""A connection that takes more than its share of a gateway waits, and the others do not."""

import asyncio

import pytest

from sixes_client.gateways import metering
from sixes_client.gateways.metering import Meter, Shares


class Gateway:
    """Its own event loop and stopwatch, on which each piece that is read takes 10 ms."""

    def __init__(self):
        self.now, self.worked, self.timers = 0.0, 0.0, []

    def time(self):
        return self.now

    def call_soon(self, action, *arguments):
        self.call_later(0, lambda: action(*arguments))

    def call_later(self, seconds, action):
        self.timers.append((self.now + seconds, action))

    def run(self, links, seconds):
        """Read from every link that is not paused, and return the share of the time each took."""
        end = self.now + seconds
        while self.now < end:
            self.now += 0.001
            due, self.timers = self.timers, []
            for at, action in due:
                action() if at <= self.now else self.timers.append((at, action))
            for link in filter(Link.is_reading, links):
                link.meter.buffer_updated(1)
        return [link.spent / seconds for link in links]


class Link(asyncio.Protocol):
    """A transport that always has more to read, and its protocol."""

    def __init__(self, gateway, address):
        self.gateway, self.spent, self.reading = gateway, 0.0, True
        self.meter = Meter(self, gateway.shares, address)

    def get_protocol(self):
        return self

    def set_protocol(self, protocol):
        pass

    def is_reading(self):
        return self.reading

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def data_received(self, data):
        self.gateway.now += 0.01
        self.gateway.worked += 0.01
        self.spent += 0.01


@pytest.fixture
def gateway(monkeypatch):
    gateway = Gateway()
    monkeypatch.setattr(metering, "perf_counter", gateway.time)
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: gateway)
    monkeypatch.setattr(metering, "thread_time", lambda: gateway.worked)
    gateway.shares = Shares(512)
    return gateway


def test_ten_floods_from_ten_addresses_leave_more_than_half_of_the_gateway(gateway):
    shares = gateway.run([Link(gateway, f"192.0.2.{number}") for number in range(10)], 60)
    assert sum(shares) < 0.5
    assert max(shares) - min(shares) < 0.01


def test_connecting_again_gains_nothing(gateway):
    floods = [Link(gateway, None) for _ in range(10)]
    spent = 0
    for _ in range(600):
        spent += 0.1 * sum(gateway.run(floods, 0.1))
        for place, link in enumerate(floods):
            link.spent = 0
            if link.is_reading():
                floods[place] = Link(gateway, None)
    assert spent / gateway.now < 0.5


def test_an_address_gets_a_third_however_many_connections_it_makes(gateway):
    shares = gateway.run([Link(gateway, "192.0.2.7") for _ in range(64)], 120)
    assert sum(shares) == pytest.approx(0.3, abs=0.03)


def test_someone_who_only_plays_never_waits_for_a_flood(gateway):
    player, floods = Link(gateway, "192.0.2.8"), [Link(gateway, "192.0.2.7") for _ in range(10)]
    for _ in range(30):
        gateway.run(floods, 1)
        player.meter.buffer_updated(1)
        assert player.is_reading()


def test_a_connection_that_was_stopped_is_not_read_though_a_timer_resumes_it(gateway):
    flood = Link(gateway, None)
    gateway.run([flood], 1)
    spent = flood.spent
    flood.meter.stop_reading()
    gateway.call_later(0.5, flood.resume_reading)
    gateway.run([flood], 1)
    assert flood.spent == spent > 0
    assert not flood.is_reading()
