"""What the SSH door is started with."""

import secrets
from pathlib import Path

from sixes_protocol.children import SshDoorSettings
from sixes_server.game_server import GameServer
from sixes_server.net.door import Door
from sixes_server.store.private_files import kept_key


def ssh_door(server: GameServer, directory: Path, game_port: int) -> Door:
    settings = server.settings
    keys = settings.authorized_keys
    door_settings = SshDoorSettings(
        host="" if settings.host == "::" else settings.host,  # which for the game takes IPv4 too
        port=settings.ssh_port,
        game_port=game_port,
        secret=server.door_secret,
        host_key=kept_key(directory / "ssh.key", _new_host_key).decode(errors="replace"),
        token_key=kept_key(directory / "visitors.key", secrets.token_bytes).hex(),
        authorized_keys=str(Path(keys).expanduser()) if keys else "",
        visitors=settings.ssh_visitors,
        visitors_per_address=settings.connections_per_address,
        unsent_bytes=settings.unsent_bytes,
        name_cells=settings.name_cells,
    )
    return Door("SSH", "sixes_client.ssh", door_settings, server.status_of)


def _new_host_key() -> bytes:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
    return Ed25519PrivateKey.generate().private_bytes(*form, serialization.NoEncryption())
