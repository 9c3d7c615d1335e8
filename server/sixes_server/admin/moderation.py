"""What the owner can do. Each action returns a sentence, or raises CommandError."""

import logging
from contextlib import suppress

from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, plain_address
from sixes_protocol.text import clean, name_key
from sixes_server.command_errors import EVERY_TIME, CommandError
from sixes_server.connections.bans import ban_key, banned
from sixes_server.game_server import GameServer
from sixes_server.players import Player
from sixes_server.store import facts
from sixes_server.store.storage_errors import StorageError
from sixes_server.table.changes import clock
from sixes_server.table.table import Table

_MOST_NAMED = 10

log = logging.getLogger("sixes")


class Moderation:
    def __init__(self, server: GameServer) -> None:
        self._tournaments = server.tournaments
        self._entries = server.entries
        self._lobby = server.lobby
        self._players = server.players
        self._connections = server.connections
        self._output = server.output
        self._bans = server.bans
        self._messenger = server.messenger
        self._outbox = server.outbox
        self._set_apart = server.set_apart
        self._player_records = server.player_records

    def say(self, text: str, now: float) -> str:
        if not 0 < len(clean(text)) <= 1000:
            raise CommandError("An announcement holds 1 to 1000 characters.")
        self._output.announce(self._messenger.keep_announcement(clean(text)))
        return f"Said to everyone: {_count(self._players.online, 'player')} online."

    def kick(self, name: str, now: float) -> str:
        player = self._called(name)
        kicked = Refusal(Code.KICKED, "The owner of this server has removed you.", "owner")
        cost = self._throw_out([player], kicked, now)
        return f"Removed {player.name}, who may come back. `ban` keeps someone out.{cost}"

    def ban(self, who: str, now: float) -> str:
        try:
            address = plain_address(who)
        except ValueError:
            return self._ban_player(self._called(who), now)
        self._bans.add(address, address)
        hit = self._at(address)
        thrown_out = f"Thrown out: {_named(hit)}." if hit else "Nobody is here from it."
        return f"Banned {address}. {thrown_out}{self._throw_out(hit, banned(), now)}"

    def _ban_player(self, player: Player, now: float) -> str:
        self._bans.add(ban_key(player.id), player.name)
        done = f"Banned {player.name}."
        address = player.address
        # Loopback is also the owner, and everyone who comes through `ssh -L`.
        if address and not is_loopback(address):
            others = [each for each in self._at(address) if each is not player]
            also = f", such as {_named(others)}" if others else ""
            done += f" `admin ban {address}` would keep out everyone at their address{also}."
        return done + self._throw_out([player], banned(), now)

    def _at(self, address: str) -> list[Player]:
        everyone = *self._players.by_id.values(), *self._players.screens
        return [each for each in everyone if each.address == address]

    def unban(self, who: str, now: float) -> str:
        with suppress(ValueError):
            who = plain_address(who)
        if not self._bans.lift(who):
            raise CommandError(f"{clean(who)} is not banned. `admin status` lists the bans.")
        return f"Lifted the ban on {clean(who)}."

    def close(self, code: str, now: float) -> str:
        if (unread := plain_code(code)) in self._set_apart:
            self._set_apart.remove(unread)
            self._lobby.codes.free(unread)
            self._outbox.record(facts.TableClosed(unread))
            self._outbox.record(facts.TournamentClosed(unread))
            return f"Deleted {unread}, which could not be read."
        if tournament := self._tournaments.find(code):
            games = _count(sum(tournament.tables.values()), "unfinished game")
            hit = _named(list(tournament.members))
            self._tournaments.close(tournament, "closed")
            return f"Closed tournament {tournament.code}, with {games}. It had {hit}."
        table = self._table(code)
        game = " Its unfinished game is lost." if table.phase == "playing" else ""
        hit = _named(table.seating.everyone())
        self._lobby.close(table, "closed")
        return f"Closed table {table.code}. It had {hit}.{game}"

    def go_on(self, code: str, now: float) -> str:
        if tournament := self._tournaments.find(code):
            try:
                self._tournaments.next_game(tournament, now)
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            return f"Tournament {tournament.code} is playing game {tournament.begun}."
        table = self._table(code)
        if table.setup.tournament and table.phase != "playing":
            raise CommandError(f"Name its tournament instead: {table.setup.tournament}.")
        if table.phase == "playing" and not table.paused:
            raise CommandError(
                f"Table {table.code} is not paused. `admin kick` removes whoever holds it up."
            )
        if table.phase != "playing":
            self._lobby.start(table, now)
        if table.paused:  # A new game too, if most of its players are offline.
            self._lobby.change(table, now, clock.resume, table, now)
        return f"Table {table.code} is playing. Bots stand in for whoever is missing."

    def give_seat(self, name: str, now: float) -> str:
        player = self._called(name)
        table = self._lobby.table_of(player)
        granted = player.name
        if table is None:
            raise CommandError(f"{granted} must first join or watch the table with that seat.")
        try:
            self._lobby.change(table, now, self._lobby.give_seat, table, player, None, now)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        return f"{granted} now has the seat and the name of {player.name}."

    def merge(self, both: str, now: float) -> str:
        ids = [self._player_id(typed) for typed in both.split()]
        if len(set(ids)) != 2 or len(ids) != 2:
            raise CommandError("Name two different players: the one to keep, and then the other.")
        keep, other = ids
        try:
            if self._output.stalled or not self._output.commit(now):
                self._output.refuse_if_stalled()
            names = [self._name_for_merging(id) for id in ids]
            self._player_records.merge(keep, other, now)
        except (Refusal, StorageError) as fault:
            raise CommandError(str(fault)) from None
        log.info("player %d was merged into player %d", other, keep)
        return f"{names[1]} (player {other}) is now part of {names[0]} (player {keep})."

    def stop(self, argument: str, now: float) -> str:
        """Say what stopping will interrupt. The endpoint does it, once the answer has gone."""
        games = sum(table.phase == "playing" for table in self._lobby.tables.values())
        online = _count(self._players.online, "player")
        return f"Stopping. Every game is saved. That cuts off {online}, in {_count(games, 'game')}."

    def _player_id(self, typed: str) -> int:
        digits = typed.removeprefix("#")
        if not digits.isdecimal() or len(digits) > 15:
            raise CommandError(
                f"{clean(typed)[:40]} is not a player's number. `admin standings` has them,"
                " under `player`."
            )
        return int(digits)

    def _name_for_merging(self, id: int) -> str:
        name = self._player_records.records.name_of(id)
        if not name:
            raise CommandError(f"There is no player {id}. `admin standings` lists them.")
        if self._bans.has_player(id):
            raise CommandError(f"{name} (player {id}) is banned. Use `admin unban` first.")
        return name

    def _table(self, code: str) -> Table:
        table = self._lobby.find(code)
        if table is None:
            raise CommandError(f"There is no table {clean(code)}. `admin tables` lists them.")
        return table

    def _called(self, name: str) -> Player:
        player = self._players.by_name.get(name_key(name))
        if player is None:
            raise CommandError(f"Nobody here is called {clean(name)}. `admin players` lists them.")
        return player

    def _throw_out(self, players: list[Player], why: Refusal, now: float) -> str:
        """Return sentences, each after a space, on the tables and tournaments that this hit."""
        lobby = self._lobby
        tables = dict.fromkeys(filter(None, map(lobby.table_of, players)))
        in_games = sum(map(lobby.is_playing, players))
        entrants = sum(map(self._entries.is_bound, players))
        for player in players:
            log.warning("%s was %s", player.name or "a screen", why.code, extra=EVERY_TIME)
            if player.link is None:  # Nobody is there to read why.
                self._messenger.tell(player, "thrown_out", lobby.code_of(player) or "")
            self._entries.withdraw(player, now)
            lobby.leave(player, now)
            if connection := self._connections.of(player):
                self._connections.close(connection, why, now)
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
