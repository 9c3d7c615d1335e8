"""Filling the ledger from the games and the running totals of formats 1 to 8.

It has its own copy of each rule, since the server's may change and what was played must not.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import apsw

from sixes_server.store.database import all_of, all_rows

# A row that raises one of these is left as it is, for the server to set apart.
UNREADABLE = ValueError, TypeError, LookupError, AttributeError
Json = dict[str, Any]

_NOTE_WHAT_WAS_COUNTED = """
    UPDATE old_attendance SET
        counted_at = (SELECT ended_at FROM games WHERE id = game AND result NOT NULL AND seat >= 0),
        with_people = (
            SELECT count(seat) > 1 FROM old_attendance AS each WHERE each.game = old_attendance.game
        )
"""
_FILL = """
    -- A game that was set aside is in play, unless it was taken up again.
    DELETE FROM old_games_set_aside
        WHERE game IN (SELECT game FROM tables UNION SELECT id FROM games WHERE result NOT NULL);
    UPDATE games SET ended_at = NULL, ended_uptime = NULL
        WHERE id IN (SELECT game FROM old_games_set_aside);
    -- A finished game that was taken up again lost the time of its end.
    UPDATE games SET ended_at = begun_at, ended_uptime = 0
        WHERE result NOT NULL AND ended_at IS NULL;

    INSERT INTO ledger (
        game, number, alias, part, seat, first_round, last_round, ended_at, place, chips,
        rounds_won, choices, loss, graded, good, mistakes, challenge, again
    )
    SELECT game, iif(seat IS NULL, NULL, row_number() OVER (PARTITION BY game ORDER BY player)),
        player, iif(seat IS NULL, 'watched', 'playing'), seat, first_round, last_round, ended_at,
        place, chips, rounds_won, choices, loss, graded, good, nullif(mistakes, 0),
        result -> 'challenge', result ->> '$.challenge.again' IS 1
    FROM old_attendance JOIN games ON id = game;

    -- What the running totals hold beyond the games that are still here is an opening balance.
    INSERT INTO ledger (
        alias, part, ended_at, with_people, games, wins, place, chips, rounds_won, choices, loss,
        graded, good
    )
    SELECT player, 'played', 0, with_people, total.games - count(game), wins - count(win),
        iif(wins > count(win), 1, iif(best < coalesce(min(place), 99), best, NULL)),
        total.chips - total(kept.chips), total.rounds_won - total(kept.rounds_won),
        total.choices - total(kept.choices), max(0, total.loss - total(kept.loss)),
        total.graded - total(kept.graded), total.good - total(kept.good)
    FROM old_standings AS total LEFT JOIN (
        SELECT *, nullif(place IS 1, 0) AS win FROM old_attendance WHERE counted_at NOT NULL
    ) AS kept USING (player, with_people)
    GROUP BY player, with_people HAVING total.games > count(game);

    -- A challenge whose game has gone is in that balance, so its row adds no game.
    INSERT INTO ledger (game, alias, part, ended_at, games, challenge)
    SELECT result ->> 'game', player, 'played', 0, 0, result FROM old_challenges
    WHERE (player, date) NOT IN (SELECT alias, date FROM ledger WHERE date NOT NULL AND NOT again);
    UPDATE ledger SET challenge = json_set(challenge, '$.late', json('true'))
        WHERE (alias, date) IN (SELECT player, date FROM old_challenges WHERE NOT on_the_day);
    UPDATE ledger SET again = 1 WHERE EXISTS (
        SELECT 1 FROM ledger AS first WHERE (first.date, first.alias) = (ledger.date, ledger.alias)
            AND (first.ended_at, first.game) < (ledger.ended_at, ledger.game)
    );
"""
_NOTE_COMPANY = """
    UPDATE ledger SET with_people = (
        SELECT count(*) > 1 FROM ledger AS each
        WHERE each.game = ledger.game AND each.seat NOT NULL AND each.part != 'absent'
    ) WHERE seat NOT NULL;
"""

# A game that closed unfinished so soon after its last move was left, and did not expire.
_LEFT_WITHIN_SECONDS = 24 * 3600


def fill_ledger(database: apsw.Connection, version: int) -> None:
    if version < 2:
        database.execute(_NOTE_WHAT_WAS_COUNTED)
    database.execute(_FILL)
    for game in all_of(database, "SELECT DISTINCT game FROM ledger WHERE seat NOT NULL"):
        with suppress(*UNREADABLE):
            _score(database, game)
    database.execute(_NOTE_COMPANY)


@dataclass
class _Round:
    chips: list[int]  # These are from before it.
    moves: list[list[str]]  # Each seat has its own.
    moved_at: float


def rounds_of(database: apsw.Connection, game: int) -> list[_Round]:
    query = (
        "SELECT rules ->> 'start', dealer, chips, deck, moves, moved_at"
        " FROM rounds JOIN games ON games.id = game WHERE game = ? ORDER BY rounds.id"
    )
    rounds = []
    for start, dealer, before, deck, written, moved_at in all_rows(database, query, game):
        chips = json.loads(before)
        seats = len(chips)
        opener = dealer + 1 + deck.split().index(f"{start}D")
        moves = written.split()
        by_seat = [moves[(seat - opener) % seats :: seats] for seat in range(seats)]
        rounds.append(_Round(chips, by_seat, moved_at))
    return rounds


def stint_of(rounds: list[_Round], number: int, seat: int, first: int, last: int | None) -> Json:
    """Count who played a seat's cards. A `*` follows a bot's move, and `-` is a pass."""
    moves = [move for round in rounds[first - 1 : last] for move in round.moves[seat]]
    return {
        "first_round": first,
        "last_round": last,
        "has_moved": any("*" not in move for move in moves),
        "cards": {number: sum("*" not in move and move != "-" for move in moves)},
        "stand_in_cards": sum("*" in move and move[0] != "-" for move in moves),
    }


def _score(database: apsw.Connection, game: int) -> None:
    """Work out how each person took part in a game, and what that counts as."""
    rounds = rounds_of(database, game)
    query = "SELECT result ->> 'chips', ended_at, ended_uptime FROM games WHERE id = ?"
    ((final, ended_at, uptime),) = all_rows(database, query, game)
    stacks = json.loads(final) if final else rounds[-1].chips
    query = "SELECT number, seat, first_round, last_round FROM ledger WHERE game = ? AND seat >= 0"
    rows = all_rows(database, query, game)
    is_given_up = (
        [last for *_, last in rows].count(None) == 1
        and ended_at is not None
        and not final
        and (uptime or 0) - rounds[-1].moved_at < _LEFT_WITHIN_SECONDS
    )
    for number, seat, first, last in rows:
        if ended_at is None and last is None:
            continue
        if is_given_up and last is None:
            last = len(rounds)
        stint = stint_of(rounds, number, seat, first, last)
        cards = stint["cards"][number]
        after = rounds[last].chips if last and last < len(rounds) else stacks
        chips = after[seat] - rounds[first - 1].chips[seat]
        points = sum(each < stacks[seat] for each in stacks) + (stacks.count(stacks[seat]) - 1) / 2
        if not (last or final):
            part = "unfinished"
        elif not stint["has_moved"]:
            part = "absent"
        elif last:
            part = "left"
        else:
            part = "stood_in" if stint["stand_in_cards"] > cards else "played"
        database.execute(
            """
            UPDATE ledger SET
                part = ?1, last_round = ?2, cards = ?3, place = iif(?1 = 'played', place, NULL),
                wins = ?1 = 'played' AND place IS 1, points = iif(?1 = 'played', ?4, 0),
                chips = iif(?1 IN ('played', 'left'), ?5, iif(?1 = 'stood_in', min(0, ?5), 0)),
                rounds_won = iif(?1 IN ('played', 'left'), rounds_won, 0),
                ended_at = coalesce(ended_at, (SELECT begun_at FROM games WHERE id = ?6))
            WHERE game = ?6 AND number = ?7
            """,
            (part, last, cards, points, chips, game, number),
        )
