"""An invitation works for the person who gets it."""

import pytest

from sixes_client.core import intents
from sixes_client.core.address import Address, address_and_code
from sixes_protocol import requests
from tests.harness.memory import Server
from tests.harness.people import Person

LAN, VPN = "192.168.1.20", "100.101.102.103"


def host(dialled="127.0.0.1", **settings):
    server = Server(**settings)
    invitation = server.game_server.invitation
    invitation.addresses = [LAN, VPN, "fe80::1%eth0"]
    invitation.ssh_port, invitation.web_port = 6622, 6680
    invitation.web_url = server.settings.web_origin or None
    person = Person(server, destination=intents.JoinServer(Address(dialled, 7000)))
    person.send(requests.Create())
    person.wait(0)
    return person


def commands(person):
    lines = [it.text for it in person.scene.page.lines if getattr(it, "tone", "") == "command"]
    assert person.scene.page.link == lines[-1]
    return [line.replace(person.view.code, "CODE") for line in lines]


def naming(name, link=None):
    return [
        f"sixes join {name}:7000 CODE",
        f"ssh -t -p 6622 NAME@{name} CODE",
        f"{link or f'http://{name}:6680'}/CODE",
    ]


def test_the_host_switches_every_line_between_networks_and_it_holds_after_a_break():
    ana = host()
    assert commands(ana) == naming(LAN)
    ana.choose("Invite by")
    assert ana.labels == [LAN, VPN]
    ana.choose(VPN)
    ana.drop()
    ana.connect()
    assert commands(ana) == naming(VPN)


def test_a_guest_passes_on_the_address_that_worked_for_them():
    assert commands(host(dialled=VPN)) == naming(VPN)


def test_a_public_name_is_in_every_line():
    assert commands(host(public_name="Sixes.Example.org")) == naming("sixes.example.org")


def test_a_proxys_address_gives_the_link_and_by_default_the_name():
    link = "https://play.example.org"
    assert commands(host(web_url=f"{link}:443")) == naming("play.example.org", link)
    assert commands(host(web_url=link, public_name="x.example.org")) == naming(
        "x.example.org", link
    )


@pytest.mark.parametrize("name", ["https://x.org", "x.org:6606", "x org", "$(id)", "-oProxy"])
def test_a_public_name_that_is_no_name_is_refused(name):
    with pytest.raises(ValueError, match="public_name must be like"):
        Server(public_name=name)


def test_an_invitation_says_when_a_password_is_needed_and_never_what_it_is():
    ana = host()
    assert "password" not in ana.reads()
    ana.tamper = lambda fields: fields | {"password": True} if "token" in fields else fields
    ana.session.route.password = "olives"
    ana.drop()
    ana.connect()
    ana.choose("Copy the invitation")
    assert "Tell them the password too." in ana.reads()
    assert ana.scene.clipboard.endswith("Ask me for the password.")
    assert "olives" not in ana.scene.clipboard


def test_a_copied_invitation_can_be_pasted_back_whole():
    ana = host()
    ana.choose("Copy the invitation")
    message, code = ana.scene.clipboard, ana.view.code
    assert address_and_code(message) == (Address(LAN, 7000), code)
    for destination, way in (None, "Join by address"), (intents.JoinServer(None), "Enter a code"):
        guest = Person(ana.server, way[:4], destination)
        guest.choose("Play with friends", way)
        guest.sends(f"\x1b[200~{message}\x1b[201~", "\r")
        guest.wait(0)
        assert guest.view.code == code
