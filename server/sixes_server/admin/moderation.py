"""What the administrator can do. Each action returns a sentence, or raises CommandError."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, plain_address
from sixes_protocol.text import clean, name_key
from sixes_server.admin import records
from sixes_server.admin.stored_reports import database_in
from sixes_server.command_errors import EVERY_TIME, CommandError
from sixes_server.game_server import GameServer
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.players.bans import ban_key, banned
from sixes_server.players.players import Player
from sixes_server.settings import Settings
from sixes_server.store.directory import DATABASE, open_database
from sixes_server.store.storage_errors import StorageError, explained
from sixes_server.store.store import Store
from sixes_server.tables import saving
from sixes_server.tables.changes import clock
from sixes_server.tables.table import Table
from sixes_server.tournaments import tournaments

_MOST_NAMED = 10

log = logging.getLogger("sixes")


async def act(server: GameServer, action: str, argument: str) -> str:
    """Carry an action out, and return once what it has changed is stored."""
    try:
        if on_records := _ON_RECORDS.get(action):
            done = await on_records(server, argument)
        elif action not in _ACTIONS:
            raise CommandError("The running server is of another release. Restart it first.")
        else:
            await server.stored.wake(Wanted([plain_code(argument)], name=argument))
            done = _ACTIONS[action](server, argument, server.clock())
        await server.store.flush()
        if on_records:
            server.store.check_saving()
    except (Refusal, StorageError) as fault:
        raise CommandError(str(fault)) from None
    return done


def say(server: GameServer, text: str, now: float) -> str:
    if not 0 < len(clean(text)) <= 1000:
        raise CommandError("An announcement holds 1 to 1000 characters.")
    if server.store.obstacle:  # It cannot wait until it has been stored.
        server.connections.tell_everyone_now(events.Notice("announcement", clean(text)))
    server.feed.announce(clean(text), () if server.store.obstacle else server.players.connected())
    return f"Said to everyone: {_count(server.players.online, 'player')} online."


def kick(server: GameServer, name: str, now: float) -> str:
    player = _called(server, name)
    kicked = Refusal(Code.KICKED, "This server's administrator has removed you.", "owner")
    cost = _throw_out(server, [player], kicked, now)
    return f"Removed {player.name}, who may come back. `ban` keeps someone out.{cost}"


def ban(server: GameServer, who: str, now: float) -> str:
    try:
        address = plain_address(who)
    except ValueError:
        return _ban_player(server, _called(server, who), now)
    server.bans.add(address, address)
    hit = _at(server, address)
    thrown_out = f"Thrown out: {_named(hit)}." if hit else "Nobody is here from it."
    return f"Banned {address}. {thrown_out}{_throw_out(server, hit, banned(), now)}"


def _ban_player(server: GameServer, player: Player, now: float) -> str:
    server.bans.add(ban_key(player.id), player.name)
    done = f"Banned {player.name}."
    address = player.address
    # Loopback is also the administrator, and everyone who comes through `ssh -L`.
    if address and not is_loopback(address):
        others = [each for each in _at(server, address) if each is not player]
        also = f", such as {_named(others)}" if others else ""
        done += f" `admin ban {address}` would keep out everyone at their address{also}."
    return done + _throw_out(server, [player], banned(), now)


def _at(server: GameServer, address: str) -> list[Player]:
    everyone = *server.players.by_id.values(), *server.players.screens
    return [each for each in everyone if each.address == address]


def unban(server: GameServer, who: str, now: float) -> str:
    with suppress(ValueError):
        who = plain_address(who)
    if not server.bans.lift(who):
        raise CommandError(f"{clean(who)} is not banned. `admin status` lists the bans.")
    return f"Lifted the ban on {clean(who)}."


def close(server: GameServer, code: str, now: float) -> str:
    if (unread := plain_code(code)) in server.stored.set_apart:
        server.stored.set_apart.remove(unread)
        server.lobby.codes.free(unread)
        server.outbox.write(f"{saving.DELETE}; {tournaments.DELETE}", code=unread)
        return f"Deleted {unread}, which could not be read."
    if tournament := server.tournaments.find(code):
        games = _count(sum(tournament.tables.values()), "unfinished game")
        hit = _named(list(tournament.members))
        server.tournaments.close(tournament, "closed")
        return f"Closed tournament {tournament.code}, with {games}. It had {hit}."
    table = _table(server, code)
    game = " Its unfinished game is lost." if table.phase == "playing" else ""
    hit = _named(table.seating.everyone())
    server.lobby.close(table, "closed")
    return f"Closed table {table.code}. It had {hit}.{game}"


def go_on(server: GameServer, code: str, now: float) -> str:
    if tournament := server.tournaments.find(code):
        server.tournaments.next_game(tournament, now)
        return f"Tournament {tournament.code} is playing game {tournament.begun}."
    table = _table(server, code)
    if table.kind.tournament and table.phase != "playing":
        raise CommandError(f"Name its tournament instead: {table.kind.tournament}.")
    if table.phase == "playing" and not table.paused:
        raise CommandError(
            f"Table {table.code} is not paused. `admin kick` removes whoever holds it up."
        )
    if table.phase != "playing":
        server.lobby.start(table, now)
    if table.paused:  # A new game too, if most of its players are offline.
        server.lobby.change(table, now, clock.resume, table, now)
    return f"Table {table.code} is playing. Bots stand in for whoever is missing."


def give_seat(server: GameServer, name: str, now: float) -> str:
    player = _called(server, name)
    table = server.lobby.table_of(player)
    granted = player.name
    if table is None:
        raise CommandError(f"{granted} must first join or watch the table with that seat.")
    server.lobby.change(table, now, server.lobby.give_seat, table, player, None, now)
    return f"{granted} now has the seat and the name of {player.name}."


def stop(server: GameServer, argument: str, now: float) -> str:
    """Say what stopping will interrupt. The endpoint does it, once the answer has gone."""
    games = sum(table.phase == "playing" for table in server.lobby.tables.values())
    online = _count(server.players.online, "player")
    return f"Stopping. Every game is saved. That cuts off {online}, in {_count(games, 'game')}."


def _table(server: GameServer, code: str) -> Table:
    table = server.lobby.find(code)
    if table is None:
        raise CommandError(f"There is no table {clean(code)}. `admin tables` lists them.")
    return table


def _called(server: GameServer, name: str) -> Player:
    player = server.players.by_name.get(name_key(name))
    if player is None:
        raise CommandError(f"Nobody here is called {clean(name)}. `admin players` lists them.")
    return player


def _throw_out(server: GameServer, players: list[Player], why: Refusal, now: float) -> str:
    """Return sentences, each after a space, on the tables and tournaments that this hit."""
    lobby = server.lobby
    tables = dict.fromkeys(filter(None, map(lobby.table_of, players)))
    in_games = sum(map(lobby.is_playing, players))
    entrants = sum(map(server.entries.is_bound, players))
    for player in players:
        log.warning("%s was %s", player.name or "a screen", why.code, extra=EVERY_TIME)
        if player.link is None:  # Nobody is there to read why.
            server.feed.notify(player, "thrown_out", player.room)
        server.entries.withdraw(player, now)
        lobby.leave(player, now)
        if connection := server.connections.of(player):
            server.connections.close(connection, why, now)
    cost = ""
    if in_games:
        cost += f" That gives up {_count(in_games, 'seat')} in mid-game."
    if entrants:
        cost += f" That ends {_count(entrants, 'place')} in a tournament."
    if closed := [table.code for table in tables if table.code not in lobby.tables]:
        cost += f" Left empty, and closed: {', '.join(closed)}."
    return cost


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _named(players: list[Player]) -> str:
    """Count some players, and name the first few."""
    names = [player.name or "a screen" for player in players[:_MOST_NAMED]]
    more = ", …" if len(players) > _MOST_NAMED else ""
    return f"{_count(len(players), 'guest')} ({', '.join(names)}{more})" if names else "nobody"


_ACTIONS: dict[str, Callable[[GameServer, str, float], str]] = {
    "say": say,
    "kick": kick,
    "ban": ban,
    "unban": unban,
    "close": close,
    "go-on": go_on,
    "give-seat": give_seat,
    "stop": stop,
}
_ON_RECORDS: dict[str, Callable[[GameServer, str], Awaitable[str]]] = {
    "merge": records.merge,
    "rename": records.rename,
    "forget": records.forget,
    "void": partial(records.void, is_void=True),
    "unvoid": partial(records.void, is_void=False),
}


def act_offline(directory: Path, action: str, argument: str) -> str:
    """Act while no server runs, by being one that nobody can connect to. Raises CommandError."""
    with database_in(directory):
        pass  # A mistaken directory is refused, and not given a new database.
    return trio.run(_act_offline, directory, action, argument)


async def _act_offline(directory: Path, action: str, argument: str) -> str:
    settings = Settings()
    with open_database(directory) as (writer, reader):
        with explained("read", directory / DATABASE):
            store = Store(writer, reader, settings.event_bytes)
            server = GameServer(settings, store, SystemRandom(), trio.current_time)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(store.run, server)
            done = await act(server, action, argument)
            nursery.cancel_scope.cancel()
    return done
