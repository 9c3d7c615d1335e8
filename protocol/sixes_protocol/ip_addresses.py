"""Clients' addresses, as limits and bans count them."""

from ipaddress import IPv6Address, ip_address, ip_network


def plain_address(peer: str) -> str:
    """Return the one spelling that an address is known by.

    Raises ValueError if it is no address.
    """
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(address)


def machine_at(address: str) -> str:
    """Return what stands for the machine at an address. With IPv6 that is a whole /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def other_machine(address: str) -> str | None:
    """Return what the limits on one address count by. Loopback has none, nor has a blank."""
    return machine_at(address) if address and not is_loopback(address) else None
