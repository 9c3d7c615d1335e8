"""Where friends can reach this machine. Finding out sends nothing."""

import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address

import trio

from sixes_server.game_server import Invitation

_LOOK_SECONDS = 2.0
# No system marks the networks of its containers and virtual machines, so they go by name.
_INTERNAL = re.compile(
    r"docker|br-[0-9a-f]{12}|podman|cni|flannel|lx[cd]br|incusbr|virbr|vboxnet|vmnet"
    r"|awdl|llw|vEthernet|VirtualBox|VMware"
)
# For VPNs that pose as Ethernet, and for Windows, which has no point-to-point flag.
_VPN = re.compile(r"(?i)^(u?tun|tap|wg|zt|ham|nordlynx)|vpn|tailscale|zerotier|wireguard")
# Set aside for documentation, so only a default route leads there.
_FAR_AWAY = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8:ffff::1"}


async def follow_addresses(listeners: Sequence[socket.socket], invitation: Invitation) -> None:
    """Keep the invitation's addresses up to date, as a laptop moves from network to network."""
    while True:
        await trio.sleep(_LOOK_SECONDS)
        invitation.addresses = await trio.to_thread.run_sync(own_addresses, listeners)


def own_addresses(listeners: Sequence[socket.socket]) -> list[str]:
    """Return this server's addresses, the likeliest first.

    There are none if only this machine can connect.
    """
    found = []
    for listener in listeners:
        bound = ip_address(listener.getsockname()[0])
        if bound.is_unspecified:  # An IPv6 listener takes IPv4 too.
            found += [each for each in _offered() if each.version <= bound.version]
        elif not bound.is_loopback:
            found.append(bound)
    return list(dict.fromkeys(map(str, found)))


def _offered() -> list[IPv4Address | IPv6Address]:
    import psutil  # It is slow to import, and a server on loopback never needs it.

    try:
        states = psutil.net_if_stats()
        interfaces = psutil.net_if_addrs()
    except OSError:  # An interface went away while it was being read, or a sandbox hides them.
        return []
    routed = {_default_source(family) for family in _FAR_AWAY}
    ranks = {}
    for label, entries in interfaces.items():
        # An alias such as eth0:1 has the state of eth0.
        state = states.get(label) or states.get(label.partition(":")[0])
        if state is None or not state.isup or "loopback" in state.flags:
            continue
        is_vpn = "pointopoint" in state.flags or bool(_VPN.search(label))
        for entry in entries:
            if entry.family in _FAR_AWAY and _is_ready(entry.family, entry.address):
                ip = ip_address(_with_plain_zone(entry.address))
                # Hyper-V's external switch has an internal name, and is the real network.
                if not ip.is_loopback and (ip in routed or not _INTERNAL.match(label)):
                    # A link-local address is a last resort, and an IPv4 one is easier to read out.
                    ranks[ip] = ip.is_link_local, is_vpn, ip.version, ip not in routed
    return sorted(ranks, key=ranks.__getitem__)


def _with_plain_zone(address: str) -> str:
    """Drop a zone with odd characters, since the address goes into a command."""
    bare, _, zone = address.partition("%")
    return address if re.fullmatch(r"[\w.-]+", zone) else bare


def _is_ready(family: socket.AddressFamily, address: str) -> bool:
    """Return whether an address can be used.

    An IPv6 one is listed while it is being checked for duplicates, and even if it has one.
    """
    if family == socket.AF_INET or (address.startswith("fe80") and "%" not in address):
        return True  # Windows gives no zone, without which a link-local address cannot be tried.
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as sock:
            sock.bind(socket.getaddrinfo(address, 0, family)[0][4])
    except (OSError, UnicodeError):
        return False
    return True


def _default_source(family: socket.AddressFamily) -> IPv4Address | IPv6Address | None:
    """Return the address that has the default route. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as sock:
            sock.connect((_FAR_AWAY[family], 9))
            return ip_address(sock.getsockname()[0])
    except OSError:
        return None
