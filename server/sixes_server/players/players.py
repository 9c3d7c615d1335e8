"""Who is here: everyone who is connected or holds a place, each under a name of their own."""

from bisect import bisect_left, bisect_right, insort
from hashlib import sha256
from itertools import count

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import cells, clean, clip, name_key
from sixes_server.settings import Settings
from sixes_server.store.outbox import Link

OWNER_KEY = " owner"  # A home server's user has this as their `name_key`, which no name has.


def hashed(token: str) -> str:
    """Return all that is kept of a token or a transfer code. Being random, it needs no salt."""
    return sha256(token.encode()).hexdigest()


class Player:
    """This is no struct, so that a table that is being stored refers to it by its id."""

    def __init__(
        self, id: int, name: str, *, asked_for: str | None = None, script: bool = False
    ) -> None:
        self.id = id  # It is permanent, and each of their tokens points to it.
        self.name = name
        self.asked_for = asked_for  # They wanted the name with this key, and it was in use.
        self.script = script
        self.link: Link | None = None  # It is None while they are offline.
        self.address = ""
        self.catches_up = False  # Their client has asked for `news`.
        self.room = ""  # This is the code of their table, if they are at one.
        # They organise, have entered or follow the tournament with this code.
        self.tournament: str | None = None
        # This is not the player, but holds their seat in a game that they have set aside.
        self.is_elsewhere = False
        self.key = ""  # They are under this in `Players.by_name`.
        self.owner = 0  # At a home server, every player is a window of the user who has this id.

    @property
    def record(self) -> int:
        """The id that their results are filed under."""
        return self.owner or self.id

    def placeholder(self, code: str) -> "Player":
        """Return what holds their seat at a table while they are somewhere else."""
        holder = Player(self.id, self.name, script=self.script)
        holder.is_elsewhere = True
        holder.owner = self.owner
        holder.room = code
        return holder

    @property
    def screen(self) -> bool:
        """Whether this is a display, which has no id or name and is no person."""
        return self.id == 0


class Players:
    def __init__(self, settings: Settings, last_id: int, owner: int = 0) -> None:
        self.owner = owner
        self._settings = settings
        self.new_ids = count(last_id + 1)
        self.by_id: dict[int, Player] = {}
        self.by_name: dict[str, Player] = {}
        self.screens: set[Player] = set()
        self._online: list[str] = []  # These are the keys of their names, in order.

    def find_or_add(self, id: int, name: str) -> Player:
        if id not in self.by_id:
            self._grant(self.by_id.setdefault(id, Player(id, name)), name)
        return self.by_id[id]

    def restore(self, player: Player) -> None:
        """Add a player who came with a stored table or tournament."""
        asked_for = player.asked_for
        self.by_id[player.id] = player
        self._grant(player, player.name)
        player.asked_for = asked_for

    def add_screen(self) -> Player:
        screen = Player(0, "")
        self.screens.add(screen)
        return screen

    def connected(self) -> list[Player]:
        """Return everyone who is online, and every screen."""
        return [each for each in (*self.by_id.values(), *self.screens) if each.link]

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
                insort(self._online, player.key)
            elif player.link and not link:
                del self._online[bisect_left(self._online, player.key)]
        player.link = link

    def rename(self, player: Player, name: str) -> None:
        link = player.link
        self.set_link(player, None)
        del self.by_name[player.key]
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
            del self.by_id[player.id], self.by_name[player.key]

    def _grant(self, player: Player, name: str) -> None:
        player.name = self._unused(name)
        player.asked_for = None if player.name == name else name_key(name)
        player.owner = self.owner
        player.key = f"window {player.id}" if self.owner else name_key(player.name)
        self.by_name[player.key] = player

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
