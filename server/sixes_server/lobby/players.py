"""Who is here: everyone who is connected or holds a seat, each under a name of their own."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import cells, clean, clip, name_key
from sixes_server.lobby.allowance import Allowance
from sixes_server.lobby.outbox import Link
from sixes_server.settings import Settings

if TYPE_CHECKING:
    from sixes_server.lobby.table import Table


def player_id(token: str) -> str:
    """All that the server keeps of a token. Tokens are random, so the hash needs no salt."""
    return sha256(token.encode()).hexdigest()


@dataclass(eq=False, slots=True)
class Player:
    id: str
    name: str
    chatter: Allowance
    link: Link | None = None
    address: str = ""
    table: "Table | None" = None


class Players:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.by_id: dict[str, Player] = {}
        self.by_name: dict[str, Player] = {}

    def add(self, id: str, name: str) -> Player:
        chatter = Allowance(self._settings.chat_rate, self._settings.chat_burst)
        player = self.by_id[id] = Player(id, self._unused(name), chatter)
        self.by_name[name_key(player.name)] = player
        return player

    def rename(self, player: Player, name: str) -> None:
        del self.by_name[name_key(player.name)]
        player.name = self._unused(name)
        self.by_name[name_key(player.name)] = player

    def rekey(self, player: Player, id: str) -> None:
        self.by_id[id] = self.by_id.pop(player.id)
        player.id = id

    def check_name(self, asked: str) -> str:
        name, most = clean(asked), self._settings.name_cells
        if not name_key(name) or cells(name) > most:
            raise Refusal(Code.BAD_MESSAGE, f"A name takes 1 to {most} cells on screen.")
        return name

    def release(self, player: Player) -> None:
        """Forget a player who is neither connected nor seated, and so free their name."""
        if player.link is None and player.table is None and self.by_id.get(player.id) is player:
            del self.by_id[player.id], self.by_name[name_key(player.name)]

    def _unused(self, name: str) -> str:
        if name_key(name) not in self.by_name:
            return name
        for digits in count(1):
            stem = clip(name, self._settings.name_cells - 1 - digits).rstrip()
            key = name_key(stem)
            for number in range(max(2, 10 ** (digits - 1)), 10**digits):
                if f"{key}{number}" not in self.by_name:
                    return f"{stem} {number}"
        raise AssertionError("unreachable")
