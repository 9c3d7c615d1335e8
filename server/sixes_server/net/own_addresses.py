"""Where friends can reach this machine. Finding out sends nothing."""

import re
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import trio

from sixes_server.invitation import Invitation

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


@dataclass(frozen=True)
class _Candidate:
    address: IPv4Address | IPv6Address
    internal: bool
    vpn: bool
    default_route: bool

    @property
    def rank(self) -> tuple[bool, ...]:
        """A sort key.

        A link-local address is a last resort, and an IPv4 one is easier to read out.
        """
        address = self.address
        return address.is_link_local, self.vpn, address.version == 6, not self.default_route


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
    try:
        candidates = sorted(_candidates(), key=lambda each: each.rank)
    except OSError:  # An interface went away while it was being read, or a sandbox hides them.
        return []
    # Hyper-V's external switch has an internal name, and is the machine's real network.
    return [each.address for each in candidates if each.default_route or not each.internal]


def _candidates() -> Iterator[_Candidate]:
    import psutil  # It is slow to import, and a server on loopback never needs it.

    states = psutil.net_if_stats()
    routed = {_default_source(family) for family in _FAR_AWAY}
    for label, entries in psutil.net_if_addrs().items():
        # An alias such as eth0:1 has the state of eth0.
        state = states.get(label) or states.get(label.partition(":")[0])
        if state is None or not state.isup:
            continue
        internal = bool(_INTERNAL.match(label))
        vpn = "pointopoint" in state.flags or bool(_VPN.search(label))
        for entry in entries:
            if entry.family in _FAR_AWAY and _is_ready(entry.family, entry.address):
                address = ip_address(_with_plain_zone(entry.address))
                if not address.is_loopback and "loopback" not in state.flags:
                    yield _Candidate(address, internal, vpn, address in routed)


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
