"""Which gateways the settings ask for, and what each is started with."""

import logging
import secrets
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from sixes_protocol.children import SshGatewaySettings, WebGatewaySettings
from sixes_server.game_server import GameServer
from sixes_server.net.gateway_process import Gateway
from sixes_server.players.handlers.admission import answer_gateway
from sixes_server.store.private_files import kept_key

log = logging.getLogger("sixes")


@dataclass(frozen=True)
class Gateways:
    ssh: Gateway | None
    web: Gateway | None

    @classmethod
    def of(
        cls, server: GameServer, directory: Path, game_port: int, public_port: int
    ) -> "Gateways":
        """Make the gateways.

        Their remote users connect to `game_port`, and everyone else to `public_port`.
        """
        return cls(
            _ssh_gateway(server, directory, game_port),
            _web_gateway(server, directory, game_port, public_port),
        )

    @property
    def wanted(self) -> list[Gateway]:
        return [gateway for gateway in (self.ssh, self.web) if gateway]


def _ssh_gateway(server: GameServer, directory: Path, game_port: int) -> Gateway | None:
    settings = server.settings
    if not settings.ssh:
        return None
    keys = settings.authorized_keys
    host_key = kept_key(directory / "ssh.key", _new_host_key)
    if not settings.public_host:  # Next week, another host may have this one's address.
        server.invitation.ssh_alias = f"sixes-{sha256(host_key).hexdigest()[:6]}"
    gateway_settings = SshGatewaySettings(
        **_for_either(server, directory, game_port),
        port=settings.ssh_port,
        users=settings.ssh_visitors,
        host_key=host_key.decode(errors="replace"),
        authorized_keys=str(Path(keys).expanduser()) if keys else "",
        unsent_bytes=settings.unsent_bytes,
        name_cells=settings.name_cells,
        alias=server.invitation.ssh_alias,
    )
    return Gateway("SSH", "sixes_client.ssh", gateway_settings, partial(answer_gateway, server))


def _web_gateway(
    server: GameServer, directory: Path, game_port: int, public_port: int
) -> Gateway | None:
    settings = server.settings
    if settings.web_port == "off":
        return None
    common = _for_either(server, directory, game_port)
    if not settings.plain_tcp and not settings.web_url:
        log.warning(
            "this server requires TLS, so the browser gateway is open on 127.0.0.1 only."
            " Serve it by HTTPS through a reverse proxy, and set web_url."
        )
    if not settings.plain_tcp:
        common["host"] = "127.0.0.1"
    gateway_settings = WebGatewaySettings(
        **common,
        port=settings.web_port,
        public_port=public_port,
        users=settings.web_visitors,
        url=settings.web_origin,
        public_name=settings.public_host or "",
        proxies=settings.proxy_networks(),
        password=settings.password,
        hello_seconds=settings.hello_seconds,
        dead_seconds=settings.dead_seconds,
        request_rate=settings.request_rate,
        request_burst=settings.request_burst,
    )
    return Gateway("browser", "sixes_client.web", gateway_settings, partial(answer_gateway, server))


def _for_either(server: GameServer, directory: Path, game_port: int) -> dict[str, Any]:
    settings = server.settings
    return {
        # For the game, `::` takes IPv4 too.
        "host": "" if settings.host == "::" else settings.host.strip("[]"),
        "game_port": game_port,
        "secret": server.gateway_secret,
        "token_key": kept_key(directory / "visitors.key", secrets.token_bytes).hex(),
        "users_per_address": settings.connections_per_address,
    }


def _new_host_key() -> bytes:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return Ed25519PrivateKey.generate().private_bytes(*form, serialization.NoEncryption())
