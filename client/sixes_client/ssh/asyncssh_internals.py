"""What the gateway needs of asyncssh that its API lacks. Hence the upper bound on its version."""

import asyncio
from contextlib import suppress
from typing import Any

import asyncssh
from asyncssh import auth, auth_keys, connection
from asyncssh.constants import MSG_IGNORE
from asyncssh.saslprep import SASLPrepError, saslprep

AuthorizedKey = auth_keys._SSHAuthorizedKeyEntry
KEY_OPTIONS = frozenset({*AuthorizedKey._flags, *AuthorizedKey._handlers, "tunnel"})


def ask_for_keys_again(client: asyncssh.SSHServerConnection) -> None:
    """Send the refusal that is about to go out as a "partial success" (RFC 4252, 5.1)."""

    def refuse_once(partial_success: bool) -> None:
        del client.send_userauth_failure
        client.send_userauth_failure(True)

    client.send_userauth_failure = refuse_once  # type: ignore[method-assign]


def send_no_empty_packets(client: asyncssh.SSHServerConnection) -> None:
    """Stop the empty packet that asyncssh puts before each real one.

    It guards CBC ciphers, which are not offered.
    """
    send = client.send_packet

    def send_unless_empty(pkttype: int, *args: bytes, **options: Any) -> None:
        if pkttype != MSG_IGNORE:
            send(pkttype, *args, **options)

    client.send_packet = send_unless_empty  # type: ignore[method-assign]


def transport_of(client: asyncssh.SSHServerConnection) -> asyncio.Transport:
    assert client._transport is not None
    return client._transport


def take_names_in_any_script() -> None:
    """Accept any user name.

    asyncssh hangs up at what SASLprep forbids, which is emoji and all else since Unicode 3.2.
    """
    for module in auth, connection:
        vars(module)["saslprep"] = _prepared_if_possible
    vars(connection)["IllegalUserName"] = _UnreadableName


def _prepared_if_possible(text: str) -> str:
    with suppress(SASLPrepError):
        return saslprep(text)
    return text


class _UnreadableName(asyncssh.IllegalUserName):
    def __init__(self, reason: str) -> None:
        super().__init__("That name is too long, or is not UTF-8. Put a plainer one before the @.")
