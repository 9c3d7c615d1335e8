"""The SSH server, from opening to closing. It has no accounts, shells, files or forwards."""

import asyncio
from contextlib import suppress
from pathlib import Path

import asyncssh

from sixes_client.gateways.parent import SECONDS_FOR_GOODBYES, Parent, StatusOf, cannot_open, log
from sixes_client.gateways.ports import on_one_port
from sixes_client.ssh.asyncssh_internals import take_names_in_any_script
from sixes_client.ssh.authorized_keys import AuthorizedKeys
from sixes_client.ssh.key_choice import MOST_KEYS
from sixes_client.ssh.login import Login
from sixes_client.ssh.ssh_user import RemoteUser, Shared
from sixes_protocol.children import SshGatewaySettings


async def open_gateway(
    settings: SshGatewaySettings, users: set[RemoteUser], status_of: StatusOf
) -> asyncssh.SSHAcceptor:
    """Start listening. Raises OSError or ValueError."""
    listed = (
        AuthorizedKeys(Path(settings.authorized_keys), log) if settings.authorized_keys else None
    )
    shared = Shared(settings, listed, status_of, users)
    try:
        host_key = asyncssh.import_private_key(settings.host_key)
    except ValueError:
        raise ValueError("ssh.key is damaged. Restore a backup, or delete it.") from None
    take_names_in_any_script()

    async def listen(port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            settings.host.strip("[]"),
            port,
            backlog=1024,
            server_factory=lambda: Login(shared),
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
            max_startups=None,  # It would drop some of a party of 11. Login counts them all.
            max_auth_tries=2 * MOST_KEYS,  # Each key that is not listed can be offered twice.
            keepalive_interval=10,
            keepalive_count_max=2,
            window=65536,
        )

    return await on_one_port(listen, settings.port)


async def run_gateway(settings: SshGatewaySettings) -> None:
    """Keep the gateway open until the server stops it, or is gone."""
    parent = Parent()
    users = set[RemoteUser]()
    try:
        gateway = await open_gateway(settings, users, parent.status_of)
    except (OSError, ValueError) as fault:
        cannot_open(fault, settings.port, "--ssh-port")
        return
    await parent.stay_open(gateway.sockets[0].getsockname()[1])
    gateway.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_GOODBYES):
            await asyncio.gather(*(user.see_out() for user in users))
