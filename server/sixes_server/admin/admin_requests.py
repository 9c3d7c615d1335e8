"""One line of JSON in, one out, on a loopback port of its own.

The port and its secret are in a file in the data directory, so only its owner can ask anything.
That needs no Unix socket, and leaves the game's protocol alone.
The answer is `{"done": ...}` or `{"failed": "why"}`.
"""

from typing import Literal

import msgspec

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
