"""The running server's end of `admin`."""

import hmac
import json
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import trio

from sixes_server.admin.admin_requests import Action, AdminRequest
from sixes_server.admin.live_reports import Reports
from sixes_server.admin.moderation import Moderation
from sixes_server.command_errors import CommandError
from sixes_server.net.listener import accept_forever

_AT_ONCE = 4
_LONGEST_REQUEST = 16384
_PATIENCE_SECONDS = 5
_BROKEN = OSError, trio.BrokenResourceError, msgspec.DecodeError, RecursionError, UnicodeError


class AdminEndpoint:
    def __init__(
        self,
        reports: Reports,
        moderation: Moderation,
        after: Callable[[], None],
        stop: Callable[[], None],
    ) -> None:
        """`after` is called when an action may have left something to store or send."""
        self.secret = secrets.token_hex(32)
        self._after = after
        self._stop = stop
        self._actions: dict[Action, Callable[[str, float], object]] = {
            "status": lambda _, now: reports.status(now),
            "tables": lambda _, now: reports.tables(),
            "tournaments": lambda _, now: reports.list_tournaments(),
            "players": lambda _, now: reports.players(),
            "say": moderation.say,
            "kick": moderation.kick,
            "ban": moderation.ban,
            "unban": moderation.unban,
            "close": moderation.close,
            "go-on": moderation.go_on,
            "give-seat": moderation.give_seat,
            "merge": moderation.merge,
            "stop": moderation.stop,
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
                    await stream.send_all(json.dumps(self._answer(request)).encode())
                    if request.command == "stop":  # Stopping any earlier would cut the answer off.
                        self._stop()

    def _answer(self, request: AdminRequest) -> dict[str, Any]:
        try:
            return {"done": self._actions[request.command](request.argument, trio.current_time())}
        except CommandError as error:
            return {"failed": str(error)}
        finally:
            self._after()
