"""The SQL for who a player is: a new one, a move to another device, a merge, and a deletion."""

from typing import NamedTuple

import apsw

from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.store import facts, standings
from sixes_server.store.moment import Moment
from sixes_server.store.storage_errors import reading

# Of two rows for one game, the one that is kept comes first: a seat that is still held or was
# held to the end, and then the better place.
_SHARED_GAMES = """
    SELECT game, player, code, counted_at NOT NULL, place, chips FROM (
        SELECT *, row_number() OVER (
            PARTITION BY game ORDER BY seat IS NULL, last_round NOT NULL, place, player != ?1
        ) AS rank
        FROM attendance WHERE player IN (?1, ?2)
    ) JOIN games ON id = game WHERE rank = 2
"""
_TAKE_FROM_STANDINGS = """
    UPDATE standings SET
        games = games - 1,
        wins = wins - (place IS 1),
        rounds_won = standings.rounds_won - attendance.rounds_won,
        chips = standings.chips - attendance.chips,
        choices = standings.choices - attendance.choices,
        graded = standings.graded - attendance.graded,
        good = standings.good - attendance.good,
        loss = max(0, standings.loss - attendance.loss)
    FROM attendance WHERE (game, attendance.player) = (?1, ?2)
        AND (standings.player, standings.with_people) = (?2, attendance.with_people)
"""
_ADD_STANDINGS = standings.ADD_ROWS.format(
    rows="""SELECT ?1, with_people, games, wins, rounds_won, best, chips, choices, loss,
    graded, good FROM standings WHERE player = ?2"""
)


class SecondResult(NamedTuple):
    """The worse of the two results, in a game that both of two players were at."""

    game: int
    player: int
    table: str
    counted: bool
    place: int | None
    chips: int


def add(database: apsw.Connection, fact: facts.PlayerMade, now: Moment) -> None:
    """Add a player with no name yet, and point the token to them."""
    row = fact.player, *now, fact.read
    database.execute(
        "INSERT INTO players (id, name, seen_at, seen_uptime, read) VALUES (?, '', ?, ?, ?)", row
    )
    point_token(database, fact.token_hash, fact.player)


def point_token(database: apsw.Connection, token_hash: str, player: int) -> None:
    """Make a token this player's. It can no longer take back one who has moved away from it."""
    both = token_hash, player
    database.execute("REPLACE INTO tokens VALUES (?, ?, 0, NULL)", both)
    database.execute("DELETE FROM parked WHERE hash = ? AND player = ?", both)


def replace_token(database: apsw.Connection, fact: facts.TokenReplaced) -> None:
    both = fact.token_hash, fact.old_hash
    for table in ("tokens", "parked"):
        database.execute(f"UPDATE OR IGNORE {table} SET hash = ? WHERE hash = ?", both)


def change_device(database: apsw.Connection, fact: facts.DeviceChanged, now: Moment) -> None:
    """Point a player's only token to a new device.

    The tokens that are left behind stay, marked, so that their devices can be told why.
    """
    run = database.execute
    moved_at = now.date if fact.undoable else None
    run("UPDATE players SET code_hash = NULL WHERE id = ?", (fact.player,))
    run("DELETE FROM parked WHERE player = ?", (fact.player,))
    run("DELETE FROM tokens WHERE player = ? AND moved", (fact.player,))
    run("UPDATE tokens SET moved = 1, moved_at = ? WHERE player = ?", (moved_at, fact.player))
    point_token(database, fact.token_hash, fact.player)


@reading()
def second_results(database: apsw.Connection, keep: int, other: int) -> list[SecondResult]:
    return _second_results(database, keep, other)


def _second_results(database: apsw.Connection, keep: int, other: int) -> list[SecondResult]:
    return [SecondResult(*row) for row in database.execute(_SHARED_GAMES, (keep, other))]


def merge(database: apsw.Connection, keep: int, other: int) -> None:
    """Give all of one player's record and tokens to another. A game of both counts once."""
    run = database.execute
    for second in _second_results(database, keep, other):
        if second.counted:
            run(_TAKE_FROM_STANDINGS, (second.game, second.player))
        run("DELETE FROM attendance WHERE game = ? AND player = ?", (second.game, second.player))
    run(_ADD_STANDINGS, (keep, other))
    for table in ("attendance", "tokens", "chat", "placings"):
        run(f"UPDATE {table} SET player = ? WHERE player = ?", (keep, other))
    # Where both have such a row, `keep`'s stays.
    for table in ("challenges", "games_set_aside", "parked", "mutes"):
        run(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", (keep, other))
    run("UPDATE OR IGNORE mutes SET muted = ? WHERE muted = ?", (keep, other))
    run("DELETE FROM mutes WHERE player = ?1 AND muted = ?1", (keep,))
    run(
        "DELETE FROM parked WHERE player = ?1"
        " AND hash IN (SELECT hash FROM tokens WHERE player = ?1 AND NOT moved)",
        (keep,),
    )
    run("UPDATE results SET organiser = ? WHERE organiser = ?", (keep, other))
    run("UPDATE news SET about = ? WHERE about = ?", (keep, other))
    # A seat that went from one to the other was not lost, so nobody is to be told that it was.
    run("DELETE FROM news WHERE player = ? AND news ->> 'code' = 'seat_given'", (keep,))
    run("DELETE FROM players WHERE id = ?", (other,))


def forget(database: apsw.Connection, fact: facts.PlayerForgotten, now: Moment) -> None:
    """Delete a player. Their games stay, without their name, since they are other people's too."""
    run = database.execute
    player = fact.player
    run(
        "UPDATE games SET result = json_replace(result, '$.names[' || seat || ']', ?)"
        " FROM attendance WHERE game = games.id AND player = ? AND place NOT NULL",
        (FORGOTTEN_NAME, player),
    )
    run("UPDATE results SET organiser = NULL WHERE organiser = ?", (player,))
    run("UPDATE placings SET name = ? WHERE player = ?", (FORGOTTEN_NAME, player))
    tokens = run("SELECT hash, player, moved FROM tokens WHERE player = ?", (player,)).fetchall()
    run("DELETE FROM players WHERE id = ?", (player,))
    if fact.keep_id:
        run(
            "INSERT INTO players (id, name, seen_at, seen_uptime) VALUES (?, '', ?, ?)",
            (player, *now),
        )
        database.executemany("INSERT INTO tokens VALUES (?, ?, ?, NULL)", tokens)
