"""`sixes-server`: starting, with its directory, sockets and gateways, and knowing when to stop."""

import gc
import json
import logging
import os
import secrets
import socket
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio

from sixes_protocol.children import KeepRunning, ServerReady, report
from sixes_protocol.exports import INBOX
from sixes_protocol.requests import PORT
from sixes_protocol.text import clean, clip
from sixes_server import system
from sixes_server.admin.admin_requests import ADMIN_FILE
from sixes_server.admin.endpoint import Reports, serve_admin
from sixes_server.commands.configuration import data_dir
from sixes_server.commands.logs import start_logging
from sixes_server.game_server import GameServer, Invitation
from sixes_server.home import preparing
from sixes_server.lobby.lobby import Lobby
from sixes_server.net.announce import announce_forever
from sixes_server.net.gateways import Gateways, gateways_for
from sixes_server.net.listener import TURNED_AWAY_AT_ONCE, listen, serve_sockets
from sixes_server.net.own_addresses import follow_addresses, own_addresses
from sixes_server.net.tls import server_context
from sixes_server.settings import Settings
from sixes_server.store.directory import DATABASE, followed, open_database, write_private
from sixes_server.store.storage_errors import explained
from sixes_server.store.store import Store

_FILES_OF_OUR_OWN = 32

log = logging.getLogger("sixes")
_LOOKS = 60  # This is how often it checks, in the time that the server may stay unused.
_AWAKE_SECONDS = 600  # That is long enough for the talk between two games.


def serve(settings: Settings, launch: Namespace) -> None:
    """Serve until told to stop. `launch` has the flags that are no setting. Raises CommandError."""
    start_logging(settings)
    with ExitStack() as stack:
        trio.run(_serve, settings, launch, stack)
    log.info("stopped")


async def _serve(settings: Settings, launch: Namespace, stack: ExitStack) -> None:
    directory = data_dir(settings)
    files = system.raise_file_limit() - _FILES_OF_OUR_OWN - TURNED_AWAY_AT_ONCE
    writer, reader = stack.enter_context(open_database(directory))
    public = [stack.enter_context(each) for each in listen(settings.host, settings.port)]
    for_gateway, for_admin = (stack.enter_context(listen("127.0.0.1", 0)[0]) for _ in range(2))
    with explained("read", directory / DATABASE):
        if launch.home:
            preparing.prepare(writer, directory)
        store = Store(writer, reader, settings.event_bytes)
        server = GameServer(settings, store, SystemRandom(), trio.current_time)
    server.inbox = directory / INBOX
    if launch.new_evening:
        server.stored.begin_new_evening()
    server.capacity.most = max(1, min(settings.connections, files))
    port = _port(public[0])
    context = server_context(directory)
    invitation = server.invitation
    invitation.name = clip(clean(settings.server_name or socket.gethostname()), 40)
    invitation.addresses = own_addresses(public)
    gateways = gateways_for(server, directory, _port(for_gateway), port)
    stop = trio.Event()
    reports = Reports(server, port, gateways, server.clock())
    secret = secrets.token_hex(32)
    _write_json(directory / ADMIN_FILE, {"port": _port(for_admin), "secret": secret})
    stack.callback(_remove, followed(directory / ADMIN_FILE))
    if not launch.home:  # A lone player is waiting for the first deal, and can hold up nobody.
        _load_ahead()
    gc.freeze()  # What is loaded by now stays, so no collection need look at it again.

    async with trio.open_nursery() as nursery:
        await nursery.start(system.on_signal, stop.set)
        if launch.child:
            nursery.start_soon(follow_parent, server.lobby, settings.left_running_seconds, stop.set)
        if not launch.home:
            nursery.start_soon(keep_awake_for_games, server.lobby)
        nursery.start_soon(serve_admin, for_admin, secret, reports, stop.set)
        nursery.start_soon(follow_addresses, public, invitation)
        for gateway in filter(None, gateways):
            nursery.start_soon(gateway.keep_open)
        if settings.announce and os.environ.get("SIXES_NO_DISCOVER", "0") in ("", "0"):
            nursery.start_soon(announce_forever, settings, server.lobby, port, invitation)
        nursery.start_soon(_report, server, launch, public[0], gateways)
        await serve_sockets(server, [*public, for_gateway], context, stop)
        nursery.cancel_scope.cancel()


async def _report(
    server: GameServer, launch: Namespace, listener: socket.socket, gateways: Gateways
) -> None:
    for gateway in filter(None, gateways):
        await gateway.settled.wait()
    port = _port(listener)
    settings = server.settings
    invitation = server.invitation
    ssh_port, web_port = (gateway.port if gateway else None for gateway in gateways)
    invitation.ssh_port = ssh_port
    if web_port:
        invitation.web_port = web_port if settings.plain_tcp else None
        invitation.web_url = settings.web_origin or None
    bound = listener.getsockname()[0]
    local = "127.0.0.1" if bound in ("::", "0.0.0.0") else bound
    addresses = invitation.addresses or [local]
    also = {"SSH": ssh_port, "browsers": web_port}
    more = "".join(f", and {name} on {each}" for name, each in also.items() if each)
    log.info("serving on port %d%s", port, more)
    if launch.ready_file:
        _write_json(launch.ready_file, {"port": port, "ssh_port": ssh_port, "web_port": web_port})
    if launch.child:
        taken = gateways.web.port_taken if gateways.web else None
        report(ServerReady(port, ssh_port, addresses, local, web_port, taken))
        return
    with suppress(OSError):  # Nobody may be reading.
        _invite(settings.public_host or addresses[0], port, invitation)
        if settings.password:
            print("They will be asked for the password.")
        sys.stdout.flush()


def _invite(host: str, port: int, invitation: Invitation) -> None:
    before_port = f"[{host}]" if ":" in host else host
    print(f"Friends join with:   sixes join {host if port == PORT else f'{before_port}:{port}'}")
    if invitation.ssh_port:
        alias = f" -o HostKeyAlias={invitation.ssh_alias}" if invitation.ssh_alias else ""
        print(f"or, with only SSH:   ssh -p {invitation.ssh_port}{alias} NAME@{host}")
    if invitation.web_url or invitation.web_port:
        link = invitation.web_url or f"http://{before_port}:{invitation.web_port}"
        print(f"or in a browser:     {link}")


def _load_ahead() -> None:
    """Load what would otherwise hold up every table for a tenth of a second, on first use."""
    import wcwidth  # noqa: F401

    from sixes_server.bots import network

    network.weights()


def _port(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def _remove(path: Path) -> None:
    with suppress(OSError):  # The disk may have turned read-only since.
        path.unlink()


def _write_json(path: Path, content: object) -> None:
    write_private(path, json.dumps(content).encode())


async def follow_parent(lobby: Lobby, empty_seconds: float, stop: Callable[[], None]) -> None:
    """Stop when the parent ends or, if it has left the server running, once nobody uses that."""
    if await system.read_all_stdin() == KeepRunning().line():
        log.info("left running by its host")
        await until_unused(partial(has_people, lobby), empty_seconds)
        log.info("nobody has been here for %g s", empty_seconds)
    stop()


async def keep_awake_for_games(lobby: Lobby) -> None:
    def is_game_on() -> bool:
        return has_people(lobby) and any(each.phase == "playing" for each in lobby.tables.values())

    while True:
        await trio.sleep(_AWAKE_SECONDS / _LOOKS)
        if is_game_on():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(system.keep_awake)
                await until_unused(is_game_on, _AWAKE_SECONDS)
                nursery.cancel_scope.cancel()


def has_people(lobby: Lobby) -> bool:
    """Return whether a person is online. A script or a television would stay for ever."""
    return any(each.link and not each.script for each in lobby.players.by_id.values())


async def until_unused(is_used: Callable[[], bool], seconds: float) -> None:
    used_at = trio.current_time()
    while trio.current_time() - used_at < seconds:
        await trio.sleep(seconds / _LOOKS)
        if is_used():
            used_at = trio.current_time()
