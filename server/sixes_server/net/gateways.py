"""Which gateways the settings ask for, and what each is started with."""

import logging
import secrets
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import asdict

from sixes_protocol.children import GatewaySettings, SshGatewaySettings, WebGatewaySettings
from sixes_server.game_server import GameServer
from sixes_server.net.gateway_process import Gateway
from sixes_server.players.handlers.admission import answer_gateway
from sixes_server.store.directory import kept_key

log = logging.getLogger("sixes")


class Gateways(NamedTuple):
    ssh: Gateway | None
    web: Gateway | None


def gateways_for(server: GameServer, directory: Path, game_port: int, public_port: int) -> Gateways:
    """Remote users' clients connect to `game_port`, and everyone else to `public_port`."""
    settings = server.settings
    answer = partial(answer_gateway, server)

    def settings_of(kind: type[GatewaySettings], **own: object) -> GatewaySettings:
        """Make a gateway's settings. Any that is not given is the server's of the same name."""
        common = {
            # For the game, `::` takes IPv4 too.
            "host": "" if settings.host == "::" else settings.host.strip("[]"),
            "game_port": game_port,
            "secret": server.gateway_secret,
            "token_key": kept_key(directory / "visitors.key", secrets.token_bytes).hex(),
            "users_per_address": settings.connections_per_address,
        }
        return convert(asdict(settings) | common | own, kind)

    ssh = web = None
    if settings.ssh:
        keys = settings.authorized_keys
        host_key = kept_key(directory / "ssh.key", _new_host_key)
        if not settings.public_host:  # Next week, another host may have this one's address.
            server.invitation.ssh_alias = f"sixes-{sha256(host_key).hexdigest()[:6]}"
        for_ssh = settings_of(
            SshGatewaySettings,
            port=settings.ssh_port,
            users=settings.ssh_visitors,
            host_key=host_key.decode(errors="replace"),
            authorized_keys=str(Path(keys).expanduser()) if keys else "",
            alias=server.invitation.ssh_alias,
        )
        ssh = Gateway("SSH", "sixes_client.ssh", for_ssh, answer)
    if settings.web_port != "off":
        if not settings.plain_tcp and not settings.web_url:
            log.warning(
                "this server requires TLS, so the browser gateway is open on 127.0.0.1 only."
                " Serve it by HTTPS through a reverse proxy, and set web_url."
            )
        for_web = settings_of(
            WebGatewaySettings,
            **{} if settings.plain_tcp else {"host": "127.0.0.1"},
            port=settings.web_port,
            public_port=public_port,
            users=settings.web_visitors,
            url=settings.web_origin,
            public_name=settings.public_host or "",
            proxies=settings.proxy_networks(),
        )
        web = Gateway("browser", "sixes_client.web", for_web, answer)
    return Gateways(ssh, web)


def _new_host_key() -> bytes:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return Ed25519PrivateKey.generate().private_bytes(*form, serialization.NoEncryption())
