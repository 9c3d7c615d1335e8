"""What all the tables of one server share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from sixes_server.lobby.outbox import Outbox
from sixes_server.settings import Settings

# Consonants only, so no code spells a word; none that can pass for a digit or for each other.
CODE_LETTERS = "CDFHJKMNPRTVWXY"


@dataclass(frozen=True, slots=True)
class House:
    settings: Settings
    outbox: Outbox
    chance: Random  # shuffles and codes: the operating system's, outside tests
    whim: Random  # bots' choices, kept apart so that they say nothing of the next deal
    ids: Iterator[int]
    tally: Counter[str] = field(default_factory=Counter)

    def code(self, letters: int) -> str:
        return "".join(self.chance.choices(CODE_LETTERS, k=letters))

    def secret(self) -> str:
        return self.chance.randbytes(32).hex()
