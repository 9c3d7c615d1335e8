"""The running server's end of `admin`."""

import hmac
import json
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from inspect import isawaitable
from typing import Any

import msgspec
import trio

from sixes_server.admin import moderation
from sixes_server.admin.admin_requests import Action, AdminRequest
from sixes_server.admin.live_reports import Reports
from sixes_server.command_errors import CommandError
from sixes_server.net.listener import accept_forever

_AT_ONCE = 4
_LONGEST_REQUEST = 16384
_PATIENCE_SECONDS = 5
_BROKEN = OSError, trio.BrokenResourceError, msgspec.DecodeError, RecursionError, UnicodeError


class AdminEndpoint:
    def __init__(self, reports: Reports, stop: Callable[[], None]) -> None:
        self.secret = secrets.token_hex(32)
        self._server = reports.server
        self._stop = stop
        self._reports: dict[Action, Callable[[], object]] = {
            "status": reports.status,
            "tables": reports.tables,
            "tournaments": reports.list_tournaments,
            "players": reports.players,
        }

    async def serve(self, listener: socket.socket) -> None:
        async with trio.open_nursery() as nursery:

            def admit(sock: socket.socket, address: str) -> None:
                if len(nursery.child_tasks) < _AT_ONCE:
                    nursery.start_soon(self._attend, sock)
                else:
                    sock.close()

            await accept_forever(listener, admit)

    async def _attend(self, sock: socket.socket) -> None:
        with sock, suppress(*_BROKEN), trio.move_on_after(_PATIENCE_SECONDS):
            async with trio.SocketStream(trio.socket.from_stdlib_socket(sock)) as stream:
                line = b""
                while not line.endswith(b"\n") and len(line) < _LONGEST_REQUEST:
                    line += await stream.receive_some(4096) or b"\n"
                request = msgspec.json.decode(line, type=AdminRequest)
                if hmac.compare_digest(request.secret.encode(), self.secret.encode()):
                    await stream.send_all(json.dumps(await self._answer(request)).encode())
                    if request.command == "stop":  # Stopping any earlier would cut the answer off.
                        self._stop()

    async def _answer(self, request: AdminRequest) -> dict[str, Any]:
        if report := self._reports.get(request.command):
            found = report()
            return {"done": await found if isawaitable(found) else found}
        try:
            return {"done": await moderation.act(self._server, request.command, request.argument)}
        except CommandError as error:
            return {"failed": str(error)}
