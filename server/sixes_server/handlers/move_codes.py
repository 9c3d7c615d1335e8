"""The codes with which a player moves to another device."""

from dataclasses import dataclass
from typing import NamedTuple

from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_server.connections.bans import Bans
from sixes_server.outbox import Outbox
from sixes_server.players import hashed
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import GuessLimit
from sixes_server.settings import DAY, Settings
from sixes_server.store import facts
from sixes_server.store.records import Records


class Owner(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True, kw_only=True)
class MoveCodes:
    settings: Settings
    outbox: Outbox
    records: Records
    bans: Bans
    guesses: GuessLimit
    randomness: Randomness

    def give(self, player: int) -> str:
        """Return a new code for a player. It replaces any earlier one."""
        code = self.randomness.move_code()
        self.outbox.record(facts.MoveCodeGiven(player, hashed(code)))
        return f"{code[:4]}-{code[4:]}"

    def owner_of(self, code: str, address: str, now: float) -> Owner:
        """Return whose a code is, or raise a Refusal. A wrong code counts as a guess."""
        guesser = machine_at(address)
        self.guesses.check(guesser, now)
        lifetime = self.settings.keep_paused_days * DAY
        found = self.records.holder_of(hashed(plain_code(code)), lifetime)
        if found is None:
            self.guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_PLAYER, "That code is wrong, used or too old.")
        owner = Owner(*found)
        self.bans.check(owner.id)
        return owner
