"""Which names the browser gateway answers to, and whom it takes a caller for."""

import socket

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from sixes_client.web.callers import Callers
from sixes_protocol.children import WebGatewaySettings


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    settings = WebGatewaySettings(
        "", 0, 0, "", "", 1, 1, 0, "", ["0.0.0.0/32"], "", 1, 1, 1, 1, "sixes.example.org"
    )
    return lambda headers: Callers(settings).of(make_mocked_request("GET", "/", headers))


@pytest.mark.parametrize(
    "name",
    ["attic", "attic.local", "attic.fritz.box", "attic.tail12ab.ts.net", "sixes.example.org"],
)
def test_the_names_that_routers_and_vpns_give_are_answered(ask, name):
    assert ask({"Host": f"{name.upper()}:6680"}).dialled == name


@pytest.mark.parametrize(
    "name", ["attic.example.com", "attic.fritz.box.example.com", "attic.a.b.ts.net", "attic.box"]
)
def test_a_name_that_a_stranger_could_own_is_refused_with_a_flag_that_cures_it(ask, name):
    with pytest.raises(web.HTTPForbidden) as refusal:
        ask({"Host": name})
    assert "--public-name" in refusal.value.text


@pytest.mark.parametrize(
    ("hop", "address"),
    [("192.0.2.7:5123", "192.0.2.7"), ("[2001:db8::7]:5123", "2001:db8::7"), ("2001:db8::7",) * 2],
)
def test_a_proxy_may_add_the_callers_port(ask, hop, address):
    assert ask({"Host": "attic", "X-Forwarded-For": hop}).address == address
