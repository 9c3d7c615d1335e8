"""What all the tables of one server share."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from sixes_server.lobby.outbox import Outbox
from sixes_server.settings import Settings


@dataclass(frozen=True, slots=True)
class House:
    settings: Settings
    outbox: Outbox
    chance: Random  # shuffles and codes: the operating system's, outside tests
    whim: Random  # bots' choices, kept apart so that they say nothing of the next deal
    ids: Iterator[int]
