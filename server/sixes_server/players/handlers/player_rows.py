"""The SQL for who a player is: their tokens, what they have chosen, a merge and a deletion."""

from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.text import name_key
from sixes_protocol.values import Preferences
from sixes_server.players.players import hashed
from sixes_server.results import ledger
from sixes_server.settings import DAY
from sixes_server.store.database import all_rows, first_row

CODE_SECONDS = 7 * DAY
UNDO_SECONDS = 7 * DAY  # For so long, the device that a player has left can take them back.

# The token can then no longer take back a player who has moved away from it.
POINT_TOKEN = """
    REPLACE INTO tokens VALUES (:token, :player, 0, NULL);
    DELETE FROM parked WHERE hash = :token AND player = :player;
"""
ADD = f"""
    INSERT INTO players (id, name, seen_at, seen_uptime, read)
        VALUES (:player, '', :now, :uptime, :read);
    {POINT_TOKEN}
"""
# The tokens that are left behind count the moves since. They stay for a few, so that their devices
# can be told why, and are not shown a second hand. Only the latest can undo the move.
CHANGE_DEVICE = f"""
    UPDATE players SET code_hash = NULL WHERE id = :player;
    DELETE FROM tokens WHERE player = :player AND moved >= 10;
    DELETE FROM parked WHERE player = :player;
    UPDATE tokens SET moved = moved + 1, moved_at = iif(:undoable AND NOT moved, :now, NULL)
        WHERE player = :player;
    {POINT_TOKEN}
"""
PARK = "REPLACE INTO parked VALUES (:token, :player)"
REPLACE_TOKEN = """
    UPDATE OR IGNORE tokens SET hash = :token WHERE hash = :old;
    UPDATE OR IGNORE parked SET hash = :token WHERE hash = :old;
"""
GIVE_CODE = "UPDATE players SET code_hash = :code, code_at = :now WHERE id = :player"
# Their device goes on asking for the old name, and so do any settings that are kept here.
GIVE_NAME = """
    UPDATE players SET
        name = :name, name_key = :key, given_name = :name,
        preferences = json_replace(preferences, '$.name', :name)
    WHERE id = :player
"""
CHOOSE_NAME = "UPDATE players SET given_name = NULL WHERE id = :player"
PREFER = "UPDATE players SET preferences = :preferences WHERE id = :player"
MUTE = "REPLACE INTO mutes VALUES (:player, :other)"
UNMUTE = "DELETE FROM mutes WHERE player = :player AND muted = :other"

# Where both have a row of some kind, the first player's stays.
MERGE = f"""
    {ledger.MERGE}
    UPDATE tokens SET player = :player WHERE player = :other;
    UPDATE feed SET player = :player WHERE player = :other;
    UPDATE placings SET player = :player WHERE player = :other;
    UPDATE results SET organiser = :player WHERE organiser = :other;
    UPDATE OR IGNORE parked SET player = :player WHERE player = :other;
    UPDATE OR IGNORE mutes SET player = :player WHERE player = :other;
    UPDATE OR IGNORE mutes SET muted = :player WHERE muted = :other;
    DELETE FROM mutes WHERE player = :player AND muted = :player;
    DELETE FROM parked WHERE player = :player
        AND hash IN (SELECT hash FROM tokens WHERE player = :player AND NOT moved);
    -- A seat that went from one to the other was not lost, so nobody is to be told that it was.
    DELETE FROM feed WHERE listener = :player AND code = 'seat_given';
    DELETE FROM players WHERE id = :other;
"""

# Their games stay, without their name, since they are other people's too.
_STRIKE_NAME = """
    UPDATE games SET result = json_replace(result, '$.names', json((
        SELECT json_group_array(iif(key IN (
            SELECT seat FROM records
            WHERE game = games.id AND player = :player AND last_round IS NULL
        ), :name, value))
        FROM json_each(result, '$.names')
    )))
    WHERE id IN (SELECT game FROM records WHERE player = :player) AND result NOT NULL;
    UPDATE results SET organiser = NULL WHERE organiser = :player;
    UPDATE placings SET name = :name WHERE player = :player;
"""
FORGET = f"{_STRIKE_NAME} DELETE FROM players WHERE id = :player"
# Their tokens are kept from the deletion, and come back as the same id, with no name or record.
FORGET_ALL_BUT_ID = f"""
    UPDATE tokens SET player = -:player, moved_at = NULL WHERE player = :player;
    {FORGET};
    UPDATE ledger SET alias = -:player WHERE alias = :player;
    UPDATE OR REPLACE aliases SET alias = -:player WHERE alias = :player;
    INSERT INTO players (id, name, seen_at, seen_uptime) VALUES (:player, '', :now, :uptime);
    UPDATE tokens SET player = :player WHERE player = -:player;
"""


class Holder(NamedTuple):
    id: int
    name: str  # It is empty if only their id was kept.


class Device(NamedTuple):
    """Whom a token leads to."""

    holder: Holder | None
    moved: bool  # Its holder has left it for another.
    others: list[events.OtherPlayer]  # It can become one who has just moved away, or is parked.
    room: str = ""

    @property
    def player(self) -> int | None:
        return self.holder.id if self.holder and not self.moved else None


class Account(NamedTuple):
    preferences: Preferences | None = None
    muted: tuple[int, ...] = ()
    can_be_taken_back: bool = False
    given_name: str | None = None  # The administrator has renamed them.
    room: str = ""  # They are at the table with this code, which may be asleep.


def device(database: apsw.Connection, token_hash: str, now: float) -> Device:
    row = first_row(
        database,
        "SELECT id, name, moved, moved_at > ?, room FROM tokens JOIN players ON id = player"
        " WHERE hash = ?",
        now - UNDO_SECONDS,
        token_hash,
    )
    parked = all_rows(
        database,
        "SELECT id, name FROM parked JOIN players ON id = player"
        " WHERE hash = ? ORDER BY parked.rowid DESC LIMIT ?",
        token_hash,
        events.MOST_OTHERS - 1,
    )
    others = [events.OtherPlayer(id, name) for id, name in parked]
    if row is None:
        return Device(None, False, others)
    id, name, moved, is_undoable, room = row
    if is_undoable:
        others.insert(0, events.OtherPlayer(id, name, moved=True))
    return Device(Holder(id, name), bool(moved), others, room)


def account(database: apsw.Connection, player: int, now: float) -> Account:
    row = first_row(
        database,
        "SELECT preferences, EXISTS (SELECT 1 FROM tokens WHERE player = id AND moved_at > ?),"
        " given_name, room FROM players WHERE id = ?",
        now - UNDO_SECONDS,
        player,
    )
    if row is None:
        return Account()
    return Account(row[0] and decode(row[0]), muted_by(database, player), bool(row[1]), *row[2:])


def muted_by(database: apsw.Connection, player: int) -> tuple[int, ...]:
    query = "SELECT muted FROM mutes WHERE player = ? LIMIT ?"
    return tuple(muted for (muted,) in all_rows(database, query, player, events.MOST_MUTED))


def holder_of(database: apsw.Connection, code: str, now: float) -> Holder | None:
    """Return the player whose transfer code this is."""
    query = "SELECT id, name FROM players WHERE code_hash = ? AND code_at > ?"
    row = first_row(database, query, hashed(plain_code(code)), now - CODE_SECONDS)
    return Holder(*row) if row else None


def has_record(database: apsw.Connection, player: int) -> bool:
    """Return whether anything would be lost with this player: a game, or another device."""
    (found,) = first_row(
        database,
        "SELECT EXISTS (SELECT 1 FROM records WHERE player = ?1 AND part != 'lesson')"
        " OR (SELECT count(*) FROM tokens WHERE player = ?1 AND NOT moved) > 1",
        player,
    )
    return bool(found)


def find(database: apsw.Connection, wanted: int | str) -> list[Holder]:
    """Return the players who have an id or a name."""
    column, value = ("id", wanted) if isinstance(wanted, int) else ("name_key", name_key(wanted))
    query = f"SELECT id, name FROM players WHERE {column} = ? AND name != ''"
    return [Holder(*row) for row in all_rows(database, query, value)]
