"""Who is here: everyone who is connected or holds a place, each under a name of their own."""

from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import cells, clean, clip, name_key
from sixes_server.outbox import Link
from sixes_server.settings import Settings


def hashed(token: str) -> str:
    """Return all that is kept of a token or a move code. They are random, so no salt is needed."""
    return sha256(token.encode()).hexdigest()


@dataclass(eq=False, slots=True)
class Player:
    id: int  # It is permanent, and each of their tokens points to it.
    name: str
    link: Link | None = None  # It is None while they are offline.
    address: str = ""
    asked_for: str | None = None  # They wanted the name with this key, and it was in use.
    script: bool = False
    catches_up: bool = False  # Their client has asked for `news`.
    screen: bool = False  # A display has no id or name, and is no person.
    # They organise, have entered or follow the tournament with this code.
    tournament: str | None = None


class Players:
    def __init__(self, settings: Settings, last_id: int) -> None:
        self._settings = settings
        self.new_ids = count(last_id + 1)
        self.by_id: dict[int, Player] = {}
        self.by_name: dict[str, Player] = {}
        self.screens: set[Player] = set()
        self._online: list[str] = []  # These are the keys of their names, in order.

    def add(self, id: int, name: str) -> Player:
        player = self.by_id[id] = Player(id, name)
        self._grant(player, name)
        return player

    def add_screen(self) -> Player:
        screen = Player(0, "", screen=True)
        self.screens.add(screen)
        return screen

    def find_or_add(self, id: int, name: str) -> Player:
        return self.by_id.get(id) or self.add(id, name)

    def links(self) -> list[Link]:
        """Return the link of each player who is online."""
        return [player.link for player in self.by_id.values() if player.link]

    @property
    def online(self) -> int:
        return len(self._online)

    def online_after(self, name: str, most: int) -> list[Player]:
        """Return a page of those who are online, by name. It takes no longer for a crowd."""
        first = bisect_right(self._online, name_key(name))
        return [self.by_name[key] for key in self._online[first : first + most]]

    def set_link(self, player: Player, link: Link | None) -> None:
        if not player.screen:
            if link and not player.link:
                insort(self._online, name_key(player.name))
            elif player.link and not link:
                del self._online[bisect_left(self._online, name_key(player.name))]
        player.link = link

    def rename(self, player: Player, name: str) -> None:
        link = player.link
        self.set_link(player, None)
        del self.by_name[name_key(player.name)]
        self._grant(player, name)
        self.set_link(player, link)

    def change_id(self, player: Player, id: int) -> None:
        self.by_id[id] = self.by_id.pop(player.id)
        player.id = id

    def check_name(self, asked: str) -> str:
        name = clean(asked)
        most = self._settings.name_cells
        if not name_key(name) or cells(name) > most:
            raise Refusal(Code.BAD_MESSAGE, f"A name takes 1 to {most} cells on screen.")
        return name

    def remove(self, player: Player) -> None:
        self.screens.discard(player)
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
