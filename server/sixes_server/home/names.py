"""At home, other people are known by name, and any of those names may be the user's own.

Each name is a player with no token, and has two aliases. The negative one is for someone who sat
beside the user, and so is never taken for the user, even under a name that the user has had.
"""

from collections import defaultdict

import apsw

from sixes_protocol.text import name_key
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.players.players import Players
from sixes_server.results import ledger
from sixes_server.store.database import all_rows
from sixes_server.store.outbox import Outbox

_NAMES = """
    SELECT id, name, player, corrected FROM players JOIN aliases ON alias = id
    WHERE id NOT IN (SELECT player FROM tokens) AND name != '' ORDER BY id != player, id
"""
_ADD = """
    INSERT INTO players (id, name, name_key, seen_at) VALUES (:id, :name, :key, :now);
    INSERT INTO aliases VALUES (-:id, :id, 0);
"""
_PLAYER_OF = "(SELECT player FROM aliases WHERE alias = {})"
_CLAIM = (
    f"UPDATE aliases SET player = :owner WHERE player = {_PLAYER_OF.format(':id')} AND alias > 0"
)
_JOIN = f"""
    UPDATE aliases SET player = {_PLAYER_OF.format(":keep")}
    WHERE player = {_PLAYER_OF.format(":other")} AND player != :owner
"""
_PART = "UPDATE aliases SET player = :id WHERE abs(alias) = :id"
_CORRECT = f"""
    UPDATE aliases SET corrected = coalesce(:at, {ledger.NOW_OR_LATER}) WHERE alias = :id
"""

RECOUNT = f"""
    {ledger.recount("SELECT game FROM ledger WHERE twice UNION SELECT value FROM json_each(:new)")}
    {ledger.recount_players("SELECT player FROM aliases")}
"""
# The user goes by the name that their friends see most, so that everyone's standings agree.
NAME_OWNER = """
    UPDATE players SET name = coalesce((
        SELECT name FROM records JOIN players ON id = alias
        WHERE player = :owner AND alias != :owner AND with_people AND counts
        GROUP BY alias ORDER BY count(*) DESC, name
    ), :name) WHERE id = :owner
"""

# Each has an id, its name, whose that name is, and when the user last said so.
Stored = list[tuple[int, str, int, int]]


def read(database: apsw.Connection) -> Stored:
    return all_rows(database, _NAMES)


def groups(stored: Stored, owner: int) -> list[list[str]]:
    """Return the user's names, and then those of each person who has several."""
    names: dict[int, list[str]] = defaultdict(list, {owner: []})
    for _id, name, player, _at in stored:
        names[player].append(name)
    return [list(dict.fromkeys(it))[:100] for id, it in names.items() if it[1:] or id == owner]


class Names:
    def __init__(self, players: Players, outbox: Outbox, stored: Stored) -> None:
        self._players = players
        self._write = outbox.write
        self._owner = owner = players.owner
        self._ids = {name_key(name): id for id, name, *_ in stored if id != owner}
        self.own = {name_key(name) for id, name, player, _ in stored if id != player == owner}
        self.corrected = {name_key(name): at for _id, name, _player, at in stored}

    def knows(self, name: str) -> bool:
        return name_key(name) in self._ids

    def alias(self, name: str) -> int:
        key = name_key(name)
        if name == FORGOTTEN_NAME or not key:
            return 0
        if key not in self._ids:
            self._ids[key] = next(self._players.new_ids)
            self._write(_ADD, id=self._ids[key], name=name, key=key)
        return self._ids[key]

    def claim(self, name: str) -> None:
        """Take a name for the user's own."""
        if name_key(name) not in self.own and (id := self.alias(name)):
            self.own.add(name_key(name))
            self._write(_CLAIM, id=id, owner=self._owner)

    def join(self, keep: str, other: str) -> None:
        self._write(_JOIN, keep=self.alias(keep), other=self.alias(other), owner=self._owner)

    def part(self, name: str) -> None:
        """Make a name a person of its own again."""
        self.own.discard(name_key(name))
        self._write(_PART, id=self.alias(name))

    def note_correction(self, name: str, at: int | None = None) -> None:
        """Note when a name was joined or parted, by default now."""
        self._write(_CORRECT, id=self.alias(name), at=at)
