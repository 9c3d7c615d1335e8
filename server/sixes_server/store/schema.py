"""The database's layout, as the steps that lead to it.

A released step is never edited: a change is a new step, and a sample under tests/samples.
"""

import logging
from collections.abc import Callable, Sequence
from time import monotonic

import apsw

from sixes_server.store import format_3, format_8, format_9
from sixes_server.store.database import transaction

APPLICATION_ID = int.from_bytes(b"SIX6")

_SECONDS_BETWEEN_REPORTS = 5
_INSTRUCTIONS_BETWEEN_LOOKS = 100_000

log = logging.getLogger("sixes")

# A step is SQL, or a function that is handed the database and a way to report its progress.
Step = str | Callable[[apsw.Connection, Callable[[str], None]], None]

STEPS: tuple[Step, ...] = (
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,  -- SHA-256 of the token
        name TEXT NOT NULL,
        seen_at REAL NOT NULL,
        preferences TEXT,  -- JSON
        code_hash TEXT,  -- SHA-256 of the move code
        code_at REAL
    ) WITHOUT ROWID;
    CREATE INDEX players_by_code ON players (code_hash) WHERE code_hash NOT NULL;
    CREATE INDEX players_by_age ON players (seen_at);

    CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        state TEXT NOT NULL,  -- JSON
        game INTEGER,
        saved_at REAL NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        private INTEGER NOT NULL,
        begun_at REAL NOT NULL,
        ended_at REAL,
        result TEXT  -- JSON; null while unfinished, or if abandoned
    );
    CREATE INDEX games_by_age ON games (ended_at);

    -- Rounds in play have the highest ids, so one commit's moves dirty few pages.
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        dealer INTEGER NOT NULL,
        chips TEXT NOT NULL,  -- JSON, before any ante
        secret TEXT NOT NULL,
        contributions TEXT NOT NULL,  -- JSON
        deck TEXT NOT NULL,  -- cards in dealing order, with spaces between
        moves TEXT NOT NULL,  -- likewise; "-" is a pass, and "*" follows a bot's move
        turn INTEGER NOT NULL,
        moved_at REAL NOT NULL
    );
    CREATE INDEX rounds_by_game ON rounds (game);

    CREATE TABLE attendance (
        game INTEGER,
        player TEXT,
        seat INTEGER,  -- null for a spectator
        first_round INTEGER NOT NULL,
        last_round INTEGER,  -- null unless they gave up the seat
        rounds_won INTEGER NOT NULL DEFAULT 0,
        place INTEGER,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    CREATE INDEX attendance_by_player ON attendance (player);

    -- Running totals, so that they outlast the games they came from.
    CREATE TABLE standings (
        player TEXT,
        with_people INTEGER,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        rounds_won INTEGER NOT NULL,
        best INTEGER,
        PRIMARY KEY (player, with_people)
    ) WITHOUT ROWID;
    CREATE INDEX standings_by_wins ON standings (with_people, wins, rounds_won);

    CREATE TABLE bans (who TEXT PRIMARY KEY, label TEXT NOT NULL) WITHOUT ROWID;

    CREATE TRIGGER player_gone AFTER DELETE ON players BEGIN
        DELETE FROM attendance WHERE player = old.id;
        DELETE FROM standings WHERE player = old.id;
    END;
    CREATE TRIGGER game_gone AFTER DELETE ON games BEGIN
        DELETE FROM attendance WHERE game = old.id;
        DELETE FROM rounds WHERE game = old.id;
    END;
    """,
    """
    CREATE TABLE tournaments (
        code TEXT PRIMARY KEY,
        state TEXT NOT NULL,  -- JSON
        saved_at REAL NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE entrants (
        tournament TEXT,
        player TEXT,
        state TEXT NOT NULL,  -- JSON
        PRIMARY KEY (tournament, player)
    ) WITHOUT ROWID;

    -- `chips` is won less lost, and `loss` is the sum over the `choices` that were judged.
    ALTER TABLE attendance ADD COLUMN chips INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attendance ADD COLUMN choices INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attendance ADD COLUMN loss REAL NOT NULL DEFAULT 0;
    ALTER TABLE attendance ADD COLUMN with_people INTEGER;
    ALTER TABLE attendance ADD COLUMN counted_at REAL;  -- null unless it is in the standings
    ALTER TABLE standings ADD COLUMN chips INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE standings ADD COLUMN choices INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE standings ADD COLUMN loss REAL NOT NULL DEFAULT 0;

    -- The games that are already here. Which of their choices were hinted is not known.
    UPDATE attendance SET
        counted_at = games.ended_at,
        with_people = (
            SELECT count(*) > 1 FROM attendance AS each WHERE each.game = games.id AND seat NOT NULL
        ),
        chips = coalesce(
            json_extract(
                coalesce(
                    (SELECT chips FROM rounds WHERE game = games.id AND number = last_round + 1),
                    json_extract(games.result, '$.chips')
                ),
                '$[' || seat || ']'
            ) - json_extract(
                (SELECT chips FROM rounds WHERE game = games.id AND number = first_round),
                '$[' || seat || ']'
            ),
            0
        )
    FROM games WHERE games.id = attendance.game AND games.result NOT NULL AND seat NOT NULL;
    UPDATE standings SET chips = totals.chips
    FROM (SELECT player, with_people, sum(chips) AS chips FROM attendance GROUP BY 1, 2) AS totals
    WHERE (totals.player, totals.with_people) = (standings.player, standings.with_people);

    CREATE INDEX attendance_by_time ON attendance (counted_at) WHERE counted_at NOT NULL;
    DROP INDEX standings_by_wins;
    CREATE INDEX standings_in_order
        ON standings (with_people, wins DESC, best IS NULL, best, chips DESC, rounds_won DESC);
    """,
    format_3.give_players_ids,
    """
    -- The age of a thing is now counted in seconds for which a server has run on this database,
    -- since a date can be wrong. Whatever is here already starts at 0.
    CREATE TABLE uptime (seconds REAL NOT NULL);
    INSERT INTO uptime VALUES (0);
    ALTER TABLE games ADD COLUMN ended_uptime REAL DEFAULT 0;  -- null while unfinished
    UPDATE games SET ended_uptime = NULL WHERE ended_at IS NULL;
    ALTER TABLE players ADD COLUMN seen_uptime REAL NOT NULL DEFAULT 0;
    ALTER TABLE chat ADD COLUMN uptime REAL NOT NULL DEFAULT 0;
    ALTER TABLE news ADD COLUMN uptime REAL NOT NULL DEFAULT 0;
    DROP INDEX games_by_age;
    DROP INDEX players_by_age;
    DROP INDEX chat_by_age;
    DROP INDEX news_by_age;
    CREATE INDEX games_by_age ON games (ended_uptime);
    CREATE INDEX players_by_age ON players (seen_uptime);
    CREATE INDEX chat_by_age ON chat (uptime);
    CREATE INDEX news_by_age ON news (uptime);

    -- These three held dates, and now hold uptime. Only an open table's last round is ever read.
    UPDATE tables SET saved_at = 0;
    UPDATE tournaments SET saved_at = 0;
    UPDATE rounds SET moved_at = 0 WHERE game IN (SELECT game FROM tables);
    """,
    """
    -- Earlier choices have a loss, but were not told good or not, so these are counted apart.
    ALTER TABLE attendance ADD COLUMN graded INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attendance ADD COLUMN good INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE standings ADD COLUMN graded INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE standings ADD COLUMN good INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attendance ADD COLUMN mistakes TEXT;  -- JSON; null until practice has looked

    -- Each player's first try at a daily challenge.
    CREATE TABLE challenges (
        player INTEGER,
        date TEXT,
        result TEXT NOT NULL,  -- JSON
        score REAL NOT NULL,  -- the share of good choices
        on_the_day INTEGER NOT NULL,
        PRIMARY KEY (player, date)
    ) WITHOUT ROWID;
    CREATE INDEX challenges_in_order ON challenges (date, score);

    CREATE TABLE games_set_aside (
        game INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,
        date TEXT NOT NULL,  -- of a daily challenge; empty for any other game
        state TEXT NOT NULL,  -- JSON, as in `tables`
        UNIQUE (player, date)
    );

    CREATE TRIGGER challenger_gone AFTER DELETE ON players BEGIN
        DELETE FROM challenges WHERE player = old.id;
        DELETE FROM games_set_aside WHERE player = old.id;
    END;
    CREATE TRIGGER game_set_aside_gone AFTER DELETE ON games BEGIN
        DELETE FROM games_set_aside WHERE game = old.id;
    END;
    """,
    """
    -- Whether they last signed in as a script. Older releases did not note it.
    ALTER TABLE players ADD COLUMN script INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL,  -- of a tournament, which a later one may have again
        ended_at REAL NOT NULL,
        organiser INTEGER
    );
    CREATE INDEX results_by_organiser ON results (organiser);

    CREATE TABLE placings (
        result INTEGER,
        number INTEGER,  -- the row's, from the top
        player INTEGER,  -- null once they have been deleted
        name TEXT NOT NULL,
        place INTEGER NOT NULL,
        points REAL NOT NULL,
        chips INTEGER NOT NULL,
        games INTEGER NOT NULL,
        stood_in INTEGER NOT NULL,
        withdrawn INTEGER NOT NULL,
        PRIMARY KEY (result, number)
    ) WITHOUT ROWID;
    CREATE INDEX placings_by_player ON placings (player, result);

    CREATE TRIGGER entrant_gone AFTER DELETE ON players BEGIN
        DELETE FROM results WHERE id IN (SELECT result FROM placings WHERE player = old.id)
            AND NOT EXISTS (SELECT 1 FROM placings WHERE result = id AND player != old.id);
        UPDATE placings SET player = NULL WHERE player = old.id;
    END;
    CREATE TRIGGER result_gone AFTER DELETE ON results BEGIN
        DELETE FROM placings WHERE result = old.id;
    END;
    """,
    """
    ALTER TABLE tokens ADD COLUMN moved_at REAL;  -- null unless the move can be undone

    -- The players whom a device has left in order to be another, and can be again.
    CREATE TABLE parked (
        hash TEXT NOT NULL,  -- of the device's token
        player INTEGER NOT NULL,
        UNIQUE (hash, player)
    );
    CREATE INDEX parked_by_player ON parked (player);

    CREATE TABLE mutes (player INTEGER, muted INTEGER, PRIMARY KEY (player, muted)) WITHOUT ROWID;
    CREATE INDEX mutes_by_muted ON mutes (muted);

    CREATE TRIGGER parked_or_muted_gone AFTER DELETE ON players BEGIN
        DELETE FROM parked WHERE player = old.id;
        DELETE FROM mutes WHERE player = old.id OR muted = old.id;
    END;
    """,
    format_8.store_structs_and_one_feed,
    format_9.count_from_one_ledger,
)


def migrate(
    database: apsw.Connection, steps: Sequence[Step] = STEPS, *, quiet: bool = False
) -> None:
    """Bring a database up to date. Each step is one transaction, so a kill loses only that step."""
    version = database.pragma("user_version")
    for number, step in enumerate(steps[version:], start=version + 1):
        progress = _Progress(number, quiet=quiet or version == 0)
        database.set_progress_handler(progress.report_if_due, _INSTRUCTIONS_BETWEEN_LOOKS)
        try:
            progress.report("starting")
            with transaction(database):
                if isinstance(step, str):
                    database.execute(step)
                else:
                    step(database, progress.report)
                database.pragma("application_id", APPLICATION_ID)
                database.pragma("user_version", number)
            progress.report("done")
        finally:
            database.set_progress_handler(None, 0)


class _Progress:
    """A log of how a step is going, so that a long one is not taken for a hang."""

    def __init__(self, format: int, *, quiet: bool) -> None:
        self._format = format
        self._quiet = quiet
        self._began = self._reported = monotonic()

    def report(self, doing: str) -> None:
        self._reported = monotonic()
        if not self._quiet:
            seconds = self._reported - self._began
            log.info("upgrading the database to format %d: %s (%d s)", self._format, doing, seconds)

    def report_if_due(self) -> bool:
        if monotonic() >= self._reported + _SECONDS_BETWEEN_REPORTS:
            self.report("still working")
        return False  # True would interrupt the statement.
