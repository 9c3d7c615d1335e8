"""The address that a friend is shown or given is one that they can reach."""

import sys

import pytest

from tests.harness.network import private_network
from tests.harness.processes import SIXES, run

# Announces as releases before this one did: over IPv4, with every address that it has.
_ANNOUNCE = """
import sys, zeroconf
kind = "_sixes._tcp.local."
info = zeroconf.ServiceInfo(
    kind, f"old.{kind}", 6606, properties={"name": "old"}, server="old.local.",
    parsed_addresses=sys.argv[1:],
)
zeroconf.Zeroconf().register_service(info, cooperating_responders=True)
print("announced")
input()
"""
# Looks as they did: over IPv4, trusting whatever is announced.
_BROWSE = """
import queue, zeroconf
kind, names, mdns = "_sixes._tcp.local.", queue.Queue(), zeroconf.Zeroconf()
zeroconf.ServiceBrowser(mdns, kind, handlers=[lambda name, **rest: names.put(name)])
print(*mdns.get_service_info(kind, names.get(), 30_000).parsed_addresses())
"""
# Holds a tunnel open, as a VPN's daemon does.
_TUNNEL = """
import fcntl, struct, subprocess
device = open("/dev/net/tun", "r+b", 0)
fcntl.ioctl(device, 0x400454CA, struct.pack("16sH", b"office", 1))  # TUNSETIFF, IFF_TUN
for words in "address add 10.8.0.2/24", "link set up", "route add default":
    subprocess.run(["ip", *words.split(), "dev", "office"], check=True)
print("connected")
input()
"""
_OFFERED = """
from sixes_server.net.listener import listen
from sixes_server.net.own_addresses import own_addresses
print(*own_addresses(listen("", 0)))
"""


@pytest.fixture
def network():
    with private_network() as network:
        network.machine("host")
        network.machine("bo")
        yield network


def offered(network):
    return run(*network.on("host"), sys.executable, "-c", _OFFERED, check=True).stdout.split()


def serve(processes, network, machine="host", name="attic", **options):
    flags = "--port", 6606, "--server-name", name
    return processes.server(*flags, before=network.on(machine), directory=name, **options)


def with_docker(network, machine):
    network.plug(machine, "172.17.0.1/16", interface="docker0", bridge=False)


def test_dead_and_internal_interfaces_are_not_offered_and_a_vpn_comes_last(network):
    with_docker(network, "host")
    for number, name in enumerate(["br-3f2a9c1d5e7b", "vEthernet", "wg0", "eth1", "eth2"], 1):
        network.plug("host", f"10.{number}.0.1/24", interface=name, bridge=False)
    network.shell("ip link set host-eth1 down; ip -n host link set eth2 down")
    network.await_carrier("host", "eth1", "[A-Z]*DOWN")
    assert offered(network) == ["10.3.0.1"]
    network.plug("host", "fe80::1/64", "fd00::1/64", "192.168.1.20/24")
    assert offered(network) == ["192.168.1.20", "fd00::1", "10.3.0.1", "fe80::1%eth0"]


@pytest.mark.parametrize("name", ["wlan0", "vEthernet"])
def test_the_network_with_the_default_route_comes_first(network, name):
    network.plug("host", "10.5.0.1/24", interface="lab", bridge=False)
    network.plug("host", "192.168.1.20/24", interface=name)
    network.shell("ip route add default via 192.168.1.1", "host")
    assert offered(network) == ["192.168.1.20", "10.5.0.1"]


def test_a_tunnel_of_any_name_comes_last_even_with_the_default_route(processes, network):
    processes.terminal(*network.on("host"), sys.executable, "-c", _TUNNEL).shows("connected")
    network.plug("host", "192.168.1.20/24")
    assert offered(network)[:2] == ["192.168.1.20", "10.8.0.2"]


def test_a_released_client_is_given_no_address_of_dockers(processes, network):
    for machine, address in ("host", "192.168.1.20/24"), ("bo", "192.168.1.7/24"):
        with_docker(network, machine)
        network.plug(machine, address)
    assert serve(processes, network).invitation.split()[-1] == "192.168.1.20"
    assert run(*network.on("bo"), sys.executable, "-c", _BROWSE).stdout == "192.168.1.20\n"


def test_of_a_released_servers_addresses_the_one_that_answers_is_listed(processes, network):
    """Bo has Docker, a server of his own on the same port, and a VPN with the same range."""
    for machine, number in ("host", 20), ("bo", 7):
        with_docker(network, machine)
        network.plug(machine, f"10.8.0.{number}/24", interface="wg0", bridge=False)
        network.plug(machine, f"192.168.1.{number}/24")
        flags = "--port", 6606, "--no-announce"
        processes.server(*flags, before=network.on(machine), directory=machine)
    announced = "172.17.0.1", "10.8.0.20", "192.168.1.20"
    old = processes.terminal(*network.on("host"), sys.executable, "-c", _ANNOUNCE, *announced)
    old.shows("announced")
    assert run(*network.on("bo"), *SIXES, "find").stdout == "192.168.1.20:6606  old\n"


@pytest.mark.parametrize(
    ("prefix", "invited", "listed"),
    [("fd00", "fd00::20", "fd00::20"), ("fe80", "fe80::20%eth0", "fe80::20%wlan0")],
)
def test_a_game_is_found_and_joined_with_only_ipv6(processes, network, prefix, invited, listed):
    network.plug("host", *{f"{prefix}::20/64", "fe80::20/64"})
    network.plug("bo", "fe80::8/64", bridge=False)
    network.plug("bo", *{f"{prefix}::7/64", "fe80::7/64"}, interface="wlan0")
    assert serve(processes, network).invitation.split()[-1] == invited
    assert run(*network.on("bo"), *SIXES, "find").stdout == f"[{listed}]:6606  attic\n"
    assert processes.terminal(*network.on("bo"), *SIXES, "join", invited).shows("Lobby")


def test_a_server_is_listed_once_and_only_while_it_answers(processes, network):
    network.plug("host", "192.168.1.20/24")
    network.plug("bo", "192.168.1.7/24")
    server = serve(processes, network)
    bo = processes.terminal(*network.on("bo"), *SIXES)
    bo.shows("attic")
    server.kill()
    processes.watch(lambda: "attic" not in bo.text)
    serve(processes, network, name="cellar")
    processes.watch(lambda: "cellar" in bo.text and "attic" not in bo.text)
    network.shell("ip link set host-eth0 nomaster")  # Nothing is refused; it all just vanishes.
    processes.watch(lambda: "192.168.1.20" not in bo.text)
    network.shell("ip link set host-eth0 master bridge")
    assert processes.watch(lambda: "cellar" in bo.text and "attic" not in bo.text)


def test_a_host_with_a_lan_and_a_vpn_invites_a_friend_on_either(processes, network):
    network.plug("host", "192.168.1.20/24", bridge=False)
    network.plug("host", "100.64.0.1/10", interface="tailscale0")
    network.plug("bo", "100.64.0.2/10")
    flags = "--name", "Ana", "--plain", "--web-port", 6680
    host = processes.terminal(*network.on("host"), *SIXES, "host", *flags, size=(80, 60))
    host.shows(r"sixes join 192\.168\.1\.20 ")
    host.keys(host.shows(r"(\d)\. Invite by")[1] + "\r")
    host.keys(host.shows(r"(\d)\. 100\.64\.0\.1")[1] + "\r")
    link = host.shows(r"http://100\.64\.0\.1:6680/\w+")[0]
    bo = processes.terminal(*network.on("bo"), *SIXES, "join", link, "--name", "Bo")
    bo.shows("Waiting for Ana")
    bo.shows(r"sixes join 100\.64\.0\.1 ")
