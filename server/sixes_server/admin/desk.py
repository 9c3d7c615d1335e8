"""The server's side of `admin`: one line of JSON in, one out, on a loopback port of its own.

The port's secret is in a file in the data directory, so only its owner can give orders.
"""

import hmac
import json
import logging
import secrets
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import trio

from sixes_protocol.errors import Code
from sixes_protocol.text import clean, name_key
from sixes_server.admin.orders import Order
from sixes_server.errors import CommandError
from sixes_server.lobby.allowance import is_loopback
from sixes_server.lobby.players import Player
from sixes_server.net.door import Door
from sixes_server.net.listener import accept_forever, plain_address
from sixes_server.net.service import Service
from sixes_server.store import facts

_AT_ONCE = 4

log = logging.getLogger("sixes")


class Desk:
    def __init__(self, service: Service, port: int, door: Door | None) -> None:
        self._service, self._port, self._door = service, port, door
        self._board, self._lobby = service.board, service.board.lobby
        self._opened = trio.current_time()
        self.secret = secrets.token_hex(32)

    async def serve(self, listener: socket.socket) -> None:
        async with trio.open_nursery() as nursery:

            def admit(sock: socket.socket, address: str) -> None:
                if len(nursery.child_tasks) < _AT_ONCE:
                    nursery.start_soon(self._attend, sock)
                else:
                    sock.close()

            await accept_forever(listener, admit)

    async def _attend(self, sock: socket.socket) -> None:
        broken = (
            OSError,
            trio.BrokenResourceError,
            msgspec.DecodeError,
            RecursionError,
            UnicodeError,
        )
        with sock, suppress(*broken), trio.move_on_after(5):
            async with trio.SocketStream(trio.socket.from_stdlib_socket(sock)) as stream:
                asked = b""
                while not asked.endswith(b"\n") and len(asked) < 16384:
                    asked += await stream.receive_some(4096) or b"\n"
                order = msgspec.json.decode(asked, type=Order)
                if hmac.compare_digest(order.secret.encode(), self.secret.encode()):
                    await stream.send_all(json.dumps(self._answer(order)).encode())

    def _answer(self, order: Order) -> dict[str, Any]:
        carry_out: Callable[[str], Any] = getattr(self, f"_{order.command}")
        try:
            return {"done": carry_out(order.argument)}
        except CommandError as failure:
            return {"failed": str(failure)}
        finally:
            self._service.stir()

    def _status(self, _: str) -> dict[str, Any]:
        tables, door = self._lobby.tables.values(), self._door
        phases = Counter(table.phase for table in tables)
        return {
            "port": self._port,
            "ssh_port": door.port if door and door.pid else None,
            "ssh_pid": door.pid if door else None,
            "uptime_seconds": round(trio.current_time() - self._opened),
            "saving": not self._board.stalled,
            "connections": len(self._board.gate.inside),
            "connection_limit": self._board.gate.most,
            "players": sum(each.link is not None for each in self._lobby.players.by_id.values()),
            "tables": len(tables),
            **{f"tables_{phase}": phases[phase] for phase in ("waiting", "playing", "over")},
            "tables_paused": sum(table.paused is not None for table in tables),
            "moves": self._lobby.house.tally["moves"],
            "bans": sorted(set(self._board.gate.bans.values())),
        }

    def _tables(self, _: str) -> list[dict[str, Any]]:
        return [
            {
                "code": code,
                "phase": "paused" if table.paused else table.phase,
                "private": table.setup.private,
                "round": table.game.face_up.round if table.match else 0,
                "people": [seat.name for seat in table.seating.people().values()],
            }
            for code, table in sorted(self._lobby.tables.items())
        ]

    def _players(self, _: str) -> list[dict[str, Any]]:
        return [
            {
                "name": player.name,
                "online": player.link is not None,
                "address": player.address,
                "table": player.table.code if player.table else None,
            }
            for _, player in sorted(self._lobby.players.by_name.items())
        ]

    def _say(self, text: str) -> str:
        if not 0 < len(clean(text)) <= 1000:
            raise CommandError("An announcement holds 1 to 1000 characters.")
        self._board.notify("announcement", clean(text))
        return "Said to everyone."

    def _kick(self, name: str) -> str:
        player = self._called(name)
        self._throw_out(player, Code.KICKED, "The owner of this server has removed you.")
        return f"Removed {player.name}, who may come back. `ban` keeps someone out."

    def _ban(self, who: str) -> str:
        try:
            label = plain_address(who)
            banned = [label]
        except ValueError:
            player = self._called(who)
            label, banned = player.name, [player.id]
            # Loopback is also the owner, and everyone who comes through `ssh -L`.
            if player.address and not is_loopback(player.address):
                banned.append(player.address)
        for each in banned:
            self._board.gate.bans[each] = label
            self._board.outbox.facts.append(facts.BanSet(each, label))
        for player in list(self._lobby.players.by_id.values()):
            if player.id in banned or player.address in banned:
                self._throw_out(player, Code.BANNED, "The owner of this server has banned you.")
        return f"Banned {' at '.join([label, *banned[1:]])}."

    def _unban(self, who: str) -> str:
        with suppress(ValueError):
            who = plain_address(who)
        bans = self._board.gate.bans
        lifted = [each for each in bans if each == who or name_key(bans[each]) == name_key(who)]
        if not lifted:
            raise CommandError(f"{clean(who)} is not banned. `admin status` lists the bans.")
        for each in lifted:
            del bans[each]
            self._board.outbox.facts.append(facts.BanSet(each, None))
        return f"Lifted the ban on {clean(who)}."

    def _close(self, code: str) -> str:
        table = self._lobby.find(code)
        if table is None:
            raise CommandError(f"There is no table {clean(code)}. `admin tables` lists them.")
        self._lobby.close(table, "closed")
        return f"Closed table {table.code}."

    def _called(self, name: str) -> Player:
        player = self._lobby.players.by_name.get(name_key(name))
        if player is None:
            raise CommandError(f"Nobody here is called {clean(name)}. `admin players` lists them.")
        return player

    def _throw_out(self, player: Player, code: Code, why: str) -> None:
        log.warning("%s was %s", player.name, code)
        self._lobby.unseat(player, trio.current_time())
        self._lobby.hang_up(player, code, why)
        self._lobby.depart(player, trio.current_time())
