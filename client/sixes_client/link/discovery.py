"""Finding servers on the local network by mDNS. What they announce is untrusted text."""

import re
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import TYPE_CHECKING

from sixes_client.link.address import Address
from sixes_protocol.requests import SERVICE
from sixes_protocol.text import clean, clip

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

_MOST_SERVERS, _MOST_TABLES = 30, 6


@dataclass(frozen=True)
class Found:
    name: str
    address: Address
    tables: tuple[tuple[str, int], ...]  # code, free seats


def found_from(
    words: Mapping[bytes, bytes | None], hosts: list[str], port: int | None, own: list[str]
) -> Found | None:
    """`own` are this machine's networks: an address on one of them is the one that will work."""
    networks = [ip_network(each, strict=False) for each in own]
    addresses = [
        each for each in map(ip_address, hosts) if not (each.is_loopback or each.is_multicast)
    ]
    if not addresses or not port:
        return None
    best = min(addresses, key=lambda each: (not any(each in net for net in networks), each.version))
    name = clip(clean((words.get(b"name") or b"").decode(errors="replace")), 30)
    tables = re.findall(rb"\b([A-Z]{4}):([1-6])\b", words.get(b"tables") or b"")[:_MOST_TABLES]
    return Found(
        name or str(best),
        Address(str(best), port),
        tuple((code.decode(), int(free)) for code, free in tables),
    )


class Finder:
    """Looks in threads of its own, so that no network, however broken, holds up the screen."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._by_label: dict[str, Found] = {}
        self._done = threading.Event()
        threading.Thread(target=self._look, daemon=True).start()

    @property
    def servers(self) -> list[Found]:
        return list(self._by_label.copy().values())

    def close(self) -> None:
        self._done.set()

    def _look(self) -> None:
        from zeroconf import Error, ServiceBrowser, Zeroconf  # slow to import

        while not self._done.is_set():
            networks = _own_networks()
            zeroconf = None
            with suppress(OSError, RuntimeError, Error):  # With no interface up, it raises.
                zeroconf = Zeroconf()
                ServiceBrowser(zeroconf, SERVICE, handlers=[self._heard])
            while networks == _own_networks() and not self._done.wait(5):
                pass
            if zeroconf:
                zeroconf.close()

    def _heard(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        from zeroconf import Error

        found = None
        with suppress(Error, ValueError, OSError):
            info = state_change.name != "Removed" and zeroconf.get_service_info(SERVICE, name, 1500)
            if info:
                found = found_from(
                    info.properties, info.parsed_addresses(), info.port, _own_networks()
                )
        if found is None:
            self._by_label.pop(name, None)
        elif name in self._by_label or len(self._by_label) < _MOST_SERVERS:
            self._by_label[name] = found
        if not self._done.is_set():
            with suppress(RuntimeError):  # The client may just have ended.
                self._on_change()


def _own_networks() -> list[str]:
    import ifaddr

    with suppress(OSError):
        ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        return [f"{ip.ip}/{ip.network_prefix}" for ip in ips if isinstance(ip.ip, str)]
    return []
