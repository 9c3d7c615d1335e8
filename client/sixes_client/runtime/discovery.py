"""Finding servers on the local network by mDNS. What they announce is untrusted text."""

import asyncio
import re
import threading
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_address, ip_interface
from typing import TYPE_CHECKING

from sixes_client.core.address import Address, Found
from sixes_client.runtime import reachability
from sixes_client.system import run_on_selector
from sixes_protocol.requests import SERVICE
from sixes_protocol.text import clean, clip

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, ServiceStateChange, Zeroconf

_MOST_SERVERS = 30
_MOST_TABLES = 6
_LOOK_SECONDS = 2.0
_RESOLVE_MILLISECONDS = 10_000


def found_from(
    words: Mapping[bytes, bytes | None], hosts: list[str], port: int | None, own: list[str]
) -> Found | None:
    """Describe an announced server.

    `own` has this machine's addresses and prefixes, since a host on one of those networks is best.
    """
    networks = [ip_interface(each).network for each in own]
    addresses = [each for each in map(ip_address, hosts) if reachability.is_remote(each)]
    if not addresses or not port:
        return None
    best = min(
        addresses,
        key=lambda each: (
            each.is_link_local,
            not any(each in network for network in networks),
            each.version,
            each.packed,
        ),
    )
    name = clip(clean((words.get(b"name") or b"").decode(errors="replace")), 30)
    tables = re.findall(rb"\b([A-Z]{4}):([1-6])\b", words.get(b"tables") or b"")[:_MOST_TABLES]
    return Found(
        name or str(best),
        Address(str(best), port),
        tuple((code.decode(), int(free)) for code, free in tables),
    )


class Finder:
    """A search for servers, in a thread of its own so that no broken network holds up the screen.

    It lists a server only while that answers, since a crashed one's announcement lasts for 75
    minutes.
    """

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.servers: list[Found] = []
        # They are keyed by label, and the last heard from is last.
        self._watchers: dict[str, asyncio.Task[None]] = {}
        self._answering: dict[str, Found] = {}
        self._done = threading.Event()
        threading.Thread(target=self._look, daemon=True).start()

    def close(self) -> None:
        self._done.set()

    def _look(self) -> None:
        """Look for servers, and start afresh on each network that this machine moves to."""
        while not self._done.is_set():
            run_on_selector(self._look_on_this_network())  # Its end cancels the watchers.
            self._watchers.clear()
            self._answering.clear()
            self._note("", None)

    async def _look_on_this_network(self) -> None:
        from zeroconf import Error  # It is slow to import.
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        self._interfaces = reachability.own_interfaces()
        own = [each.address.ip for each in self._interfaces]
        async with AsyncExitStack() as stack:
            # One for each IP version, so that a system that lacks one still has the other.
            for version in {each.version for each in own}:
                with suppress(OSError, RuntimeError, Error):
                    mdns = AsyncZeroconf([str(each) for each in own if each.version == version])
                    stack.push_async_callback(mdns.async_close)
                    browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[self._heard])
                    stack.push_async_callback(browser.async_cancel)
            while not self._done.is_set():
                await asyncio.sleep(_LOOK_SECONDS)
                if self._interfaces != reachability.own_interfaces():
                    return

    def _heard(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        if earlier := self._watchers.pop(name, None):
            earlier.cancel()
        if state_change.name == "Removed":
            self._note(name, None)
            return
        silent = [label for label in self._watchers if label not in self._answering]
        if silent and len(self._watchers) >= _MOST_SERVERS:
            self._watchers.pop(silent[0]).cancel()
        if len(self._watchers) < _MOST_SERVERS:
            self._watchers[name] = asyncio.create_task(self._watch(zeroconf, name))

    async def _watch(self, zeroconf: "Zeroconf", label: str) -> None:
        from zeroconf import Error

        with suppress(Error, OSError, ValueError):
            info = None
            while info is None:  # Multicast is lossy, on Wi-Fi above all.
                info = await zeroconf.async_get_service_info(SERVICE, label, _RESOLVE_MILLISECONDS)
            while True:
                self._note(label, await self._try(info))
                await asyncio.sleep(_LOOK_SECONDS)
        self._note(label, None)

    async def _try(self, info: "ServiceInfo") -> Found | None:
        hosts = reachability.worth_trying(info.parsed_addresses(), self._interfaces)
        answering = await reachability.answering(hosts, info.port or 0)
        own = [str(each.address) for each in self._interfaces]
        return found_from(info.properties, answering, info.port, own)

    def _note(self, label: str, found: Found | None) -> None:
        if found:
            self._answering[label] = found
        else:
            self._answering.pop(label, None)
        # A restarted server answers for its old label too, and the newer one has its tables.
        heard = (self._answering[each] for each in self._watchers if each in self._answering)
        newest = {each.address: each for each in heard}
        servers = sorted(newest.values(), key=lambda each: (each.name, each.address.with_port))
        if servers != self.servers and not self._done.is_set():
            self.servers = servers
            with suppress(RuntimeError):  # The client may just have ended.
                self._on_change()
