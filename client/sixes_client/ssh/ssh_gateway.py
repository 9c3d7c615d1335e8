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
from sixes_client.ssh.login import Login, Shared
from sixes_client.ssh.ssh_user import Visitor
from sixes_protocol.children import SshDoorSettings


async def open_door(
    settings: SshDoorSettings, visitors: set[Visitor], status_of: StatusOf
) -> asyncssh.SSHAcceptor:
    """Start listening. Raises OSError or ValueError."""
    listed = (
        AuthorizedKeys(Path(settings.authorized_keys), log) if settings.authorized_keys else None
    )
    shared = Shared(settings, listed, status_of, visitors)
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
            login_timeout=60,  # A first-time visitor is reading a question about the host key.
            max_startups=None,  # It would drop some of a party of 11. Login counts them all.
            max_auth_tries=2 * MOST_KEYS,  # Each key that is not listed can be offered twice.
            keepalive_interval=10,
            keepalive_count_max=2,
            window=65536,
        )

    return await on_one_port(listen, settings.port)


async def run_door(settings: SshDoorSettings) -> None:
    """Keep the door open until the server stops it, or is gone."""
    parent = Parent()
    visitors = set[Visitor]()
    try:
        door = await open_door(settings, visitors, parent.status_of)
    except (OSError, ValueError) as fault:
        cannot_open(fault, settings.port, "--ssh-port")
        return
    await parent.stay_open(door.sockets[0].getsockname()[1])
    door.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_GOODBYES):
            await asyncio.gather(*(visitor.see_out() for visitor in visitors))
