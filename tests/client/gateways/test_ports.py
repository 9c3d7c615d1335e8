"""A gateway's port stays open, whatever becomes of one caller."""

import asyncio
import errno
import socket

import pytest

from sixes_client.gateways.ports import listening


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hello")
        transport.close()


async def greeting(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        return await reader.read()
    finally:
        writer.close()


@pytest.mark.parametrize(
    ("call", "number"),
    [("getpeername", errno.ENOTCONN), ("setsockopt", errno.EINVAL)],
    ids=["no address", "macOS takes no option"],
)
def test_a_connection_that_was_reset_while_it_waited(monkeypatch, call, number):
    real = getattr(socket.socket, call)
    faults = [OSError(number, "reset")]

    async def scene():
        async with asyncio.timeout(60), listening(Greeter, "127.0.0.1", 0) as port:

            def fail_once(sock, *given):
                if faults and sock.getsockname()[1] == port:
                    raise faults.pop()
                return real(sock, *given)

            monkeypatch.setattr(socket.socket, call, fail_once)
            with socket.create_connection(("127.0.0.1", port)):
                return await greeting(port)

    assert asyncio.run(scene()) == b"hello"
    assert not faults


def test_a_port_that_is_taken_is_an_error_with_that_number():
    async def scene():
        async with (
            listening(Greeter, "127.0.0.1", 0) as port,
            listening(Greeter, "127.0.0.1", port),
        ):
            pass

    with pytest.raises(OSError) as taken:
        asyncio.run(scene())
    assert taken.value.errno == errno.EADDRINUSE
