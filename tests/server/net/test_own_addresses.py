"""Other systems' interfaces, as psutil describes them. Linux's are tried in namespaces."""

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import psutil
import pytest

from sixes_server.net import own_addresses

WINDOWS = [
    ("vEthernet (WSL (Hyper-V firewall))", "172.26.160.1", True, ""),
    ("VMware Network Adapter VMnet8", "192.168.199.1", True, ""),
    ("OpenVPN Wintun", "10.8.0.2", True, ""),
    ("Ethernet", "169.254.72.11", False, ""),
    ("Wi-Fi", "192.168.1.20", True, ""),
    ("Loopback Pseudo-Interface 1", "127.0.0.1", True, ""),
]
MACOS = [
    ("lo0", "127.0.0.1", True, "up,loopback,running"),
    ("ipsec0", "10.8.0.2", True, "up,pointopoint,running"),
    ("en0", "192.168.1.20", True, "up,broadcast,running"),
    ("vmnet8", "192.168.199.1", True, "up,broadcast,running"),
]


@pytest.mark.parametrize("interfaces", [WINDOWS, MACOS], ids=["windows", "macos"])
def test_the_local_network_comes_before_a_vpn_that_has_the_default_route(monkeypatch, interfaces):
    states = {name: SimpleNamespace(isup=up, flags=flags) for name, _, up, flags in interfaces}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address, _, _ in interfaces
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(own_addresses, "_default_source", lambda family: ip_address("10.8.0.2"))
    everywhere = SimpleNamespace(getsockname=lambda: ("::", 6606))
    assert own_addresses.own_addresses([everywhere]) == ["192.168.1.20", "10.8.0.2"]
