"""The running server's end of `admin`."""

import hmac
import json
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import isawaitable

import msgspec
import trio

from sixes_server.admin.admin_requests import AdminRequest
from sixes_server.admin.live_reports import Reports
from sixes_server.admin.moderation import act
from sixes_server.command_errors import CommandError
from sixes_server.net.listener import accept_forever

_AT_ONCE = 4
_LONGEST_REQUEST = 16384
_PATIENCE_SECONDS = 5
_BROKEN = OSError, trio.BrokenResourceError, msgspec.DecodeError, RecursionError, UnicodeError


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
