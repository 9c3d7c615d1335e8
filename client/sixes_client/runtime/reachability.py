"""Which of a server's addresses work from this machine."""

import asyncio
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface, ip_interface
from typing import NamedTuple

from sixes_client.text.language import _

_MOST_ADDRESSES = 16
_CONNECT_SECONDS = 2.5  # That is long enough for one lost packet to be sent again.
_STRAGGLER_SECONDS = 0.2


class Interface(NamedTuple):
    address: IPv4Interface | IPv6Interface
    zone: str  # This follows the % in a link-local address.


def own_interfaces() -> list[Interface]:
    """Return an interface for each address that can be used now."""
    import ifaddr  # It is slow to import, and so is psutil.
    import psutil

    try:
        adapters = ifaddr.get_adapters()
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        return []
    return [
        Interface(
            ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)),
            str(adapter.index) if sys.platform == "win32" else adapter.name,
        )
        for adapter in adapters
        for ip in adapter.ips
        if ip.nice_name not in down and (isinstance(ip.ip, str) or _is_ready(*ip.ip))
    ]


def _is_ready(address: str, flow: int, scope: int) -> bool:
    """Return whether an IPv6 address can be used. It is listed a second or two before that."""
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as sock:
        sock.bind((address, 0, flow, scope))
        return True
    return False


def is_remote(address: IPv4Address | IPv6Address) -> bool:
    """Return whether another machine could have this address."""
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return False
    return not (address.is_loopback or address.is_multicast or address.is_unspecified)


def worth_trying(announced: list[str], interfaces: list[Interface]) -> list[str]:
    addresses = [each.ip for each in map(ip_interface, announced) if is_remote(each.ip)]
    own = {each.address.ip for each in interfaces}
    # Every machine with Docker is 172.17.0.1. A server is this machine only if all agree.
    theirs = [each for each in addresses if each not in own] or addresses
    return [host for each in theirs[:_MOST_ADDRESSES] for host in _on_each_link(each, interfaces)]


def _on_each_link(address: IPv4Address | IPv6Address, interfaces: list[Interface]) -> list[str]:
    """Return an address to try on each link, if it is link-local.

    It needs a zone, and only this machine knows what its own are.
    """
    if address.version == 4 or not address.is_link_local:
        return [str(address)]
    zones = (each.zone for each in interfaces if address in each.address.network)
    return [f"{address}%{zone}" for zone in dict.fromkeys(zones)]


async def with_own_zone(host: str, port: int) -> str:
    """Give a link-local address this machine's zone.

    In an invitation it has the host's, or none.
    """
    bare = host.partition("%")[0]
    with suppress(ValueError):
        if (address := IPv6Address(bare)).is_link_local:
            found = await answering(_on_each_link(address, own_interfaces()), port)
            if found and host not in found:
                return found[0]
    return host


async def answering(hosts: list[str], port: int) -> list[str]:
    """Return the hosts that take a connection about as soon as any does. Nothing is sent on it."""
    answered: list[str] = []

    async def attempt(host: str) -> None:
        with suppress(OSError, UnicodeError):
            transport, _protocol = await loop.create_connection(asyncio.Protocol, host, port)
            transport.close()
            if not answered and not deadline.expired():
                deadline.reschedule(loop.time() + _STRAGGLER_SECONDS)
            answered.append(host)

    loop = asyncio.get_running_loop()
    with suppress(TimeoutError):
        async with asyncio.timeout(_CONNECT_SECONDS) as deadline, asyncio.TaskGroup() as attempts:
            for host in hosts:
                attempts.create_task(attempt(host))
    return answered


def likely_block() -> str:
    """Name the prompt that keeps this machine from the network, if its user refuses it."""
    return {
        "darwin": _("macOS may be blocking it: see Local Network and Firewall in System Settings."),
        "win32": _("The firewall may be blocking it: allow Python in Windows Security."),
    }.get(sys.platform, "")
