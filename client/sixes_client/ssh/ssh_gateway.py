"""The SSH server: who is let in, and as whom. It has no accounts, shells, files or forwards."""

import asyncio
import hmac
import secrets
from collections import Counter
from ipaddress import ip_address
from pathlib import Path

import asyncssh

from sixes_client.gateways.metering import Meter
from sixes_client.gateways.parent import StatusOf, log
from sixes_client.gateways.vouching import RemoteCredentials
from sixes_client.ssh import asyncssh_internals
from sixes_client.ssh.asyncssh_internals import take_names_in_any_script
from sixes_client.ssh.authorized_keys import AuthorizedKeys
from sixes_client.ssh.ssh_user import RemoteUser, Shared
from sixes_protocol.children import PlayerQuery, PlayerStatus, SshGatewaySettings
from sixes_protocol.text import clean, clip, name_key

MOST_KEYS = 100
_PREFERENCE: list[PlayerStatus] = ["seated", "known", "new"]
_SECONDS_TO_ASK_FOR_A_SESSION = 30  # `ssh -N` never asks for one.


class SshGateway:
    def __init__(self, settings: SshGatewaySettings, status_of: StatusOf) -> None:
        """Read the keys. Raises ValueError."""
        path = settings.authorized_keys
        listed = AuthorizedKeys(Path(path), log) if path else None
        self._shared = Shared(settings, listed, status_of)
        try:
            host_key = asyncssh.import_private_key(settings.host_key)
        except ValueError:
            raise ValueError("ssh.key is damaged. Restore a backup, or delete it.") from None
        take_names_in_any_script()
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: Login(self._shared),
            server_host_keys=[host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            allow_scp=False,
            gss_host=None,
            compression_algs=None,
            login_timeout=60,  # A first-time remote user is reading a question about the host key.
            max_auth_tries=2 * MOST_KEYS,  # Each key that is not listed can be offered twice.
            keepalive_interval=10,
            keepalive_count_max=2,
            window=65536,
        )

    def new_protocol(self) -> asyncio.Protocol:
        return asyncssh.SSHServerConnection(asyncio.get_running_loop(), self._options)

    async def see_out(self) -> None:
        await asyncio.gather(*(user.see_out() for user in self._shared.users))


class KeyChoice:
    """The choice among the keys that a remote user offers.

    A client offers one at a time, and signs with the first that is taken. OpenSSH's can be asked to
    offer a declined key again after all its others, so each is seen before one is chosen.
    """

    def __init__(self) -> None:
        self.made = False
        self._statuses: dict[bytes, PlayerStatus] = {}
        self._offers: Counter[bytes] = Counter()

    def takes(self, key: bytes, status: PlayerStatus) -> bool:
        """Return whether to take a key.

        Once one is taken so is any other, since the user may be unable to sign with the first.
        """
        self._statuses[key] = status
        self._offers[key] += 1
        best = min(self._statuses, key=lambda each: _PREFERENCE.index(self._statuses[each]))
        seen_all = self._offers[key] > 1
        endless = self._offers[key] > 2 or len(self._offers) >= MOST_KEYS
        self.made = self.made or status == "seated" or (seen_all and key == best) or endless
        return self.made


class Login(asyncssh.SSHServer):
    """The signing in of one connection."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._settings = shared.settings
        self._address = ""
        self._has_room = False
        self._choice = KeyChoice()
        # It is the key of the attempt in hand, and is proved if that succeeds.
        self._key: bytes | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = (conn.get_extra_info("peername") or ["0.0.0.0"])[0]
        self._meter = Meter(
            asyncssh_internals.transport_of(conn), self._shared.shares, self._address
        )
        counts = self._shared.connections_from
        counts[self._address] += 1
        from_here = 0 if ip_address(self._address).is_loopback else counts[self._address]
        in_all = self._settings.users
        from_one = self._settings.users_per_address
        self._has_room = counts.total() <= in_all and from_here <= from_one
        if not self._has_room:
            limits = f"{in_all} remote users, {from_one} from one address"
            self._meter.stop_reading()
            # Not yet: our half of the greeting goes out first, or the client cannot read this.
            self._hang_up_in(0.05, f"The server is full: its limit is {limits}.")

    def connection_lost(self, exc: Exception | None) -> None:
        counts = self._shared.connections_from
        counts -= Counter([self._address])  # This drops a count of none.
        if self._timer:
            self._timer.cancel()

    def begin_auth(self, username: str) -> bool:
        self._key = None
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Return whether to take a key.

        asyncssh asks at an offer, and again before a signature is checked.
        """
        listed = self._shared.authorized_keys
        if not self._has_room or (listed and not listed.allow(key, self._address)):
            return False
        if not await self._is_the_best(key.public_data, username):
            asyncssh_internals.ask_for_keys_again(self._connection)
            return False
        self._key = key.public_data
        return True

    async def _is_the_best(self, key: bytes, username: str) -> bool:
        # Other clients never offer a key twice, so declining their only one would shut them out.
        offers_again = "-OpenSSH_" in self._connection.get_extra_info("client_version")
        if not offers_again or self._choice.made:
            return True
        player = await self._shared.status_of(PlayerQuery(self._token(key, self._name(username))))
        return self._choice.takes(key, player.status)

    def kbdint_auth_supported(self) -> bool:
        return self._shared.authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._lets_in_keyless()

    password_auth_supported = kbdint_auth_supported

    def validate_password(self, username: str, password: str) -> bool:
        """Take any password, for clients that know no other way.

        The game asks for its own on screen.
        """
        return self._lets_in_keyless()

    def _lets_in_keyless(self) -> bool:
        self._key = None  # Otherwise anyone could pose as a key that they only offered.
        return self._has_room and self._shared.authorized_keys is None

    def auth_completed(self) -> None:
        asyncssh_internals.send_no_empty_packets(self._connection)
        name = self._name(self._connection.get_extra_info("username"))
        token = self._token(self._key, name) if self._key else secrets.token_urlsafe(32)
        self._credentials = RemoteCredentials(self._settings, token, self._address, name)
        self._keyless = self._key is None
        why = "This gateway leads only to a game of Sixes."
        self._hang_up_in(_SECONDS_TO_ASK_FOR_A_SESSION, why)

    def session_requested(self) -> RemoteUser | bool:
        if self._had_session:  # One each, so that the limits on connections bound the sessions.
            return False
        self._had_session = True
        assert self._timer is not None
        who = self._credentials, self._keyless
        return RemoteUser(self._shared, *who, self._connection, self._timer.cancel, self._meter)

    def _name(self, username: str) -> str:
        name = clip(clean(username), self._settings.name_cells)
        return name if name_key(name) else "guest"

    def _token(self, key: bytes, name: str) -> str:
        """Derive a user's token. The hash is keyed, since anyone could work out a plain one."""
        who = key + b"\0" + name_key(name).encode()
        return hmac.new(bytes.fromhex(self._settings.token_key), who, "sha256").hexdigest()

    def _hang_up_in(self, seconds: float, why: str) -> None:
        hang_up = self._connection.disconnect
        self._timer = asyncio.get_running_loop().call_later(
            seconds, hang_up, asyncssh.DISC_BY_APPLICATION, why
        )
