"""What other systems do with a connection that was reset before it was accepted."""

import socket

import pytest
import trio

from sixes_server.net.listener import accept_forever


def no_address(sock, peer):
    return sock, None


def aborted(sock, peer):
    sock.close()
    raise ConnectionAbortedError


class Listener(socket.socket):
    """It spoils its first connection."""

    def __init__(self, spoil):
        super().__init__()
        self.bind(("127.0.0.1", 0))
        self.listen()
        self._spoilers = [spoil]

    def accept(self):
        accepted = super().accept()
        return self._spoilers.pop()(*accepted) if self._spoilers else accepted


@pytest.mark.parametrize("spoil", [no_address, aborted])
async def test_the_next_caller_gets_in(nursery, spoil):
    send, admitted = trio.open_memory_channel(2)
    with Listener(spoil) as listener:
        nursery.start_soon(accept_forever, listener, lambda *caller: send.send_nowait(caller))
        address = listener.getsockname()
        with socket.create_connection(address), socket.create_connection(address) as second:
            sock, host = await admitted.receive()
            with sock:
                assert (sock.getpeername(), host) == (second.getsockname(), "127.0.0.1")
        nursery.cancel_scope.cancel()
