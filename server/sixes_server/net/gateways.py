"""Keeping open the gateways that the settings ask for.

A gateway is part of the client, so it runs as a child process.
"""

import logging
import secrets
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import trio
from msgspec import convert
from msgspec.structs import asdict, replace

from sixes_protocol import children
from sixes_protocol.children import GatewaySettings, SshGatewaySettings, WebGatewaySettings
from sixes_server.game_server import GameServer
from sixes_server.players.handlers.admission import answer_gateway
from sixes_server.store.directory import kept_key
from sixes_server.system import apart_from_terminal

_LONGEST_REST = 30.0
_SECONDS_TO_CLOSE = 5.0

_Report = children.GatewayOpened | children.GatewayProblem | children.PlayerQuery

log = logging.getLogger("sixes")


@dataclass
class Gateway:
    name: str
    module: str
    settings: children.GatewaySettings
    answer: Callable[[children.PlayerQuery], Awaitable[children.PlayerAnswer]]
    port: int | None = None
    port_taken: int | None = None  # The gateway wanted this port, and could not have it.
    pid: int | None = None
    # It is set once the gateway is open, or known not to be.
    settled: trio.Event = field(default_factory=trio.Event)

    async def keep_open(self) -> None:
        rest = 0.1
        while True:
            began = trio.current_time()
            await self._run()
            self.settled.set()
            if self.port is None:
                log.warning("serving without the %s gateway", self.name)
                return
            rest = 0.1 if trio.current_time() - began > 60 else min(2 * rest, _LONGEST_REST)
            log.warning("the %s gateway stopped; opening it again", self.name)
            await trio.sleep(rest)

    async def _run(self) -> None:
        run = partial(
            trio.run_process,
            [sys.executable, "-P", "-m", self.module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            check=False,
            deliver_cancel=_kill_if_slow,
            **apart_from_terminal(),  # Ctrl-C is for the server, which then closes the gateway.
        )
        try:
            async with trio.open_nursery() as nursery:
                gateway = await nursery.start(run)
                assert isinstance(gateway, trio.Process) and gateway.stdin and gateway.stdout
                self.pid = gateway.pid
                async with gateway.stdin, gateway.stdout:
                    await _send(gateway.stdin, self.settings)
                    rest = b""
                    async for received in gateway.stdout:
                        *lines, rest = (rest + received).split(b"\n")
                        for line in lines:
                            await self._hear(children.read(line, _Report), gateway.stdin)
        except* (OSError, ValueError):
            log.exception("the %s gateway failed", self.name)
        self.pid = None

    async def _hear(self, report: _Report, answers: trio.abc.SendStream) -> None:
        match report:
            case children.PlayerQuery():
                await _send(answers, await self.answer(report))
            case children.GatewayProblem(message, port_taken):
                self.port_taken = self.settings.port if port_taken else None
                log.warning("%s gateway: %s", self.name, message)
            case children.GatewayOpened(port):
                self.port = port
                # The port stays the same after a restart.
                self.settings = replace(self.settings, port=port)
                self.settled.set()


async def _kill_if_slow(gateway: trio.Process) -> None:
    """Kill a gateway that has not stopped at the end of its input.

    No signal is sent first, since on Windows that would leave it no time for goodbyes.
    """
    await trio.sleep(_SECONDS_TO_CLOSE)
    gateway.kill()


async def _send(stream: trio.abc.SendStream, message: children.Message) -> None:
    with suppress(trio.BrokenResourceError):  # The gateway has died, as reading will find.
        await stream.send_all(message.line())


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
            server.invitation.ssh_alias = f"sixes-{sha256(host_key).hexdigest()[:4]}"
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
