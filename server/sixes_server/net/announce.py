"""Telling the local network, by mDNS, that this server is here and which tables have room."""

import logging
import secrets
from ipaddress import ip_address
from itertools import islice
from typing import TYPE_CHECKING

import trio

from sixes_protocol.requests import SERVICE
from sixes_server.game_server import Invitation
from sixes_server.lobby.lobby import Lobby
from sixes_server.settings import Settings

if TYPE_CHECKING:  # It is slow to import, so that is left to the announcer's thread.
    from zeroconf import Zeroconf

_TABLES_ANNOUNCED = 6
_LOOK_SECONDS = 2.0

log = logging.getLogger("sixes")


async def announce_forever(
    settings: Settings, lobby: Lobby, port: int, invitation: Invitation
) -> None:
    """Announce the server on whatever networks the machine is on.

    It is quiet while there are none.
    """
    name = invitation.name.encode()[:120]
    announcer = _Announcer(port)
    said = None
    try:
        while True:
            # What is behind a password stays there.
            words = {b"name": name, b"tables": b"" if settings.password else _open_tables(lobby)}
            if (latest := (invitation.addresses, words)) != said:
                said = latest
                await trio.to_thread.run_sync(announcer.say, *latest)
            await trio.sleep(_LOOK_SECONDS)
    finally:
        with trio.move_on_after(2, shield=True):
            await trio.to_thread.run_sync(announcer.close, abandon_on_cancel=True)


def _open_tables(lobby: Lobby) -> bytes:
    public = (table for table in lobby.tables.values() if not table.setup.private)
    seats = ((table.code, len(table.seats_for(None))) for table in public)
    with_room = (f"{code}:{free}" for code, free in seats if free)
    return " ".join(islice(with_room, _TABLES_ANNOUNCED)).encode()


class _Announcer:
    """One mDNS announcement. Its methods block for seconds, so they are called in a thread."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._label = f"sixes-{secrets.token_hex(4)}"
        self._addresses: list[str] = []
        # One for each IP version, so that a system that lacks one still has the other.
        self._responders: dict[int, Zeroconf] = {}

    def say(self, addresses: list[str], words: dict[bytes, bytes]) -> None:
        if addresses != self._addresses:
            self.close()
            self._addresses = addresses
        for version in sorted({ip_address(each).version for each in addresses}):
            self._say_over(version, words)

    def _say_over(self, version: int, words: dict[bytes, bytes]) -> None:
        from zeroconf import Error, ServiceInfo, Zeroconf

        service = ServiceInfo(
            SERVICE,
            f"{self._label}.{SERVICE}",
            port=self._port,
            properties=words,
            server=f"{self._label}.local.",
            addresses=[ip_address(each).packed for each in self._addresses],
        )
        try:
            if responder := self._responders.get(version):
                responder.update_service(service)
            else:
                own = [each for each in self._addresses if ip_address(each).version == version]
                responder = self._responders[version] = Zeroconf(own)
                # The label is random, so there is no need to spend seconds probing for a clash.
                responder.register_service(service, cooperating_responders=True)
        except (OSError, RuntimeError, Error) as fault:
            log.warning(
                "cannot announce over IPv%d (%s); friends can join by address", version, fault
            )

    def close(self) -> None:
        while self._responders:
            self._responders.popitem()[1].close()
