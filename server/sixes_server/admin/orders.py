"""The owner's side of `admin`: finding the running server, and printing its answers."""

import json
import socket
from pathlib import Path
from typing import Any, Literal

import msgspec

from sixes_protocol.text import cells
from sixes_server.errors import CommandError

DESK_FILE = "admin.json"


class Order(msgspec.Struct):
    secret: str
    command: Literal["status", "tables", "players", "say", "kick", "ban", "unban", "close"]
    argument: str


def give(directory: Path, command: str, argument: str) -> Any:
    try:
        desk = json.loads((directory / DESK_FILE).read_bytes())
        order = {"secret": desk["secret"], "command": command, "argument": argument}
        with socket.create_connection(("127.0.0.1", desk["port"]), timeout=10) as sock:
            sock.sendall(json.dumps(order).encode() + b"\n")
            with sock.makefile("rb") as stream:
                answer = json.load(stream)
    except PermissionError:
        raise CommandError(f"Only the owner of {directory} can do that. Run it as them.") from None
    except (OSError, ValueError, KeyError):
        raise CommandError(
            f"No server is running on {directory}. Start one, or name its --data-dir."
        ) from None
    if "failed" in answer:
        raise CommandError(answer["failed"])
    return answer["done"]


def in_columns(answer: Any) -> str:
    if isinstance(answer, str):
        return answer
    if not answer:
        return "None."
    rows = answer.items() if isinstance(answer, dict) else [answer[0], *map(dict.values, answer)]
    texts = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    padded = (
        (text + " " * (width - cells(text)) for text, width in zip(row, widths, strict=True))
        for row in texts
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "-"
    return "-" if value in (None, "") else str(value)
