"""The running server's end of `admin`, and its reports. The fields of `status` are public."""

import hmac
import json
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable
from typing import Any

import msgspec
import trio

from sixes_server.admin.admin_requests import AdminRequest
from sixes_server.admin.moderation import act
from sixes_server.command_errors import CommandError
from sixes_server.game_server import GameServer
from sixes_server.net.gateways import Gateways
from sixes_server.net.listener import accept_forever
from sixes_server.store.database import all_of

_AT_ONCE = 4
_LONGEST_REQUEST = 16384
_PATIENCE_SECONDS = 5
_BROKEN = OSError, trio.BrokenResourceError, ValueError, RecursionError
_ASLEEP = """
    SELECT json_object(
        'code', code, 'phase', 'asleep', 'private', state -> '$.state.setup.private',
        'round', (SELECT count(*) FROM rounds WHERE game = tables.game),
        'people', (
            SELECT json_group_array(value ->> 'name')
            FROM json_each(state, '$.state.seating.seats') WHERE value ->> 'player' NOT NULL
        )
    ) FROM tables WHERE sleepers NOT NULL AND json_valid(state) ORDER BY code
"""


@dataclass(frozen=True)
class Reports:
    server: GameServer
    port: int
    gateways: Gateways
    started_at: float

    def status(self) -> dict[str, Any]:
        lobby = self.server.lobby
        ssh, web = self.gateways
        tables = lobby.tables.values()
        phases = Counter(table.phase for table in tables)
        return {
            "port": self.port,
            "ssh_port": ssh.port if ssh and ssh.pid else None,
            "ssh_pid": ssh.pid if ssh else None,
            "web_port": web.port if web and web.pid else None,
            "web_pid": web.pid if web else None,
            "uptime_seconds": round(self.server.clock() - self.started_at),
            "saving": not self.server.store.obstacle,
            "connections": len(self.server.capacity.admitted),
            "connection_limit": self.server.capacity.most,
            "players": lobby.players.online,
            "tables": len(tables),
            **{f"tables_{phase}": phases[phase] for phase in ("waiting", "playing", "over")},
            "tables_paused": sum(table.paused is not None for table in tables),
            "tables_asleep": len(lobby.codes.asleep),
            "tournaments": len(self.server.tournaments.by_code),
            "set_apart": self.server.stored.set_apart,
            "moves": self.server.moves_made,
            "bans": self.server.bans.labels(),
        }

    async def tables(self) -> list[dict[str, Any]]:
        asleep = await self.server.store.read(all_of, _ASLEEP)
        awake = [
            {
                "code": code,
                "phase": "paused" if table.paused else table.phase,
                "private": table.setup.private,
                "round": table.game.face_up.round if table.match else 0,
                "people": [seat.name for seat in table.seating.people().values()],
            }
            for code, table in sorted(self.server.lobby.tables.items())
        ]
        return awake + list(map(json.loads, asleep))

    def list_tournaments(self) -> list[dict[str, Any]]:
        return [
            {
                "code": code,
                "phase": each.phase,
                "private": each.setup.private,
                "game": each.begun,
                "games": each.games,
                "organiser": each.organiser_name,
                "entrants": len(each.entered()),
            }
            for code, each in sorted(self.server.tournaments.by_code.items())
        ]

    def players(self) -> list[dict[str, Any]]:
        lobby = self.server.lobby
        return [
            {
                "name": player.name,
                "online": player.link is not None,
                "address": player.address,
                "table": player.room or None,
                "player": player.id,
            }
            for _, player in sorted(lobby.players.by_name.items())
        ]


async def serve_admin(
    listener: socket.socket, secret: str, reports: Reports, stop: Callable[[], None]
) -> None:
    async def attend(sock: socket.socket) -> None:
        with sock, suppress(*_BROKEN), trio.move_on_after(_PATIENCE_SECONDS):
            async with trio.SocketStream(trio.socket.from_stdlib_socket(sock)) as stream:
                line = b""
                while not line.endswith(b"\n") and len(line) < _LONGEST_REQUEST:
                    line += await stream.receive_some(4096) or b"\n"
                request = msgspec.json.decode(line, type=AdminRequest)
                if hmac.compare_digest(request.secret.encode(), secret.encode()):
                    await stream.send_all(json.dumps(await _answer(reports, request)).encode())
                    if request.command == "stop":  # Stopping any earlier would cut the answer off.
                        stop()

    def admit(sock: socket.socket, address: str) -> None:
        if len(nursery.child_tasks) < _AT_ONCE:
            nursery.start_soon(attend, sock)
        else:
            sock.close()

    async with trio.open_nursery() as nursery:
        await accept_forever(listener, admit)


async def _answer(reports: Reports, request: AdminRequest) -> dict[str, object]:
    report = {
        "status": reports.status,
        "tables": reports.tables,
        "tournaments": reports.list_tournaments,
        "players": reports.players,
    }.get(request.command, partial(act, reports.server, request.command, request.argument))
    try:
        found = report()
        return {"done": await found if isawaitable(found) else found}
    except CommandError as error:
        return {"failed": str(error)}
