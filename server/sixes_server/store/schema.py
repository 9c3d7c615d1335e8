"""The database's layout. A change to it is a new format, with a sample under tests/samples.

Ages are counted in uptime: the seconds for which servers have run on this database.
"""

APPLICATION_ID = int.from_bytes(b"SIX6")
VERSION = 9

LAYOUT = """
    CREATE TABLE uptime (seconds REAL NOT NULL);
    INSERT INTO uptime VALUES (0);

    -- Players

    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, even after a deletion
        name TEXT NOT NULL,  -- empty if nothing is kept but the id
        seen_at REAL NOT NULL,
        preferences TEXT,  -- JSON
        code_hash TEXT,  -- SHA-256 of the transfer code
        code_at REAL,
        read INTEGER NOT NULL DEFAULT 0,  -- the last of the feed that they have seen
        seen_uptime REAL NOT NULL DEFAULT 0,
        script INTEGER NOT NULL DEFAULT 0,
        room TEXT NOT NULL DEFAULT '',  -- the table that they are at
        name_key TEXT NOT NULL DEFAULT '',
        given_name TEXT  -- by the administrator
    );
    CREATE INDEX players_by_code ON players (code_hash) WHERE code_hash NOT NULL;
    CREATE INDEX players_by_age ON players (seen_uptime);
    CREATE INDEX players_by_room ON players (room) WHERE room != '';
    CREATE INDEX players_by_name ON players (name_key);

    CREATE TABLE tokens (
        hash TEXT PRIMARY KEY,  -- SHA-256
        player INTEGER NOT NULL,
        moved INTEGER NOT NULL,  -- how often the player has moved since leaving this token
        moved_at REAL  -- null unless the move can be undone
    ) WITHOUT ROWID;
    CREATE INDEX tokens_by_player ON tokens (player);

    -- A token has left these players in order to be another, and can be them again.
    CREATE TABLE parked (hash TEXT NOT NULL, player INTEGER NOT NULL, UNIQUE (hash, player));
    CREATE INDEX parked_by_player ON parked (player);
    CREATE TABLE mutes (player INTEGER, muted INTEGER, PRIMARY KEY (player, muted)) WITHOUT ROWID;
    CREATE INDEX mutes_by_muted ON mutes (muted);
    CREATE TABLE bans (who TEXT PRIMARY KEY, label TEXT NOT NULL) WITHOUT ROWID;

    -- Chat and notifications

    CREATE TABLE feed (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL,  -- 'chat', or the code of a notification
        room TEXT,  -- for chat: a table's code, or empty for the lobby
        listener INTEGER,  -- for a notification: a player, or 0 for everyone
        place_code TEXT,  -- the table or the tournament that it is about
        player INTEGER NOT NULL,  -- who said it, or whom it names, or 0
        name TEXT,
        text TEXT,
        place INTEGER,
        key TEXT,  -- chosen by the client, so that a line sent twice is said once
        told_at REAL NOT NULL,
        uptime REAL NOT NULL
    );
    CREATE INDEX feed_by_room ON feed (room) WHERE room NOT NULL;
    CREATE INDEX feed_by_listener ON feed (listener) WHERE listener NOT NULL;
    CREATE INDEX feed_by_player ON feed (player, key);
    CREATE INDEX feed_by_age ON feed (uptime);

    CREATE TABLE stays (
        player INTEGER,
        since INTEGER,  -- the last of the feed before they came
        room TEXT NOT NULL,
        PRIMARY KEY (player, since)
    ) WITHOUT ROWID;

    -- Tables, tournaments and games

    CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        state TEXT NOT NULL,  -- JSON
        game INTEGER,
        saved_at REAL NOT NULL,  -- uptime
        sleepers TEXT  -- JSON: whom it mentions; null while it is awake
    ) WITHOUT ROWID;
    CREATE INDEX tables_by_game ON tables (game);

    CREATE TABLE tournaments (
        code TEXT PRIMARY KEY,
        state TEXT NOT NULL,  -- JSON
        saved_at REAL NOT NULL  -- uptime
    ) WITHOUT ROWID;

    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        private INTEGER NOT NULL,
        begun_at REAL NOT NULL,
        ended_at REAL,
        result TEXT,  -- JSON; null while unfinished, or if abandoned
        ended_uptime REAL,
        server TEXT  -- where it was played, if it is a copy
    );
    CREATE INDEX games_by_age ON games (ended_uptime);

    -- Rounds in play have the highest ids, so one commit's moves dirty few pages.
    CREATE TABLE IF NOT EXISTS rounds (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        dealer INTEGER NOT NULL,
        chips TEXT NOT NULL,  -- JSON, before any ante
        secret TEXT NOT NULL,
        contributions TEXT NOT NULL,  -- JSON
        deck TEXT NOT NULL,  -- cards in dealing order, with spaces between
        moves TEXT NOT NULL,  -- likewise; tables/game/stored_rounds.py has their marks
        turn INTEGER NOT NULL,
        moved_at REAL NOT NULL
    );
    CREATE INDEX rounds_by_game ON rounds (game);

    -- Results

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
        corrected INTEGER NOT NULL DEFAULT 0,  -- when someone last decided on `void`
        -- These three follow from other rows.
        again INTEGER NOT NULL DEFAULT 0,  -- a second try at a challenge
        twice INTEGER NOT NULL DEFAULT 0,  -- they have a weightier row in this game
        with_people INTEGER NOT NULL DEFAULT 0,
        date TEXT AS (challenge ->> 'date'),
        counts INTEGER AS (part IN ('played', 'stood_in', 'left') AND NOT (void OR again OR twice))
    );
    CREATE TABLE aliases (
        alias INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,  -- negative once they have been deleted
        corrected INTEGER NOT NULL DEFAULT 0  -- at home, when the user last said whose it is
    );
    CREATE INDEX aliases_by_player ON aliases (player);
    CREATE VIEW records AS
        SELECT player, ledger.rowid AS row, ledger.* FROM ledger JOIN aliases USING (alias);
    CREATE INDEX ledger_by_game ON ledger (game, number);
    CREATE INDEX ledger_by_alias ON ledger (alias, game);
    CREATE INDEX ledger_by_date ON ledger (date, alias) WHERE date NOT NULL;
    CREATE INDEX ledger_in_play ON ledger (alias) WHERE part = 'playing';
    CREATE INDEX ledger_by_evening ON ledger (evening, ended_at) WHERE evening NOT NULL;
    CREATE INDEX ledger_by_tournament ON ledger (tournament) WHERE tournament NOT NULL;
    CREATE INDEX ledger_totals ON ledger (
        alias, with_people, ended_at, games, wins, place, chips, rounds_won, choices, loss, graded,
        good
    ) WHERE counts;

    -- Each is a tournament that has ended, and `placings` has its entrants.
    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL,  -- which a later one may have again
        ended_at REAL NOT NULL,
        organiser INTEGER,
        tournament INTEGER  -- in the ledger
    );
    CREATE INDEX results_by_organiser ON results (organiser);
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
    CREATE INDEX placings_by_result ON placings (result);
    CREATE INDEX placings_by_player ON placings (player, result);

    CREATE TRIGGER player_added AFTER INSERT ON players BEGIN
        INSERT OR IGNORE INTO aliases (alias, player) VALUES (new.id, new.id);
    END;
    CREATE TRIGGER player_gone AFTER DELETE ON players BEGIN
        DELETE FROM tokens WHERE player = old.id;
        DELETE FROM feed WHERE player = old.id;
        DELETE FROM feed WHERE listener = old.id;
        DELETE FROM stays WHERE player = old.id;
        DELETE FROM parked WHERE player = old.id;
        DELETE FROM mutes WHERE player = old.id OR muted = old.id;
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
"""
