"""The SSH server, from opening to closing. It has no accounts, shells, files or forwards."""

import asyncio
import errno
import gc
from contextlib import suppress
from pathlib import Path

import asyncssh

from sixes_client.ssh.asyncssh_internals import take_names_in_any_script
from sixes_client.ssh.authorized_keys import AuthorizedKeys
from sixes_client.ssh.key_choice import MOST_KEYS
from sixes_client.ssh.login import Login, Shared, StatusOf
from sixes_client.ssh.parent import Parent, log, report
from sixes_client.ssh.visitor import Visitor
from sixes_client.system import on_signal
from sixes_protocol.children import DoorOpened, SshDoorSettings

_SECONDS_FOR_GOODBYES = 2


async def open_door(
    settings: SshDoorSettings, visitors: set[Visitor], status_of: StatusOf | None = None
) -> asyncssh.SSHAcceptor:
    """With no `status_of`, a visitor's first key is taken. Raises OSError or ValueError."""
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

    door = await listen(settings.port)
    ports = {sock.getsockname()[1] for sock in door.sockets}
    if len(ports) > 1:  # Port 0 gave IPv4 and IPv6 one each.
        door.close()
        door = await listen(min(ports))
    return door


async def run_door(settings: SshDoorSettings) -> None:
    """Until the server stops it, or is gone."""
    parent, visitors = Parent(), set[Visitor]()
    try:
        door = await open_door(settings, visitors, parent.status_of)
    except (OSError, ValueError) as fault:
        taken = getattr(fault, "errno", None) == errno.EADDRINUSE
        log(
            f"port {settings.port} is taken. Choose another with --ssh-port."
            if taken
            else str(fault)
        )
        return
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: log(type(context.get("exception")).__name__))
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.set_threshold(20_000, 3, 3)  # Each one walks every screen, and stops every visitor.
    report(DoorOpened(door.sockets[0].getsockname()[1]))
    closing = asyncio.Event()
    on_signal("SIGTERM", closing.set)
    listening = asyncio.create_task(parent.listen())
    listening.add_done_callback(lambda task: closing.set())
    await closing.wait()
    door.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_GOODBYES):
            await asyncio.gather(*(visitor.see_out() for visitor in visitors))
