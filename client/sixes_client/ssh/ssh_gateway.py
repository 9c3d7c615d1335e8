"""The SSH server, from opening to closing. It has no accounts, shells, files or forwards."""

import asyncio
from pathlib import Path

import asyncssh

from sixes_client.gateways.parent import StatusOf, log
from sixes_client.ssh.asyncssh_internals import take_names_in_any_script
from sixes_client.ssh.authorized_keys import AuthorizedKeys
from sixes_client.ssh.login import MOST_KEYS, Login
from sixes_client.ssh.ssh_user import Shared
from sixes_protocol.children import SshGatewaySettings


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
