"""Who is here: everyone who is connected or holds a seat, each under a name of their own."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import cells, clean, clip, name_key
from sixes_server.outbox import Link
from sixes_server.rate_limit import TokenBucket
from sixes_server.settings import Settings


def hashed(token: str) -> str:
    """All that is kept of a token or a move code. They are random, so the hash needs no salt."""
    return sha256(token.encode()).hexdigest()


@dataclass(eq=False, slots=True)
class Player:
    id: str  # their token, hashed
    name: str
    chat_limit: TokenBucket
    link: Link | None = None  # while they are online
    address: str = ""
    asked_for: str | None = None  # the key of a name that they wanted, and that was in use
    script: bool = False


class Players:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.by_id: dict[str, Player] = {}
        self.by_name: dict[str, Player] = {}

    def add(self, id: str, name: str) -> Player:
        chat_limit = TokenBucket(self._settings.chat_rate, self._settings.chat_burst)
        player = self.by_id[id] = Player(id, name, chat_limit)
        self._grant(player, name)
        return player

    def find_or_add(self, id: str, name: str) -> Player:
        return self.by_id.get(id) or self.add(id, name)

    def links(self) -> list[Link]:
        """One for each player who is online."""
        return [player.link for player in self.by_id.values() if player.link]

    def rename(self, player: Player, name: str) -> None:
        del self.by_name[name_key(player.name)]
        self._grant(player, name)

    def rekey(self, player: Player, id: str) -> None:
        self.by_id[id] = self.by_id.pop(player.id)
        player.id = id

    def check_name(self, asked: str) -> str:
        name, most = clean(asked), self._settings.name_cells
        if not name_key(name) or cells(name) > most:
            raise Refusal(Code.BAD_MESSAGE, f"A name takes 1 to {most} cells on screen.")
        return name

    def remove(self, player: Player) -> None:
        if self.by_id.get(player.id) is player:
            del self.by_id[player.id], self.by_name[name_key(player.name)]

    def _grant(self, player: Player, name: str) -> None:
        player.name = self._unused(name)
        player.asked_for = None if player.name == name else name_key(name)
        self.by_name[name_key(player.name)] = player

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
