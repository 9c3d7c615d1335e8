"""Which doors the settings ask for, and what each is started with."""

import logging
import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sixes_protocol.children import SshDoorSettings, WebDoorSettings
from sixes_server.game_server import GameServer
from sixes_server.net.gateway_process import Door
from sixes_server.players.handlers.admission import answer_door
from sixes_server.store.private_files import kept_key

log = logging.getLogger("sixes")


@dataclass(frozen=True)
class Doors:
    ssh: Door | None
    web: Door | None

    @classmethod
    def of(cls, server: GameServer, directory: Path, game_port: int, public_port: int) -> "Doors":
        """Make the doors.

        Their visitors connect to `game_port`, and everyone else to `public_port`.
        """
        return cls(
            _ssh_door(server, directory, game_port),
            _web_door(server, directory, game_port, public_port),
        )

    @property
    def wanted(self) -> list[Door]:
        return [door for door in (self.ssh, self.web) if door]


def _ssh_door(server: GameServer, directory: Path, game_port: int) -> Door | None:
    settings = server.settings
    if not settings.ssh:
        return None
    keys = settings.authorized_keys
    door_settings = SshDoorSettings(
        **_for_either(server, directory, game_port),
        port=settings.ssh_port,
        visitors=settings.ssh_visitors,
        host_key=kept_key(directory / "ssh.key", _new_host_key).decode(errors="replace"),
        authorized_keys=str(Path(keys).expanduser()) if keys else "",
        unsent_bytes=settings.unsent_bytes,
        name_cells=settings.name_cells,
    )
    return Door("SSH", "sixes_client.ssh", door_settings, partial(answer_door, server))


def _web_door(server: GameServer, directory: Path, game_port: int, public_port: int) -> Door | None:
    settings = server.settings
    if settings.web_port == "off":
        return None
    common = _for_either(server, directory, game_port)
    if not settings.plain_tcp and not settings.web_url:
        log.warning(
            "this server requires TLS, so the browser door is open on 127.0.0.1 only."
            " Serve it by HTTPS through a reverse proxy, and set web_url."
        )
    if not settings.plain_tcp:
        common["host"] = "127.0.0.1"
    door_settings = WebDoorSettings(
        **common,
        port=settings.web_port,
        public_port=public_port,
        visitors=settings.web_visitors,
        url=settings.web_origin,
        public_name=settings.public_host or "",
        proxies=settings.proxy_networks(),
        password=settings.password,
        hello_seconds=settings.hello_seconds,
        dead_seconds=settings.dead_seconds,
        request_rate=settings.request_rate,
        request_burst=settings.request_burst,
    )
    return Door("browser", "sixes_client.web", door_settings, partial(answer_door, server))


def _for_either(server: GameServer, directory: Path, game_port: int) -> dict[str, Any]:
    settings = server.settings
    return {
        # For the game, `::` takes IPv4 too.
        "host": "" if settings.host == "::" else settings.host,
        "game_port": game_port,
        "secret": server.door_secret,
        "token_key": kept_key(directory / "visitors.key", secrets.token_bytes).hex(),
        "visitors_per_address": settings.connections_per_address,
    }


def _new_host_key() -> bytes:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return Ed25519PrivateKey.generate().private_bytes(*form, serialization.NoEncryption())
