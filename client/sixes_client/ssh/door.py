"""Who is let in by SSH, and as whom. There are no accounts, shells, files or forwards here."""

import asyncio
import errno
import gc
import hmac
import secrets
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import asyncssh

from sixes_client.ssh.visitor import Identity, Visitor
from sixes_client.system import on_signal, read_stdin
from sixes_protocol.children import DoorOpened, DoorProblem, SshDoorSettings
from sixes_protocol.text import clean, clip, decoded, name_key

_SECONDS_TO_ASK_FOR_A_SESSION = 30  # `ssh -N` never does
_SECONDS_FOR_GOODBYES = 2


def report(news: DoorOpened | DoorProblem) -> None:
    sys.stdout.buffer.write(news.line())
    sys.stdout.buffer.flush()


class Doorkeeper(asyncssh.SSHServer):
    """One for each connection."""

    def __init__(self, orders: SshDoorSettings, crowd: Counter[str], inside: set[Visitor]) -> None:
        self._orders, self._crowd, self._inside = orders, crowd, inside
        self._address = ""
        self._key: bytes | None = None
        self._welcome = False
        self._timer: asyncio.TimerHandle | None = None
        self._had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = (conn.get_extra_info("peername") or ["0.0.0.0"])[0]
        self._crowd[self._address] += 1
        orders, local = self._orders, self._address.startswith(("127.", "::1"))
        here = 0 if local else self._crowd[self._address]
        self._welcome = (
            self._crowd.total() <= orders.visitors and here <= orders.visitors_per_address
        )
        if not self._welcome:
            limits = f"{orders.visitors} visitors, {orders.visitors_per_address} from one address"
            # Not yet: our half of the greeting goes out first, or the client cannot read this.
            self._hang_up_in(0, f"The server is full: its limit is {limits}.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._crowd[self._address] -= 1
        if not self._crowd[self._address]:
            del self._crowd[self._address]
        if self._timer:
            self._timer.cancel()

    def _hang_up_in(self, seconds: float, why: str) -> None:
        hang_up = self._connection.disconnect
        self._timer = asyncio.get_running_loop().call_later(
            seconds, hang_up, asyncssh.DISC_BY_APPLICATION, why
        )

    def begin_auth(self, username: str) -> bool:
        self._key = None
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before the signature is checked. It is the last key only if that succeeds."""
        self._key = key.public_data
        return self._welcome and (not self._orders.authorized_keys or self._authorized(key))

    def _authorized(self, key: asyncssh.SSHKey) -> bool:
        """Read each time, so that the owner can add a friend without a restart."""
        try:
            allowed = read_authorized_keys(Path(self._orders.authorized_keys))
        except ValueError as fault:
            report(DoorProblem(str(fault)))
            return False
        return allowed.validate(key, self._address, self._address) is not None

    def kbdint_auth_supported(self) -> bool:
        return not self._orders.authorized_keys

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None  # or anyone could pose as a key that they only offered
        return self._welcome and not self._orders.authorized_keys

    def auth_completed(self) -> None:
        self._hang_up_in(_SECONDS_TO_ASK_FOR_A_SESSION, "This door leads only to a game of Sixes.")

    def session_requested(self) -> Any:
        if self._had_session:  # One each, so that the limits on connections bound the sessions.
            return False
        self._had_session = True
        assert self._timer is not None
        asked = clip(clean(self._connection.get_extra_info("username")), self._orders.name_cells)
        name = asked if name_key(asked) else "guest"
        token = secrets.token_urlsafe(32)
        if self._key:
            # Keyed, because a plain hash of a public key is a token that anyone could compute.
            who = self._key + b"\0" + name_key(name).encode()
            token = hmac.new(bytes.fromhex(self._orders.token_key), who, "sha256").hexdigest()
        identity = Identity(name, token, self._address, keyless=self._key is None)
        return Visitor(self._orders, identity, self._connection, self._inside, self._timer.cancel)


def read_authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Raises ValueError with a sentence."""
    try:
        # A key's comment may be in any encoding.
        return asyncssh.import_authorized_keys(decoded(path.read_bytes(), errors="replace"))
    except OSError as fault:
        raise ValueError(
            f"cannot read {path}: {fault.strerror}. Check --authorized-keys."
        ) from None
    except ValueError:
        raise ValueError(f"{path} is not a list of public keys. Put one on each line.") from None


async def open_door(orders: SshDoorSettings, inside: set[Visitor]) -> asyncssh.SSHAcceptor:
    """Raises OSError or ValueError."""
    if orders.authorized_keys:
        read_authorized_keys(Path(orders.authorized_keys))
    try:
        host_key = asyncssh.import_private_key(orders.host_key)
    except ValueError:
        raise ValueError("ssh.key is damaged. Restore a backup, or delete it.") from None
    crowd: Counter[str] = Counter()

    async def listen(port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            orders.host.strip("[]"),
            port,
            backlog=1024,
            server_factory=lambda: Doorkeeper(orders, crowd, inside),
            server_host_keys=[host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            allow_scp=False,
            gss_host=None,
            compression_algs=None,
            login_timeout=60,  # A first-time visitor is reading a question about the host key.
            max_startups=None,  # It would drop some of a party of 11. Doorkeeper counts them all.
            keepalive_interval=10,
            keepalive_count_max=2,
            window=65536,
        )

    door = await listen(orders.port)
    ports = {sock.getsockname()[1] for sock in door.sockets}
    if len(ports) > 1:  # Port 0 gave IPv4 and IPv6 one each.
        door.close()
        door = await listen(min(ports))
    return door


async def keep_door(orders: SshDoorSettings) -> None:
    inside: set[Visitor] = set()
    try:
        door = await open_door(orders, inside)
    except (OSError, ValueError) as fault:
        taken = getattr(fault, "errno", None) == errno.EADDRINUSE
        another = f"port {orders.port} is taken. Choose another with --ssh-port."
        report(DoorProblem(another if taken else str(fault)))
        return
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(
        lambda loop, context: report(DoorProblem(type(context.get("exception")).__name__))
    )
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.set_threshold(20_000, 3, 3)  # Each one walks every screen, and stops every visitor.
    report(DoorOpened(door.sockets[0].getsockname()[1]))
    closing = asyncio.Event()
    on_signal("SIGTERM", closing.set)
    server_gone = asyncio.create_task(read_stdin())
    server_gone.add_done_callback(lambda task: closing.set())
    await closing.wait()
    door.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_GOODBYES):
            await asyncio.gather(*(visitor.see_out() for visitor in inside))
