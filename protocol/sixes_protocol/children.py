"""What a process and its child say to each other on the child's standard input and output.

    `sixes solo`, `sixes host`   -- ServerLaunch -->                `sixes_server.child`
                                <-- ServerReady | ServerFailed --
                                 -- KeepRunning -->
    `sixes-server`               -- GatewaySettings -->             a gateway
                                <-- GatewayOpened | GatewayProblem --
                                <-- PlayerQuery --
                                 -- PlayerAnswer -->

Each message is one line of JSON. Both ends come from one installation, so none of this is public.
A child stops when its standard input ends, which it does however the parent dies, unless the last
thing that it read was `KeepRunning`.
"""

import json
from contextlib import suppress
from types import UnionType
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from sixes_protocol.errors import StorageCause
from sixes_protocol.standard_streams import print_bytes

# A server locks this file in its data directory for as long as it runs.
SERVER_LOCK = "server.lock"
FailureCause = Literal["port_taken", "other"] | StorageCause


class Message(Struct, frozen=True, tag=True):
    def line(self) -> bytes:
        # Not msgspec's encoder: a path or an argument may hold bytes that are not UTF-8.
        text = json.dumps(msgspec.to_builtins(self))
        return f"{text}\n".encode()


_Message = TypeVar("_Message", bound=Message)


class ServerLaunch(Message, frozen=True):
    arguments: list[str]
    password: str
    log: str  # The server adds its log to this file.


class ServerReady(Message, frozen=True):
    port: int
    ssh_port: int | None
    addresses: list[str]  # Friends can use these. The likeliest is first, and there is always one.
    local_address: str  # A client on this machine uses this one.
    web_port: int | None = None
    web_port_taken: int | None = None  # The browser gateway could not have this port.


class ServerFailed(Message, frozen=True):
    """The server could not start, and is about to end."""

    cause: FailureCause
    message: str  # It gives the cause and the way out, in English.


class KeepRunning(Message, frozen=True):
    """The host is leaving, and the others are not."""


class GatewaySettings(Message, frozen=True):
    """A gateway's settings.

    They go on a pipe, since others can read a command line or an environment.
    """

    host: str
    port: int
    game_port: int
    secret: str  # With this, the gateway can vouch for a remote user's address.
    token_key: str
    users: int
    users_per_address: int


class SshGatewaySettings(GatewaySettings, frozen=True):
    host_key: str
    authorized_keys: str
    unsent_bytes: int
    name_cells: int
    alias: str = ""  # `ssh` files the key under this, as the invitation tells it to.


class WebGatewaySettings(GatewaySettings, frozen=True):
    public_port: int  # Friends with a terminal connect to this port.
    url: str  # A reverse proxy serves the gateway here. It is empty if there is none.
    proxies: list[str]  # Only proxies on these networks are believed about a remote user's address.
    password: str
    hello_seconds: float
    dead_seconds: float
    request_rate: float
    request_burst: int
    public_name: str = ""


class GatewayOpened(Message, frozen=True):
    port: int


class GatewayProblem(Message, frozen=True):
    """A line for the server's log. A gateway that cannot open says why, and ends."""

    message: str
    port_taken: bool = False


PlayerStatus = Literal["seated", "known", "new"]


class PlayerQuery(Message, frozen=True):
    """A gateway's question about a token. Signing in to ask would make or displace a player."""

    token: str
    code: str = ""  # The one that a newcomer has come with, if any.
    address: str = ""  # A wrong code counts as a guess from here.


class PlayerAnswer(Message, frozen=True):
    """The server's answer to a `PlayerQuery`. Answers come in the order of the queries."""

    status: PlayerStatus
    name: str = ""  # It is empty for a new player.
    moved: bool = False  # The token is new, because its player has gone to another device.
    wrong_code: bool = False


def read(line: bytes, expected: type[_Message] | UnionType) -> _Message:
    """Decode one line. Raises ValueError if it holds anything but what is expected."""
    message: _Message = msgspec.convert(json.loads(line), expected)
    return message


def report(message: Message) -> None:
    """Tell the parent, unless it is gone already."""
    with suppress(OSError):
        print_bytes(message.line())
