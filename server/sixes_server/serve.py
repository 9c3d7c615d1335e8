"""Starting and stopping a server: its directory, its sockets, its signals."""

import json
import logging
import socket
import ssl
from contextlib import ExitStack
from pathlib import Path
from random import Random, SystemRandom

import trio

from sixes_server import system
from sixes_server.configuration import data_dir
from sixes_server.net.listener import listen
from sixes_server.net.service import TURNED_AWAY_AT_ONCE, Service
from sixes_server.net.switchboard import Switchboard
from sixes_server.net.tls import server_context
from sixes_server.settings import Settings
from sixes_server.store.directory import open_journal, write_private
from sixes_server.store.journal import Journal

_FILES_OF_OUR_OWN = 24

log = logging.getLogger("sixes")


def serve(settings: Settings, ready_file: Path | None, with_stdin: bool) -> None:
    """Until a signal or, `with_stdin`, the end of standard input. Raises Failure."""
    directory = data_dir(settings)
    with ExitStack() as stack:
        journal = stack.enter_context(
            open_journal(directory, lambda journal: Switchboard(settings, journal, Random(), 0))
        )
        context = server_context(directory)
        listeners = [stack.enter_context(each) for each in listen(settings.host, settings.port)]
        trio.run(_serve, settings, journal, context, listeners, ready_file, with_stdin)
    log.info("stopped")


async def _serve(
    settings: Settings,
    journal: Journal,
    context: ssl.SSLContext,
    listeners: list[socket.socket],
    ready_file: Path | None,
    with_stdin: bool,
) -> None:
    board = Switchboard(settings, journal, SystemRandom(), trio.current_time())
    files = system.raise_file_limit() - _FILES_OF_OUR_OWN - TURNED_AWAY_AT_ONCE
    board.gate.most = max(1, min(settings.connections, files))
    port = listeners[0].getsockname()[1]
    stop = trio.Event()

    async def stop_on_signal(task_status: trio.TaskStatus[None]) -> None:
        await system.wait_for_signal(task_status=task_status)
        stop.set()

    async with trio.open_nursery() as nursery:
        await nursery.start(stop_on_signal)
        if with_stdin:
            system.when_stdin_ends(stop.set)
        log.info("serving on port %d, with %d saved tables", port, len(board.lobby.tables))
        if ready_file:
            write_private(ready_file, json.dumps({"port": port, "ssh_port": None}).encode())
        await Service(board, context).run(listeners, stop)
        nursery.cancel_scope.cancel()
