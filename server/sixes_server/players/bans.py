"""The players and addresses that the administrator keeps out."""

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import name_key
from sixes_server.store.outbox import Outbox

_BAN = "REPLACE INTO bans VALUES (:who, :label)"
_LIFT = "DELETE FROM bans WHERE who = :who"


def banned() -> Refusal:
    return Refusal(Code.BANNED, "This server's administrator has banned you.")


def ban_key(player: int) -> str:
    """Return what a player is banned under. An address is banned under itself."""
    return f"player {player}"


class Bans:
    def __init__(self, stored: dict[str, str], outbox: Outbox) -> None:
        self._labels = stored  # It maps a `ban_key` or an address to the name or the address.
        self._outbox = outbox

    def labels(self) -> list[str]:
        return sorted(self._labels.values())

    def has_player(self, player: int) -> bool:
        return ban_key(player) in self._labels

    def check(self, player: int | None, address: str = "") -> None:
        if address in self._labels or (player and self.has_player(player)):
            raise banned()

    def add(self, who: str, label: str) -> None:
        self._labels[who] = label
        self._outbox.write(_BAN, who=who, label=label)

    def lift(self, named: str) -> bool:
        """Lift a ban by its address or its label. Return False if there was no such ban."""
        key = name_key(named)
        lifted = [
            who for who, label in self._labels.items() if named == who or name_key(label) == key
        ]
        for who in lifted:
            del self._labels[who]
            self._outbox.write(_LIFT, who=who)
        return bool(lifted)
