"""One connection to a server, with a heartbeat."""

import asyncio
import errno
import socket
import ssl
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module

from sixes_client.core.address import Address
from sixes_client.core.reports import Received
from sixes_client.runtime.reachability import likely_block, with_own_zone
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.framing import EVENT_BYTES, Unframer, frame, read_event, read_re, with_fields

CONNECT_SECONDS = 8.0
PING_SECONDS = 10.0
DEAD_SECONDS = 30.0
_UNSENT_BYTES = 256 * 1024


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, address: Address, *, tls: bool) -> "Channel":
        """Connect to a server. Raises UserError."""
        writer = None
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                host = await with_own_zone(address.host, address.port)
                reader, writer = await asyncio.open_connection(
                    host, address.port, happy_eyeballs_delay=0.25
                )
                if tls:
                    await writer.start_tls(_context())
                return cls(reader, writer)
        except BaseException as fault:
            if writer:
                writer.transport.abort()
            if isinstance(fault, OSError | ValueError):
                raise UserError(_explain(fault, address, connected=writer is not None)) from None
            raise

    def server_key(self) -> str:
        """Return a fingerprint of the key that the server has just proved it holds.

        Raises UserError.
        """
        from cryptography import exceptions, x509  # It is slow to import.
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        try:
            certificate = self._writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
            key = x509.load_der_x509_certificate(certificate).public_key()
        except (AttributeError, ValueError, exceptions.UnsupportedAlgorithm, x509.InvalidVersion):
            raise UserError(
                _("The server's certificate cannot be read. Check the address.")
            ) from None
        return sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).hexdigest()

    def send(self, request: requests.Request, id: int | None = None) -> None:
        if self._writer.is_closing():
            return
        framed = frame(request)
        self._writer.write(framed if id is None else with_fields(framed, id=id))
        if self._writer.transport.get_write_buffer_size() > _UNSENT_BYTES:
            self._writer.transport.abort()

    async def listen(self) -> AsyncGenerator[Received, None]:
        """Yield each message until the link ends or dies.

        Raises Refusal at what is not our protocol.
        """
        unframer = Unframer(EVENT_BYTES)
        loop = asyncio.get_running_loop()
        heard_at = pinged_at = loop.time()
        while loop.time() < heard_at + DEAD_SECONDS:
            if loop.time() >= pinged_at + PING_SECONDS:
                pinged_at = loop.time()
                self.send(requests.Ping())
            try:
                async with asyncio.timeout_at(
                    min(pinged_at + PING_SECONDS, heard_at + DEAD_SECONDS)
                ):
                    received = await self._reader.read(16384)
            except OSError as fault:
                if isinstance(fault, TimeoutError) and fault.errno is None:
                    continue
                return
            if not received:
                return
            for fields in unframer.feed(received):
                heard_at = pinged_at = loop.time()
                event = read_event(fields)
                if isinstance(event, events.Ping):
                    self.send(requests.Pong())
                elif event:
                    yield Received(event, read_re(fields))
            if len(received) == 16384:
                await asyncio.sleep(0)  # A flood must leave room for the keyboard.

    async def close(self) -> None:
        """Close the link, after giving what was last sent a moment to arrive."""
        try:
            with suppress(OSError):
                self._writer.close()
                async with asyncio.timeout(0.5):
                    await self._writer.wait_closed()
        finally:
            with suppress(AttributeError):  # A TLS transport that has closed has nothing to abort.
                self._writer.transport.abort()


def load_ahead() -> None:
    """Import what `server_key` needs, while the client has to wait for its server anyway."""
    import_module("cryptography.x509")
    import_module("cryptography.hazmat.primitives.serialization")


@cache
def _context() -> ssl.SSLContext:
    """Return a TLS context that takes any certificate.

    No authority vouches for a server on a LAN, so it is known by its key.
    docs/reference/security.md has more.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def not_sixes(address: Address) -> str:
    return _(
        "{address} did not answer as a Sixes server. Check the port, or try again later.",
        address=address,
    )


def _explain(fault: Exception, address: Address, *, connected: bool) -> str:
    if connected:
        return not_sixes(address)
    if isinstance(fault, socket.gaierror | ValueError):
        return _(
            "No machine is called {host}. Check the spelling, or use its IP address.",
            host=address.host,
        )
    # With several addresses for one name, asyncio joins their errors into one with no number.
    if isinstance(fault, ConnectionRefusedError) or (
        "Connect call failed" in str(fault) and not getattr(fault, "errno", None)
    ):
        return _(
            "No Sixes server is running at {address}. Check the address and port with the host.",
            address=address,
        )
    advice = _(
        "Cannot reach {address}. Check the address, your network and the host's firewall.",
        address=address,
    )
    # This is how macOS answers a program that has been refused its Local Network.
    is_no_route = getattr(fault, "errno", None) == errno.EHOSTUNREACH
    return f"{advice} {likely_block() if is_no_route else ''}".strip()
