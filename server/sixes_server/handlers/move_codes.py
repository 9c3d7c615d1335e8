"""The codes with which a player moves to another device."""

from dataclasses import dataclass
from typing import NamedTuple

from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_server.connections.bans import Bans
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import hashed
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import GuessLimit
from sixes_server.settings import DAY
from sixes_server.store import facts
from sixes_server.store.records import Records
from sixes_server.table.table import Table

CODE_SECONDS = 7 * DAY
UNDO_SECONDS = 7 * DAY  # For so long, the device that a player has left can take them back.


class Owner(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True, kw_only=True)
class MoveCodes:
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
        found = self.records.holder_of(hashed(plain_code(code)), CODE_SECONDS)
        if found is None:
            self.guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_PLAYER, "That code is wrong, used or too old.")
        owner = Owner(*found)
        self.bans.check(owner.id)
        return owner


def check_one_hand(lobby: Lobby, was: int, becomes: int) -> None:
    """Refuse a change of player that would show one device two hands of a round."""
    for table in lobby.tables.values():
        seen = _hand_seen(table, was)
        if seen is not None and _hand_seen(table, becomes) not in (None, seen):
            raise Refusal(Code.NOT_NOW, "You have seen another hand of the round in play.")


def pass_on_hands_seen(lobby: Lobby, was: int, becomes: int, now: float) -> None:
    """Hold the hands that a device has seen against the player whom it becomes."""
    for table in list(lobby.tables.values()):
        if (seen := _hand_seen(table, was)) is not None:
            lobby.change(table, now, table.hands_seen.setdefault, becomes, seen)


def _hand_seen(table: Table, id: int) -> int | None:
    if not table.turn_open:
        return None
    seats = (seat for player, seat in table.seating.audience() if player.id == id)
    seat = next(seats, None)
    return table.hands_seen.get(id) if seat is None else seat
