"""Putting a club's records right. Each action returns a sentence, or raises CommandError."""

import logging
import shlex

import apsw

from sixes_protocol.text import clean, name_key
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.command_errors import CommandError
from sixes_server.game_server import GameServer
from sixes_server.lobby import stored_tables
from sixes_server.lobby.stored_tables import Sleepers, Wanted
from sixes_server.players.handlers import identity, player_rows
from sixes_server.players.handlers.player_rows import Holder
from sixes_server.players.players import Player
from sixes_server.results import ledger, past_games

log = logging.getLogger("sixes")


async def merge(server: GameServer, both: str) -> str:
    found = await _players(server, *shlex.split(both))
    if len(set(found)) != 2 or len(found) != 2:
        raise CommandError("Name two different players: the one to keep, and then the other.")
    _check_unbanned(server, *found)
    keep, other = found
    identity.merge(server, keep, other.id)
    log.info("player %d was merged into player %d", other.id, keep.id)
    return f"{_in_full(other)} is now part of {_in_full(keep)}."


async def rename(server: GameServer, words: str) -> str:
    who, *rest = shlex.split(words) or [""]
    if not rest or " ".join(rest) == FORGOTTEN_NAME:
        raise CommandError("Name a player, and then the name that they are to have.")
    name = server.players.check_name(" ".join(rest))
    (holder,) = await _players(server, who)
    player = server.players.by_id.get(holder.id)
    if player and server.players.by_name.get(name_key(name), player) is not player:
        raise CommandError(f"Someone else who is here is called {name}. Choose another name.")
    named = {"player": holder.id, "name": name, "key": name_key(name)}
    server.outbox.write(player_rows.GIVE_NAME, holder.id, **named)
    server.recount(holder.id)
    if player:
        server.lobby.rename(player, name, server.clock())
    return f"{_in_full(holder)} is now called {name}."


async def forget(server: GameServer, who: str) -> str:
    (holder,) = await _players(server, who)
    _check_unbanned(server, holder)
    player = server.players.by_id.get(holder.id) or Player(*holder)
    if server.lobby.is_playing(player):
        raise CommandError(f"{holder.name} is in mid-game. Wait, or use `admin kick` first.")
    server.lobby.leave(player, server.clock())
    identity.forget(server, player)
    log.info("player %d was deleted", holder.id)
    return f"Deleted {_in_full(holder)}. Their games stay for the others, without their name."


async def void(server: GameServer, typed: str, *, is_void: bool) -> str:
    game = _number(typed)
    if game is None or not (brief := await server.store.read(past_games.in_brief, game)):
        named = clean(typed)[:40]
        raise CommandError(f"There is no finished game {named}. `admin games` has their numbers.")
    server.outbox.write(ledger.VOID, game=game, void=is_void)
    server.recount(None)
    if is_void:
        return (
            f"Game {game} ({brief}) now counts for nobody. `admin unvoid {game}` takes that back."
        )
    return f"Game {game} ({brief}) counts again."


async def _players(server: GameServer, *typed: str) -> list[Holder]:
    """Find each player by their id, or by a name that only one has."""

    def read(database: apsw.Connection) -> tuple[list[list[Holder]], Sleepers]:
        found = [player_rows.find(database, _number(each) or each) for each in typed]
        ids = [holder.id for holders in found for holder in holders]
        sleepers = stored_tables.sleepers(database, Wanted(mentioning=ids), server.store)
        sleepers.subjects.update(ids)
        return found, sleepers

    found, sleepers = await server.store.read(read, about=lambda found: found[1].subjects)
    server.store.check_saving()
    server.stored.open(sleepers.tables)
    for word, holders in zip(typed, found, strict=True):
        if not holders:
            named = clean(word)[:40]
            raise CommandError(f"There is no player {named}. `admin standings` lists them.")
        if len(holders) > 1:
            ids = ", ".join(str(each.id) for each in holders[:20])
            raise CommandError(f"Several players are called {clean(word)}. Give one's id: {ids}.")
    return [holder for (holder,) in found]


def _check_unbanned(server: GameServer, *holders: Holder) -> None:
    for each in holders:
        if server.bans.has_player(each.id):
            raise CommandError(f"{_in_full(each)} is banned. Use `admin unban` first.")


def _number(typed: str) -> int | None:
    digits = typed.strip().removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) <= 15 else None


def _in_full(holder: Holder) -> str:
    return f"{holder.name} (player {holder.id})"
