"""The step to database format 9, with one ledger of results, and tables that sleep.

It reads and writes plain JSON, and has its own copy of each rule, because the server's may change
with later formats and this step must not.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

import apsw

from sixes_protocol.codes import CODE_LETTERS
from sixes_protocol.text import name_key
from sixes_server.store.database import all_rows
from sixes_server.store.format_3 import UNREADABLE

_LEDGER = """
    CREATE TABLE ledger (
        game INTEGER,  -- null for an opening balance; a row outlasts its game
        number INTEGER,  -- of the row within its game; null for a spectator
        alias INTEGER NOT NULL,
        part TEXT NOT NULL,  -- how they took part
        seat INTEGER,
        first_round INTEGER,
        last_round INTEGER,  -- null unless they gave up the seat
        cards INTEGER NOT NULL DEFAULT 0,  -- that no bot played for them
        ended_at REAL,  -- for them
        games INTEGER NOT NULL DEFAULT 1,  -- more in an opening balance, as `wins` may be
        wins INTEGER NOT NULL DEFAULT 0,
        place INTEGER,
        points REAL NOT NULL DEFAULT 0,
        chips INTEGER NOT NULL DEFAULT 0,  -- won less lost
        rounds_won INTEGER NOT NULL DEFAULT 0,
        choices INTEGER NOT NULL DEFAULT 0,
        loss REAL NOT NULL DEFAULT 0,  -- the sum over those choices
        graded INTEGER NOT NULL DEFAULT 0,  -- those of them that were told good or not
        good INTEGER NOT NULL DEFAULT 0,
        evening INTEGER,  -- the first game at its table
        tournament INTEGER,
        stage INTEGER,  -- which game of the tournament it is
        challenge TEXT,  -- JSON
        mistakes TEXT,  -- JSON; null until practice has looked
        void INTEGER NOT NULL DEFAULT 0,
        -- These three follow from other rows.
        again INTEGER NOT NULL DEFAULT 0,  -- a second try at a challenge
        twice INTEGER NOT NULL DEFAULT 0,  -- they have a weightier row in this game
        with_people INTEGER NOT NULL DEFAULT 0,
        date TEXT AS (challenge ->> 'date'),
        counts INTEGER AS (part IN ('played', 'stood_in', 'left') AND NOT (void OR again OR twice))
    );
    CREATE TABLE aliases (
        alias INTEGER PRIMARY KEY,
        player INTEGER NOT NULL  -- negative once they have been deleted
    );
    CREATE INDEX aliases_by_player ON aliases (player);
    CREATE VIEW records AS
        SELECT player, ledger.rowid AS row, ledger.* FROM ledger JOIN aliases USING (alias);
    INSERT INTO aliases SELECT id, id FROM players;

    INSERT INTO ledger (
        game, number, alias, part, seat, first_round, last_round, ended_at, place, chips,
        rounds_won, choices, loss, graded, good, mistakes, challenge, again
    )
    SELECT game, iif(seat IS NULL, NULL, row_number() OVER (PARTITION BY game ORDER BY player)),
        player, iif(seat IS NULL, 'watched', 'playing'), seat, first_round, last_round, ended_at,
        place, chips, rounds_won, choices, loss, graded, good, mistakes, result -> 'challenge',
        result ->> '$.challenge.again' IS 1
    FROM attendance JOIN games ON id = game;
    CREATE INDEX ledger_by_game ON ledger (game, number);
    CREATE INDEX ledger_by_alias ON ledger (alias, game);
    CREATE INDEX ledger_by_date ON ledger (date, alias) WHERE date NOT NULL;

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
    FROM standings AS total LEFT JOIN (
        SELECT *, nullif(place IS 1, 0) AS win FROM attendance WHERE counted_at NOT NULL
    ) AS kept USING (player, with_people)
    GROUP BY player, with_people HAVING total.games > count(game);

    -- A challenge whose game has gone is in that balance, so its row adds no game.
    INSERT INTO ledger (game, alias, part, ended_at, games, challenge)
    SELECT result ->> 'game', player, 'played', 0, 0, result FROM challenges
    WHERE (player, date) NOT IN (SELECT alias, date FROM ledger WHERE date NOT NULL AND NOT again);
    UPDATE ledger SET challenge = json_set(challenge, '$.late', json('true'))
        WHERE (alias, date) IN (SELECT player, date FROM challenges WHERE NOT on_the_day);
    UPDATE ledger SET again = 1 WHERE EXISTS (
        SELECT 1 FROM ledger AS first WHERE (first.date, first.alias) = (ledger.date, ledger.alias)
            AND (first.ended_at, first.game) < (ledger.ended_at, ledger.game)
    );

    ALTER TABLE games ADD COLUMN server TEXT;  -- where it was played, if it is a copy
    ALTER TABLE players ADD COLUMN name_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE players ADD COLUMN given_name TEXT;  -- by the administrator
    CREATE INDEX players_by_name ON players (name_key);
    ALTER TABLE results ADD COLUMN tournament INTEGER;  -- in the ledger

    DROP TRIGGER player_gone;
    DROP TRIGGER game_gone;
    DROP TRIGGER challenger_gone;
    DROP TRIGGER entrant_gone;
    DROP TRIGGER result_gone;
    ALTER TABLE placings RENAME TO old_placings;
    CREATE TABLE placings (
        result INTEGER NOT NULL,
        player INTEGER NOT NULL,  -- negative once they have been deleted
        name TEXT NOT NULL,
        withdrawn INTEGER NOT NULL,
        -- These are from before the ledger, which adds to them.
        points REAL NOT NULL DEFAULT 0,
        chips INTEGER NOT NULL DEFAULT 0,
        games INTEGER NOT NULL DEFAULT 0,
        stood_in INTEGER NOT NULL DEFAULT 0
    );
    INSERT INTO placings SELECT result, coalesce(player, -1e15 - number), name, withdrawn, points,
        chips, games, stood_in FROM old_placings;
    DROP TABLE old_placings;
    CREATE INDEX placings_by_result ON placings (result);
    CREATE INDEX placings_by_player ON placings (player, result);

    CREATE TRIGGER player_added AFTER INSERT ON players BEGIN
        INSERT OR IGNORE INTO aliases VALUES (new.id, new.id);
    END;
    CREATE TRIGGER player_gone AFTER DELETE ON players BEGIN
        DELETE FROM tokens WHERE player = old.id;
        DELETE FROM feed WHERE player = old.id;
        DELETE FROM feed WHERE listener = old.id;
        DELETE FROM stays WHERE player = old.id;
        DELETE FROM aliases WHERE player = old.id
            AND NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.alias = aliases.alias);
        UPDATE aliases SET player = -player WHERE player = old.id;
        DELETE FROM results WHERE id IN (SELECT result FROM placings WHERE player = old.id)
            AND NOT EXISTS (
                SELECT 1 FROM placings WHERE result = id AND player > 0 AND player != old.id
            );
        UPDATE placings SET player = -player WHERE player = old.id;
    END;
    CREATE TRIGGER game_gone AFTER DELETE ON games BEGIN
        DELETE FROM rounds WHERE game = old.id;
    END;
    CREATE TRIGGER result_gone AFTER DELETE ON results BEGIN
        DELETE FROM placings WHERE result = old.id;
    END;
    DROP TABLE attendance;
    DROP TABLE standings;
    DROP TABLE challenges;
"""

_SLEEP = """
    ALTER TABLE tables ADD COLUMN sleepers TEXT;  -- JSON: whom it mentions; null while it is awake
    ALTER TABLE players ADD COLUMN room TEXT NOT NULL DEFAULT '';  -- the table that they are at
    CREATE INDEX tables_by_game ON tables (game);
    CREATE INDEX players_by_room ON players (room) WHERE room != '';
    UPDATE players SET room = latest.code FROM (
        SELECT CAST(key AS INTEGER) AS player, code, max(saved_at)
        FROM tables, json_each(iif(json_valid(state), state, '{}'), '$.people') GROUP BY key
    ) AS latest WHERE players.id = latest.player;
    UPDATE games SET ended_at = NULL, ended_uptime = NULL
        WHERE id IN (SELECT game FROM games_set_aside);
    DROP TRIGGER game_set_aside_gone;
"""

_FINISH = """
    DROP INDEX games_by_code;
    DROP TABLE games_set_aside;
    CREATE INDEX ledger_in_play ON ledger (alias) WHERE part = 'playing';
    UPDATE ledger SET with_people = (
        SELECT count(*) > 1 FROM ledger AS each
        WHERE each.game = ledger.game AND each.seat NOT NULL AND each.part != 'absent'
    ) WHERE seat NOT NULL;
    CREATE INDEX ledger_by_evening ON ledger (evening, ended_at) WHERE evening NOT NULL;
    CREATE INDEX ledger_by_tournament ON ledger (tournament) WHERE tournament NOT NULL;
    CREATE INDEX ledger_totals ON ledger (
        alias, with_people, ended_at, games, wins, place, chips, rounds_won, choices, loss, graded,
        good
    ) WHERE counts;
"""

# A game that closed unfinished so soon after its last move was left, and did not expire.
_LEFT_WITHIN_SECONDS = 24 * 3600

Json = dict[str, Any]


def count_from_one_ledger(database: apsw.Connection, report: Callable[[str], None]) -> None:
    run = database.execute
    run(_SLEEP + _LEDGER)
    for game, player, state in all_rows(
        database, "SELECT game, player, state FROM games_set_aside"
    ):
        with suppress(*UNREADABLE):
            _give_a_table(database, game, player, json.loads(state))
    for id, name in all_rows(database, "SELECT id, name FROM players"):
        run("UPDATE players SET name_key = ? WHERE id = ?", (name_key(name), id))
    report("games")
    for (game,) in all_rows(database, "SELECT DISTINCT game FROM ledger WHERE seat NOT NULL"):
        with suppress(*UNREADABLE):
            _score(database, game)
    report("tables and tournaments")
    run("CREATE INDEX games_by_code ON games (code)")
    tournaments = {}
    for code, state in all_rows(database, "SELECT code, state FROM tournaments"):
        with suppress(*UNREADABLE):
            saved = json.loads(state)
            tournaments[code] = _tournament(database, saved["state"])
            run("UPDATE tournaments SET state = ? WHERE code = ?", (json.dumps(saved), code))
    for code, state in all_rows(database, "SELECT code, state FROM tables"):
        with suppress(*UNREADABLE):
            saved = json.loads(state)
            _table(database, saved["state"], tournaments)
            run("UPDATE tables SET state = ? WHERE code = ?", (json.dumps(saved), code))
    run(_FINISH)


def _give_a_table(database: apsw.Connection, game: int, player: int, saved: Json) -> None:
    """Put a game that was set aside at a table of its own. Its player may have a new id by now."""
    state = saved["state"]
    (seat,) = (each for each in state["seating"]["seats"] if each and each["player"])
    seat["player"] = player
    state["seating"]["spectators"] = {}
    state["host"] = dict.fromkeys(("appointed", "creator", "returns_to"), player)
    state["code"] = "".join(Random(state["next_secret"]).choices(CODE_LETTERS, k=6))
    state["chat_since"] = 0
    state["setup"]["private"] = True
    saved["people"] = {player: (seat["name"], None, False)}
    row = state["code"], json.dumps(saved), game
    database.execute("INSERT INTO tables SELECT ?, ?, ?, seconds, NULL FROM uptime", row)


@dataclass
class _Round:
    chips: list[int]  # These are from before it.
    moves: list[list[str]]  # Each seat has its own.
    moved_at: float


def _rounds(database: apsw.Connection, game: int) -> list[_Round]:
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


def _stint(rounds: list[_Round], number: int, seat: int, first: int, last: int | None) -> Json:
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
    rounds = _rounds(database, game)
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
        stint = _stint(rounds, number, seat, first, last)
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


def _tournament(database: apsw.Connection, state: Json) -> Json:
    """Mark the games of a tournament that is open. They are known by the codes of its tables."""
    entrants = state["entrants"].values()
    stages = {code: int(n) for each in entrants for n, code in each.get("sat_at", {}).items()}
    query = "SELECT max(id), result IS NULL FROM games WHERE code = ?"
    games = [(*all_rows(database, query, code)[0], stage) for code, stage in stages.items()]
    state["number"] = number = min((game for game, *_ in games if game), default=0)
    last = state.get("begun", 0)
    was_cut_short = state.get("over") and any(is_cut and n == last for _, is_cut, n in games)
    for game, _is_cut, stage in games:
        query = "UPDATE ledger SET tournament = ?, stage = ?, void = ? WHERE game = ?"
        database.execute(query, (number, stage, bool(was_cut_short and stage == last), game))
    evening = _evening(database, state["code"]) if state.get("tonight", {}).get("scores") else 0
    query = "UPDATE ledger SET evening = ?1 WHERE ?1 AND tournament = ?2"
    database.execute(query, (evening, number))
    state["tonight"] = {"id": evening}
    return {"number": number, "game": last, "evening": evening}


def _evening(database: apsw.Connection, code: str) -> int:
    """Mark the games that were played under a table's code, and return the first."""
    ((first,),) = all_rows(database, "SELECT coalesce(min(id), 0) FROM games WHERE code = ?", code)
    query = "UPDATE ledger SET evening = ? WHERE game IN (SELECT id FROM games WHERE code = ?)"
    database.execute(query, (first, code))
    return int(first)


def _table(database: apsw.Connection, state: Json, tournaments: dict[str, Json]) -> None:
    kind = state["setup"].get("kind", {})
    if kind.get("type") == "InTournament":
        kind |= tournaments[kind["code"]]
    state["tonight"] = {"id": kind.pop("evening", 0) or _evening(database, state["code"])}
    if not (match := state.get("match")):
        return
    rounds = _rounds(database, match["id"])
    query = (
        "SELECT number, seat, first_round, alias, rounds_won FROM ledger"
        " WHERE game = ? AND seat NOT NULL AND last_round IS NULL"
    )
    stints = {
        seat: _stint(rounds, number, seat, first, None) | {"player": id, "rounds_won": won}
        for number, seat, first, id, won in all_rows(database, query, match["id"])
    }
    ((rows,),) = all_rows(database, "SELECT count(*) FROM ledger WHERE game = ?", match["id"])
    match["scorer"] = {
        "evening": state["tonight"]["id"] or match["id"],
        "tally": match.pop("tally", None),
        "stints": stints,
        "rows": rows,
        "counted": sum(map(len, rounds[-1].moves)),
    }
