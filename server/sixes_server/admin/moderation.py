"""What the owner can do. Each action returns a sentence, or raises CommandError."""

import logging
from contextlib import suppress

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean, name_key
from sixes_server.connections.bans import Bans, banned
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.errors import CommandError
from sixes_server.ip_addresses import is_loopback, plain_address
from sixes_server.lobby.lobby import Lobby
from sixes_server.players import Player

log = logging.getLogger("sixes")


class Moderation:
    def __init__(self, lobby: Lobby, connections: Connections, output: Output, bans: Bans) -> None:
        self._lobby, self._players = lobby, lobby.players
        self._connections, self._output, self._bans = connections, output, bans

    def say(self, text: str, now: float) -> str:
        if not 0 < len(clean(text)) <= 1000:
            raise CommandError("An announcement holds 1 to 1000 characters.")
        self._output.notify("announcement", clean(text))
        return "Said to everyone."

    def kick(self, name: str, now: float) -> str:
        player = self._called(name)
        kicked = Refusal(Code.KICKED, "The owner of this server has removed you.")
        self._throw_out(player, kicked, now)
        return f"Removed {player.name}, who may come back. `ban` keeps someone out."

    def ban(self, who: str, now: float) -> str:
        try:
            label = plain_address(who)
            keys = [label]
        except ValueError:
            player = self._called(who)
            label, keys = player.name, [player.id]
            # Loopback is also the owner, and everyone who comes through `ssh -L`.
            if player.address and not is_loopback(player.address):
                keys.append(player.address)
        for key in keys:
            self._bans.add(key, label)
        for player in list(self._players.by_id.values()):
            if player.id in keys or player.address in keys:
                self._throw_out(player, banned(), now)
        return f"Banned {' at '.join([label, *keys[1:]])}."

    def unban(self, who: str, now: float) -> str:
        with suppress(ValueError):
            who = plain_address(who)
        if not self._bans.lift(who):
            raise CommandError(f"{clean(who)} is not banned. `admin status` lists the bans.")
        return f"Lifted the ban on {clean(who)}."

    def close(self, code: str, now: float) -> str:
        table = self._lobby.find(code)
        if table is None:
            raise CommandError(f"There is no table {clean(code)}. `admin tables` lists them.")
        self._lobby.close(table, "closed")
        return f"Closed table {table.code}."

    def _called(self, name: str) -> Player:
        player = self._players.by_name.get(name_key(name))
        if player is None:
            raise CommandError(f"Nobody here is called {clean(name)}. `admin players` lists them.")
        return player

    def _throw_out(self, player: Player, why: Refusal, now: float) -> None:
        log.warning("%s was %s", player.name, why.code)
        self._lobby.leave(player, now)
        if connection := self._connections.of(player):
            self._connections.close(connection, why, now)
