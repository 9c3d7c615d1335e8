"""What a player is told of how friends can join."""

import pytest


@pytest.fixture
def server(server):
    server.game_server.invitation.addresses = ["192.168.1.20", "10.8.0.2"]
    server.game_server.invitation.ssh_port = 6622
    return server


@pytest.mark.parametrize(
    ("comes_from", "told"),
    [("127.0.0.1", "192.168.1.20"), ("::1", "192.168.1.20"), ("192.168.1.7", None)],
)
def test_only_those_who_know_no_address_are_told_one(server, comes_from, told):
    said = server.guest(address=comes_from).last("welcome")
    assert (said.get("address"), said["ssh_port"]) == (told, 6622)


def test_a_user_at_the_gateway_is_told_one(server):
    via = {"secret": server.gateway_secret, "address": "192.168.1.7"}
    assert server.guest(via=via).last("welcome")["address"] == "192.168.1.20"


def test_a_real_server_names_its_gateway_only_if_it_is_open(processes):
    with_gateway, without = processes.server(ssh=True), processes.server(directory="other")
    assert with_gateway.guest().welcome["ssh_port"] == with_gateway.ssh_port
    assert not {"ssh_port", "address"} & without.guest().welcome.keys()
