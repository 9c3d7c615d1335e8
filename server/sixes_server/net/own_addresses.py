"""Where friends can reach this machine. Found by looking, never by connecting outward."""

import socket
from collections.abc import Sequence
from ipaddress import ip_address

import ifaddr
import trio

from sixes_server.invitation import Invitation

_LOOK_SECONDS = 2.0
_INTERNAL = ("docker", "virbr", "br-", "vmnet", "vboxnet", "lxc", "lxd", "podman", "vEthernet")


async def follow_addresses(listeners: Sequence[socket.socket], invitation: Invitation) -> None:
    """A laptop moves from network to network."""
    while True:
        await trio.sleep(_LOOK_SECONDS)
        invitation.addresses = own_addresses(listeners)


def own_addresses(listeners: Sequence[socket.socket]) -> list[str]:
    """The likeliest first; empty if only this machine can connect."""
    ranked: dict[str, tuple[bool, ...]] = {}
    for listener in listeners:
        bound = ip_address(listener.getsockname()[0].partition("%")[0])
        found = _interfaces() if bound.is_unspecified else [("", str(bound))]
        for interface, text in found:
            address = ip_address(text)
            is_v6 = address.version == 6
            if address.is_loopback or (is_v6 and (address.is_link_local or bound.version == 4)):
                continue
            ranked[text] = interface.startswith(_INTERNAL), is_v6, address.is_link_local
    return sorted(ranked, key=ranked.__getitem__)


def _interfaces() -> list[tuple[str, str]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in adapters
        for ip in adapter.ips
    ]
