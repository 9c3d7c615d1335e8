"""Clients' addresses, as limits and bans count them."""

from ipaddress import IPv6Address, ip_address, ip_network


def plain_address(peer: str) -> str:
    """One spelling for each address. Raises ValueError if it is none."""
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(address)


def machine_at(address: str) -> str:
    """One IPv6 machine can use any address in its /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback
