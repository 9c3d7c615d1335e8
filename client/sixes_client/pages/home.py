"""The first page of an installed client."""

from functools import partial

from msgspec.structs import replace

from sixes_client.client import Client
from sixes_client.language import _, _n
from sixes_client.link.address import Address
from sixes_client.pages import records
from sixes_client.pages.help import how_to_play
from sixes_client.pages.new_table import SOLO, new_table
from sixes_client.pages.page import Choice, Page, Question, Text
from sixes_client.pages.settings import settings
from sixes_client.play.session import Wish
from sixes_client.trouble import Trouble
from sixes_protocol import requests

_USED_SHOWN = 3


def home(client: Client) -> Page:
    machine = client.machine
    assert machine is not None

    def solo(table: requests.Create) -> None:
        machine.solo(client, Wish(replace(table, turn_seconds=0), start=True))

    def past_games() -> None:
        machine.solo(client, Wish())
        records.on_arrival(client)

    servers = _servers(client)
    choices = [
        Choice(_("Play against bots"), partial(solo, SOLO)),
        Choice(
            _("Learn by playing a round"), lambda: machine.solo(client, Wish(requests.Lesson()))
        ),
        Choice(
            _("Host a game for friends"),
            lambda: new_table(client, requests.Create(), partial(machine.host, client)),
        ),
        *servers,
        Choice(_("Join by address"), partial(client.open, _by_address)),
        Choice(_("Bots, with house rules"), lambda: new_table(client, SOLO, solo, alone=True)),
        Choice(_("Your games against bots"), past_games),
        Choice(_("Settings"), partial(client.open, settings)),
        Choice(_("How to play"), partial(client.open, how_to_play)),
        Choice(_("Quit"), client.finish),
    ]
    lonely = _("No games found nearby. Ask the host for the address, and choose “Join by address”.")
    return Page(
        "home",
        _("Sixes"),
        client.finish,
        [Text(_("The Spanish card game for five."), "faint")],
        choices,
        after=[] if machine.found(client) else [Text(lonely, "faint")],
    )


def _servers(client: Client) -> list[Choice]:
    machine = client.machine
    assert machine is not None
    choices, found = [], machine.found(client)
    for server in found:
        join = partial(machine.join, client, server.address)
        for code, free in server.tables:
            label = _("Join {name} at {code}", name=server.name, code=code)
            seats = _n("{n} free seat", "{n} free seats", free)
            choices.append(
                Choice(label, partial(join, code), f"{server.address} · {seats}", theirs=True)
            )
        if not server.tables:
            label = _("Join {name}", name=server.name)
            choices.append(Choice(label, partial(join, None), str(server.address), theirs=True))
    nearby = {server.address for server in found}
    for address in [each for each in machine.used() if each not in nearby][:_USED_SHOWN]:
        join = partial(machine.join, client, address, None)
        choices.append(Choice(_("Join {name}", name=address), join, _("used before"), theirs=True))
    return choices


def _by_address(client: Client) -> Page:
    def join(typed: str) -> None:
        assert client.machine is not None
        address, _space, code = typed.strip().removeprefix("sixes join ").strip().partition(" ")
        try:
            client.machine.join(client, Address.parse(address), code)
        except Trouble as trouble:
            client.remark = str(trouble)

    how = _("Type the host's address, and the table's code if you have one: 192.168.1.20 KRMW")
    return Page(
        "address", _("Join by address"), client.back, [Text(how)], question=Question(join, 300)
    )
