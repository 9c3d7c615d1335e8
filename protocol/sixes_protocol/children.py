"""What a process and its child say to each other on the child's standard input and output.

    `sixes solo`, `sixes host`  <-- ServerReady | ServerFailed --   `sixes-server --child`
    `sixes-server`               -- SshDoorSettings -->             the SSH door
                                <-- DoorOpened | DoorProblem --
                                <-- PlayerQuery --
                                 -- PlayerAnswer -->

Each message is one line of JSON. Both ends come from one installation, so none of this is public.
A child stops when its standard input ends, which it does however the parent dies.
"""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct

from sixes_protocol.errors import StorageCause


class Message(Struct, frozen=True, tag=True):
    def line(self) -> bytes:
        # Not msgspec's encoder: a path or an argument may hold bytes that are not UTF-8.
        text = json.dumps(msgspec.to_builtins(self))
        return f"{text}\n".encode()


class ServerReady(Message, frozen=True):
    port: int
    ssh_port: int | None
    addresses: list[str]  # for friends, the likeliest first; never empty
    local_address: str  # for this machine


class ServerFailed(Message, frozen=True):
    """The server's last words."""

    cause: Literal["port_taken", "other"] | StorageCause
    message: str  # English: the cause, and the way out


class SshDoorSettings(Message, frozen=True):
    """Sent on a pipe, because a command line or an environment can be read by others."""

    host: str
    port: int
    game_port: int
    secret: str  # lets the door vouch for a visitor's address
    host_key: str
    token_key: str
    authorized_keys: str
    visitors: int
    visitors_per_address: int
    unsent_bytes: int
    name_cells: int


class DoorOpened(Message, frozen=True):
    port: int


class DoorProblem(Message, frozen=True):
    """For the server's log. A door that cannot open says why, and ends."""

    message: str


PlayerStatus = Literal["seated", "known", "new"]


class PlayerQuery(Message, frozen=True):
    """Asks about a token without signing in, which would make a player or displace one."""

    token: str


class PlayerAnswer(Message, frozen=True):
    """One for each query, in order."""

    status: PlayerStatus


DoorReport = DoorOpened | DoorProblem | PlayerQuery


def read_server_report(line: bytes) -> ServerReady | ServerFailed:
    report: ServerReady | ServerFailed = _read(line, ServerReady | ServerFailed)
    return report


def read_ssh_door_settings(line: bytes) -> SshDoorSettings:
    settings: SshDoorSettings = _read(line, SshDoorSettings)
    return settings


def read_door_report(line: bytes) -> DoorReport:
    report: DoorReport = _read(line, DoorReport)
    return report


def read_player_answer(line: bytes) -> PlayerAnswer:
    answer: PlayerAnswer = _read(line, PlayerAnswer)
    return answer


def _read(line: bytes, expected: Any) -> Any:
    """Raises ValueError at a line that holds anything else."""
    try:
        return msgspec.convert(json.loads(line), expected)
    except msgspec.ValidationError as fault:
        raise ValueError(str(fault)) from None
