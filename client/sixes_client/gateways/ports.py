"""Listening on one port, whatever the number of interfaces."""

import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar


class Listener(Protocol):
    @property
    def sockets(self) -> Sequence[socket.socket]: ...

    def close(self) -> None: ...


_Listener = TypeVar("_Listener", bound=Listener)


async def on_one_port(listen: Callable[[int], Awaitable[_Listener]], port: int) -> _Listener:
    listener = await listen(port)
    ports = {sock.getsockname()[1] for sock in listener.sockets}
    if len(ports) > 1:  # Port 0 gave IPv4 and IPv6 one each.
        listener.close()
        listener = await listen(min(ports))
    return listener
