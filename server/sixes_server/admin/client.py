"""The administrator's end of `admin`: finding the running server, and asking it."""

import json
import socket
from pathlib import Path
from typing import Any

import msgspec

from sixes_server.admin.admin_requests import ADMIN_FILE, Action, AdminRequest
from sixes_server.command_errors import CommandError


class NotRunning(CommandError):
    pass


def ask(directory: Path, action: Action, argument: str) -> Any:
    try:
        endpoint = json.loads((directory / ADMIN_FILE).read_bytes())
        request = msgspec.to_builtins(AdminRequest(endpoint["secret"], action, argument))
        with socket.create_connection(("127.0.0.1", endpoint["port"]), timeout=10) as sock:
            sock.sendall(json.dumps(request).encode() + b"\n")
            with sock.makefile("rb") as stream:
                answer = json.load(stream)
    except PermissionError:
        raise CommandError(f"Only the owner of {directory} can do that. Run it as them.") from None
    except (OSError, ValueError, KeyError):
        raise NotRunning(
            f"No server is running on {directory}. Start one, or name its --data-dir."
        ) from None
    if "failed" in answer:
        raise CommandError(answer["failed"])
    return answer["done"]
