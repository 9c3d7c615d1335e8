"""One line of JSON in, one out, on a loopback port of its own.

The port and its secret are in a file in the data directory, so only its owner can ask anything.
That needs no Unix socket, and leaves the game's protocol alone.
The answer is `{"done": ...}` or `{"failed": "why"}`.
"""

import json
import socket
from pathlib import Path
from typing import Any, Literal

import msgspec

from sixes_server.command_errors import CommandError

ADMIN_FILE = "admin.json"

Action = Literal[
    "status",
    "tables",
    "tournaments",
    "players",
    "say",
    "kick",
    "ban",
    "unban",
    "close",
    "go-on",
    "give-seat",
    "stop",
    "merge",
    "rename",
    "forget",
    "void",
    "unvoid",
]
ON_RECORDS = "merge", "rename", "forget", "void", "unvoid"  # These need no running server.


class AdminRequest(msgspec.Struct):
    secret: str
    command: Action
    argument: str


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
