"""What the owner can look at. The fields of `status` are public."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from sixes_server.connections.bans import Bans
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.output import Output
from sixes_server.lobby.lobby import Lobby
from sixes_server.net.doors import Doors
from sixes_server.tournament.tournaments import Tournaments


@dataclass(frozen=True)
class Reports:
    lobby: Lobby
    tournaments: Tournaments
    capacity: Capacity
    output: Output
    bans: Bans
    set_apart: list[str]
    port: int
    doors: Doors
    started_at: float

    def status(self, now: float) -> dict[str, Any]:
        lobby = self.lobby
        ssh = self.doors.ssh
        web = self.doors.web
        tables = lobby.tables.values()
        phases = Counter(table.phase for table in tables)
        return {
            "port": self.port,
            "ssh_port": ssh.port if ssh and ssh.pid else None,
            "ssh_pid": ssh.pid if ssh else None,
            "web_port": web.port if web and web.pid else None,
            "web_pid": web.pid if web else None,
            "uptime_seconds": round(now - self.started_at),
            "saving": not self.output.stalled,
            "connections": len(self.capacity.admitted),
            "connection_limit": self.capacity.most,
            "players": len(lobby.players.links()),
            "tables": len(tables),
            **{f"tables_{phase}": phases[phase] for phase in ("waiting", "playing", "over")},
            "tables_paused": sum(table.paused is not None for table in tables),
            "tournaments": len(self.tournaments.by_code),
            "set_apart": self.set_apart,
            "moves": lobby.moves_made,
            "bans": self.bans.labels(),
        }

    def tables(self) -> list[dict[str, Any]]:
        return [
            {
                "code": code,
                "phase": "paused" if table.paused else table.phase,
                "private": table.setup.private,
                "round": table.game.face_up.round if table.match else 0,
                "people": [seat.name for seat in table.seating.people().values()],
            }
            for code, table in sorted(self.lobby.tables.items())
        ]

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
            for code, each in sorted(self.tournaments.by_code.items())
        ]

    def players(self) -> list[dict[str, Any]]:
        lobby = self.lobby
        return [
            {
                "name": player.name,
                "online": player.link is not None,
                "address": player.address,
                "table": lobby.code_of(player),
                "player": player.id,
            }
            for _, player in sorted(lobby.players.by_name.items())
        ]
