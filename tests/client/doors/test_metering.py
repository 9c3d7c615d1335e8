"""A connection that takes more than its share of a door waits, and the others do not."""

import asyncio

import pytest

from sixes_client.doors import metering
from sixes_client.doors.metering import Meter, Shares


class Door:
    """Its own event loop and stopwatch, on which each piece that is read takes 10 ms."""

    def __init__(self):
        self.now, self.timers, self.shares = 0.0, [], Shares(512)

    def time(self):
        return self.now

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

    def __init__(self, door, address):
        self.door, self.spent, self.reading = door, 0.0, True
        self.meter = Meter(self, door.shares, address)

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
        self.door.now += 0.01
        self.spent += 0.01


@pytest.fixture
def door(monkeypatch):
    door = Door()
    monkeypatch.setattr(metering, "perf_counter", door.time)
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: door)
    return door


def test_a_flood_gets_a_twenty_fifth_of_the_door(door):
    assert door.run([Link(door, "192.0.2.7")], 60) == [pytest.approx(0.04, abs=0.005)]


def test_an_address_gets_a_third_however_many_connections_it_makes(door):
    flood = [Link(door, "192.0.2.7") for _ in range(40)]
    *theirs, another = door.run([*flood, Link(door, "192.0.2.8")], 120)
    assert sum(theirs) == pytest.approx(0.3, abs=0.03)
    assert another == pytest.approx(0.04, abs=0.005)
