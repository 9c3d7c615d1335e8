"""Listening on one port, whatever the number of interfaces, and whatever a caller does."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

NewProtocol = Callable[[], asyncio.Protocol]


@asynccontextmanager
async def listening(new_protocol: NewProtocol, host: str, port: int) -> AsyncIterator[int]:
    """Accept connections, and yield the port. Raises OSError.

    asyncio's own server would do, but on Windows it shuts for good if one `accept` fails.
    """
    listeners = await _bind(host, port)
    accepting = [asyncio.create_task(_accept_forever(each, new_protocol)) for each in listeners]
    try:
        yield listeners[0].getsockname()[1]
    finally:
        for task in accepting:
            task.cancel()
        await asyncio.wait(accepting)
        for listener in listeners:
            listener.close()


async def _bind(host: str, port: int) -> list[socket.socket]:
    create_server = asyncio.get_running_loop().create_server
    async with await create_server(asyncio.Protocol, host, port, start_serving=False) as bound:
        ports = {each.getsockname()[1] for each in bound.sockets}
        if len(ports) == 1:
            listeners = [each.dup() for each in bound.sockets]
            for listener in listeners:
                listener.listen(1024)
            return listeners
    return await _bind(host, min(ports))  # Port 0 gave IPv4 and IPv6 one each.


async def _accept_forever(listener: socket.socket, new_protocol: NewProtocol) -> None:
    loop = asyncio.get_running_loop()
    while True:
        try:
            sock, _peer = await loop.sock_accept(listener)
        except OSError:  # The caller has gone, or descriptors have run out for now.
            await asyncio.sleep(0.01)
            continue
        try:
            sock.getpeername()  # On macOS, one that has been reset is accepted all the same.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await loop.connect_accepted_socket(new_protocol, sock)
        except OSError:
            sock.close()
