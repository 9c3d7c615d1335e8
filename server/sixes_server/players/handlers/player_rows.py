"""The SQL for who a player is: their tokens, what they have chosen, a merge and a deletion."""

from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.values import Preferences
from sixes_server.settings import DAY
from sixes_server.store.database import all_rows, first_row
from sixes_server.tables.game.game_rows import ADD_TO_STANDINGS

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
PREFER = "UPDATE players SET preferences = :preferences WHERE id = :player"
MUTE = "REPLACE INTO mutes VALUES (:player, :other)"
UNMUTE = "DELETE FROM mutes WHERE player = :player AND muted = :other"

# Of two rows for one game, the one that is kept comes first: a seat that is still held or was
# held to the end, and then the better place.
_SECOND_RESULTS = """(
    SELECT * FROM (
        SELECT *, row_number() OVER (
            PARTITION BY game ORDER BY seat IS NULL, last_round NOT NULL, place, player != :keep
        ) AS rank
        FROM attendance WHERE player IN (:keep, :other)
    ) WHERE rank = 2
)"""
_ADD_STANDINGS = ADD_TO_STANDINGS.format(
    rows="""SELECT :keep, with_people, games, wins, rounds_won, best, chips, choices, loss,
    graded, good FROM standings WHERE player = :other"""
)
# A game of both counts once. Where both have a row of any other kind, `keep`'s stays.
MERGE = f"""
    {_ADD_STANDINGS}
    UPDATE standings SET
        games = standings.games - twice.games,
        wins = standings.wins - twice.wins,
        rounds_won = standings.rounds_won - twice.rounds_won,
        chips = standings.chips - twice.chips,
        choices = standings.choices - twice.choices,
        graded = standings.graded - twice.graded,
        good = standings.good - twice.good,
        loss = max(0, standings.loss - twice.loss)
    FROM (
        SELECT with_people, count(*) AS games, sum(place IS 1) AS wins,
            sum(rounds_won) AS rounds_won, sum(chips) AS chips, sum(choices) AS choices,
            sum(graded) AS graded, sum(good) AS good, sum(loss) AS loss
        FROM {_SECOND_RESULTS} WHERE counted_at NOT NULL GROUP BY with_people
    ) AS twice
    WHERE player = :keep AND standings.with_people = twice.with_people;
    DELETE FROM attendance WHERE (game, player) IN (SELECT game, player FROM {_SECOND_RESULTS});

    UPDATE attendance SET player = :keep WHERE player = :other;
    UPDATE tokens SET player = :keep WHERE player = :other;
    UPDATE feed SET player = :keep WHERE player = :other;
    UPDATE placings SET player = :keep WHERE player = :other;
    UPDATE results SET organiser = :keep WHERE organiser = :other;
    UPDATE games_set_aside SET player = :keep WHERE player = :other;
    UPDATE OR IGNORE challenges SET player = :keep WHERE player = :other;
    UPDATE OR IGNORE parked SET player = :keep WHERE player = :other;
    UPDATE OR IGNORE mutes SET player = :keep WHERE player = :other;
    UPDATE OR IGNORE mutes SET muted = :keep WHERE muted = :other;
    DELETE FROM mutes WHERE player = :keep AND muted = :keep;
    DELETE FROM parked WHERE player = :keep
        AND hash IN (SELECT hash FROM tokens WHERE player = :keep AND NOT moved);
    -- A seat that went from one to the other was not lost, so nobody is to be told that it was.
    DELETE FROM feed WHERE listener = :keep AND code = 'seat_given';
    DELETE FROM players WHERE id = :other;
"""

# Their games stay, without their name, since they are other people's too.
_STRIKE_NAME = """
    UPDATE games SET result = json_replace(result, '$.names[' || seat || ']', :name)
        FROM attendance WHERE game = games.id AND player = :player AND place NOT NULL;
    UPDATE results SET organiser = NULL WHERE organiser = :player;
    UPDATE placings SET name = :name WHERE player = :player;
"""
FORGET = f"{_STRIKE_NAME} DELETE FROM players WHERE id = :player"
# Their tokens are kept from the deletion, and come back as the same id, with no name or record.
FORGET_ALL_BUT_ID = f"""
    UPDATE tokens SET player = -:player, moved_at = NULL WHERE player = :player;
    {FORGET};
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

    @property
    def player(self) -> int | None:
        return self.holder.id if self.holder and not self.moved else None


class Account(NamedTuple):
    preferences: Preferences | None = None
    muted: tuple[int, ...] = ()
    can_be_taken_back: bool = False


def device(database: apsw.Connection, token_hash: str, now: float) -> Device:
    row = first_row(
        database,
        "SELECT id, name, moved, moved_at > ? FROM tokens JOIN players ON id = player"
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
    id, name, moved, is_undoable = row
    if is_undoable:
        others.insert(0, events.OtherPlayer(id, name, moved=True))
    return Device(Holder(id, name), bool(moved), others)


def account(database: apsw.Connection, player: int, now: float) -> Account:
    row = first_row(
        database,
        "SELECT preferences, EXISTS (SELECT 1 FROM tokens WHERE player = id AND moved_at > ?)"
        " FROM players WHERE id = ?",
        now - UNDO_SECONDS,
        player,
    )
    if row is None:
        return Account()
    return Account(row[0] and decode(row[0]), muted_by(database, player), bool(row[1]))


def muted_by(database: apsw.Connection, player: int) -> tuple[int, ...]:
    query = "SELECT muted FROM mutes WHERE player = ? LIMIT ?"
    return tuple(muted for (muted,) in all_rows(database, query, player, events.MOST_MUTED))


def name_of(database: apsw.Connection, player: int) -> str | None:
    row = first_row(database, "SELECT name FROM players WHERE id = ?", player)
    return row[0] if row else None


def holder_of(database: apsw.Connection, code_hash: str, now: float) -> Holder | None:
    """Return the player whose transfer code this is."""
    query = "SELECT id, name FROM players WHERE code_hash = ? AND code_at > ?"
    row = first_row(database, query, code_hash, now - CODE_SECONDS)
    return Holder(*row) if row else None


def has_record(database: apsw.Connection, player: int) -> bool:
    """Return whether anything would be lost with this player: a game, or another device."""
    (found,) = first_row(
        database,
        "SELECT EXISTS (SELECT 1 FROM attendance WHERE player = ?1)"
        " OR EXISTS (SELECT 1 FROM standings WHERE player = ?1)"
        " OR (SELECT count(*) FROM tokens WHERE player = ?1 AND NOT moved) > 1",
        player,
    )
    return bool(found)


# This is the table, the win and the chips of the worse result, in a game that both finished.
SecondResult = tuple[str, bool, int]


def second_results(database: apsw.Connection, keep: int, other: int) -> list[SecondResult]:
    rows = database.execute(
        f"SELECT code, place = 1, chips FROM {_SECOND_RESULTS} JOIN games ON id = game"
        " WHERE place NOT NULL",
        {"keep": keep, "other": other},
    )
    return [(code, bool(won), chips) for code, won, chips in rows]


def seats_in_open_results(database: apsw.Connection, player: int) -> list[tuple[int, int]]:
    """Return each finished game that a table still shows, with the player's seat in it."""
    query = "SELECT game, seat FROM tables CROSS JOIN attendance USING (game)"
    return all_rows(database, f"{query} WHERE player = ? AND place NOT NULL", player)
