"""The step to database format 8, with one feed, and tables and tournaments as their structs.

It reads and writes plain JSON, because the structs change with later formats and this must not.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import apsw

from sixes_server.store.database import all_rows
from sixes_server.store.format_3 import UNREADABLE

_SQL = """
    -- A player may have any number of games set aside. None of them is at a table, or finished.
    CREATE TEMP TABLE aside AS SELECT * FROM games_set_aside
        WHERE game NOT IN (SELECT game FROM tables WHERE game NOT NULL)
        AND game NOT IN (SELECT id FROM games WHERE result NOT NULL);
    DROP TABLE games_set_aside;
    CREATE TABLE games_set_aside (
        game INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,
        date TEXT NOT NULL,  -- of a daily challenge; empty for any other game
        state TEXT NOT NULL  -- JSON, as in `tables`
    );
    INSERT INTO games_set_aside SELECT * FROM aside;
    DROP TABLE aside;
    CREATE INDEX games_set_aside_by_player ON games_set_aside (player, date);

    -- A finished game that was taken up again lost the time of its end.
    UPDATE games SET ended_at = begun_at, ended_uptime = 0
        WHERE result NOT NULL AND ended_at IS NULL;
    -- A ban on a name also covered an address, which is now listed as itself.
    UPDATE bans SET label = who WHERE who NOT LIKE 'player %';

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
    INSERT INTO feed
        SELECT number, 'chat', room, NULL, NULL, player, name, text, NULL, key, said_at, uptime
        FROM chat;
    INSERT INTO feed
        SELECT number, news ->> 'code', NULL, coalesce(player, 0), news ->> 'table',
            coalesce(about, 0), news ->> 'name', news ->> 'text', news ->> 'place', NULL, told_at,
            uptime
        FROM news;
    DELETE FROM sqlite_sequence WHERE name = 'feed';
    INSERT INTO sqlite_sequence
        SELECT 'feed', coalesce(max(seq), 0) FROM sqlite_sequence WHERE name IN ('chat', 'news');
    DROP TABLE chat;
    DROP TABLE news;
    CREATE INDEX feed_by_room ON feed (room) WHERE room NOT NULL;
    CREATE INDEX feed_by_listener ON feed (listener) WHERE listener NOT NULL;
    CREATE INDEX feed_by_player ON feed (player, key);
    CREATE INDEX feed_by_age ON feed (uptime);
    DROP TRIGGER player_gone;
    CREATE TRIGGER player_gone AFTER DELETE ON players BEGIN
        DELETE FROM tokens WHERE player = old.id;
        DELETE FROM attendance WHERE player = old.id;
        DELETE FROM standings WHERE player = old.id;
        DELETE FROM feed WHERE player = old.id;
        DELETE FROM feed WHERE listener = old.id;
        DELETE FROM stays WHERE player = old.id;
    END;
"""

Json = dict[str, Any]


def store_structs_and_one_feed(database: apsw.Connection, report: Callable[[str], None]) -> None:
    run = database.execute
    run(_SQL)
    report("tables and tournaments")
    for table, key in (("tables", "code"), ("games_set_aside", "game")):
        for id, state in all_rows(database, f"SELECT {key}, state FROM {table}"):
            with suppress(*UNREADABLE):
                state = json.dumps(_table(json.loads(state)))
                run(f"UPDATE {table} SET state = ? WHERE {key} = ?", (state, id))
    for code, state in all_rows(database, "SELECT code, state FROM tournaments"):
        rows = all_rows(database, "SELECT state FROM entrants WHERE tournament = ?", code)
        try:
            entrants = [json.loads(each) for (each,) in rows]
            state = json.dumps(_tournament(json.loads(state), entrants))
        except UNREADABLE:
            state = json.dumps([state, rows])
        run("UPDATE tournaments SET state = ? WHERE code = ?", (state, code))
    run("DROP TABLE entrants")


def _table(old: Json) -> Json:
    seats = old["seats"]
    spectators = old.get("spectators", [])
    people = {
        each["player"]: (each["name"], each.get("asked_for"), each.get("script", False))
        for each in seats + spectators
        if each and each["player"]
    }
    owner = None if old["owner"] is None else seats[old["owner"]]["player"]
    state = old | {
        "setup": _setup(old["setup"]),
        "seating": {
            "seats": [seat and {"first_round": 1} | seat for seat in seats],
            "level": old["setup"].get("bots", "steady"),
            "spectators": {each["player"]: each for each in spectators},
        },
        "next_secret": old["secret"],
        "chat_since": old.get("chat_since", 0),
        "host": {
            "appointed": owner,
            "creator": old.get("maker"),
            "returns_to": old.get("rightful_owner"),
        },
        "absence": {"on_break": old["on_break"]},
        "tonight": {"scores": old.get("tonight", {})},
        "match": old["game"] and {"id": old["game"], "tally": old.get("tally")},
    }
    return {"people": people, "state": state}


def _tournament(old: Json, entrants: list[Json]) -> Json:
    organiser = old["organiser"] if old["organiser_present"] else None
    names = {organiser: old["organiser_name"]} if organiser else {}
    names |= {each["player"]: each["name"] for each in entrants if each["present"]}
    names |= {int(id): name for id, name in old.get("followers", {}).items()}
    state = old | {
        "setup": _setup(old["setup"]),
        "organiser": organiser,
        "organiser_id": old["organiser"],
        "tonight": {"scores": old.get("tonight", {})},
        "entrants": {each["player"]: {"attended": True} | each for each in entrants},
        "members": dict.fromkeys(names),
    }
    return {"people": {id: (name, None, False) for id, name in names.items()}, "state": state}


def _setup(old: Json) -> Json:
    if old["lesson"]:
        return old | {"kind": {"type": "Lesson"}}
    if old.get("daily"):
        return old | {"kind": {"type": "Daily", **old["daily"]}}
    if old.get("tournament"):
        return old | {"kind": {"type": "InTournament", "code": old["tournament"]}}
    return old
