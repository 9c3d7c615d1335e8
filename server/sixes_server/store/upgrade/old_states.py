"""Rewriting the tables and tournaments that formats 1 to 8 stored.

It reads and writes plain JSON, because the server's structs change with later formats.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

import apsw

from sixes_protocol.codes import CODE_LETTERS
from sixes_server.store.database import all_of, all_rows
from sixes_server.store.upgrade.old_results import UNREADABLE, Json, rounds_of, stint_of

_IDS_FOR_HASHES = """
    UPDATE old_players SET id = id_of(id);
    UPDATE old_attendance SET player = id_of(player);
    UPDATE old_standings SET player = id_of(player);
    UPDATE old_entrants SET player = id_of(player);
    UPDATE old_bans SET who = 'player ' || id_of(who) WHERE length(who) = 64;
"""
# A seat, a kick or a ban can outlast its player's row, and must keep its token.
_ADD_TOKEN = """
    INSERT INTO old_tokens (hash, player, moved) VALUES (:hash, :id, 0);
    INSERT OR IGNORE INTO old_players (id, name, seen_at) VALUES (:id, '', 0);
"""
_KEEP_ENTRANTS_OF_THE_UNREADABLE = """
    UPDATE tournaments SET state = json_array(
        state, (SELECT json_group_array(state) FROM old_entrants WHERE tournament = code)
    ) WHERE iif(json_valid(state), state -> 'people' IS NULL, 1)
"""
_NOTE_ROOMS = """
    UPDATE players SET room = latest.code FROM (
        SELECT CAST(key AS INTEGER) AS player, code, max(saved_at)
        FROM tables, json_each(iif(json_valid(state), state, '{}'), '$.people') GROUP BY key
    ) AS latest WHERE players.id = latest.player;
"""


def give_players_ids(database: apsw.Connection) -> None:
    """Give each player a number. In formats 1 and 2, their id was their token's hash."""
    ids: dict[str, int] = defaultdict(count(1).__next__)
    for token_hash in all_of(database, "SELECT id FROM old_players ORDER BY seen_at, id"):
        ids[token_hash] = len(ids) + 1
    database.create_scalar_function("id_of", ids.__getitem__, 1)  # type: ignore[arg-type]
    database.execute(_IDS_FOR_HASHES)

    def table(state: Json) -> Json:
        _use_ids(state, ids, "maker", "rightful_owner", "kicked", "hands_seen", "tonight")
        _use_ids(state.get("queue", {}), ids, "waiting", "played", "wishes")
        for seat in filter(None, state["seats"]):
            _use_ids(seat, ids, "player")
        return state

    def tournament(state: Json) -> Json:
        _use_ids(state, ids, "organiser", "removed")
        return state | {"organiser": state["organiser"] or 0}

    _rewrite_each(database, "old_tables", table)
    _rewrite_each(database, "old_tournaments", tournament)
    database.executemany(_ADD_TOKEN, [{"hash": key, "id": id} for key, id in ids.items()])


def _use_ids(state: Json, ids: dict[str, int], *fields: str) -> None:
    """Put ids in place of hashes, in fields that hold one, a list of them, or a map from them."""
    for field in fields:
        match state.get(field):
            case str(token_hash) if token_hash:
                state[field] = ids[token_hash]
            case list(hashes):
                state[field] = [ids[each] for each in hashes]
            case dict(by_hash):
                state[field] = {ids[each]: value for each, value in by_hash.items()}


def _rewrite_each(
    database: apsw.Connection, table: str, change: Callable[[Json], Json], key: str = "code"
) -> None:
    for id, state in all_rows(database, f"SELECT {key}, state FROM {table}"):
        with suppress(*UNREADABLE):
            changed = json.dumps(change(json.loads(state)))
            database.execute(f"UPDATE {table} SET state = ? WHERE {key} = ?", (changed, id))


def rewrite(database: apsw.Connection, version: int) -> None:
    """Rewrite every table and tournament, once the ledger has been filled."""
    if version < 8:
        _rewrite_each(database, "tables", _table_as_struct)
        _rewrite_each(database, "old_games_set_aside", _table_as_struct, key="game")
        _rewrite_each(database, "tournaments", partial(_tournament_as_struct, database))
        database.execute(_KEEP_ENTRANTS_OF_THE_UNREADABLE)
    database.execute(_NOTE_ROOMS)
    for row in all_rows(database, "SELECT game, player, state FROM old_games_set_aside"):
        with suppress(*UNREADABLE):
            _give_a_table(database, *row)
    tournaments: dict[str, Json] = {}
    database.execute("CREATE INDEX games_by_code ON games (code)")
    _rewrite_each(database, "tournaments", partial(_mark_tournament, database, tournaments))
    _rewrite_each(database, "tables", partial(_add_scorer, database, tournaments))
    database.execute("DROP INDEX games_by_code")


def _give_a_table(database: apsw.Connection, game: int, player: int, text: str) -> None:
    """Put a game that was set aside at a table of its own. Its player may have a new id by now."""
    saved = json.loads(text)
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


def _table_as_struct(old: Json) -> Json:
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


def _tournament_as_struct(database: apsw.Connection, old: Json) -> Json:
    query = "SELECT CAST(player AS INTEGER), state FROM old_entrants WHERE tournament = ?"
    rows = all_rows(database, query, old["code"])
    entrants = [json.loads(state) | {"player": id} for id, state in rows]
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


def _mark_tournament(database: apsw.Connection, marked: dict[str, Json], saved: Json) -> Json:
    """Mark the games of a tournament that is open. They are known by the codes of its tables."""
    state = saved["state"]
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
    marked[state["code"]] = {"number": number, "game": last, "evening": evening}
    return saved


def _evening(database: apsw.Connection, code: str) -> int:
    """Mark the games that were played under a table's code, and return the first."""
    ((first,),) = all_rows(database, "SELECT coalesce(min(id), 0) FROM games WHERE code = ?", code)
    query = "UPDATE ledger SET evening = ? WHERE game IN (SELECT id FROM games WHERE code = ?)"
    database.execute(query, (first, code))
    return int(first)


def _add_scorer(database: apsw.Connection, tournaments: dict[str, Json], saved: Json) -> Json:
    state = saved["state"]
    kind = state["setup"].get("kind", {})
    if kind.get("type") == "InTournament":
        kind |= tournaments[kind["code"]]
    state["tonight"] = {"id": kind.pop("evening", 0) or _evening(database, state["code"])}
    if not (match := state.get("match")):
        return saved
    rounds = rounds_of(database, match["id"])
    query = (
        "SELECT number, seat, first_round, alias, rounds_won FROM ledger"
        " WHERE game = ? AND seat NOT NULL AND last_round IS NULL"
    )
    stints = {
        seat: stint_of(rounds, number, seat, first, None) | {"player": id, "rounds_won": won}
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
    return saved
