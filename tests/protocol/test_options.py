"""An option is declared once, and its requests, snapshots and flags follow from that."""

import argparse

import msgspec
import pytest

from sixes_client.commands import flags
from sixes_client.core.option_words import wordings
from sixes_protocol import events, requests
from sixes_protocol.declarations import declarations
from sixes_protocol.options import OPTIONS, TableOptions, options_shown_in
from sixes_protocol.rules import Rules

DECLARED = declarations(Rules) | OPTIONS


def unusual(name):
    return next(each for each in DECLARED[name].offered if each != DECLARED[name].default)


def as_fields(name):
    return {name: unusual(name)} if name in OPTIONS else {"rules": {name: unusual(name)}}


def test_every_rule_and_option_is_described_and_has_its_words():
    fields = {*Rules.__struct_fields__, *TableOptions.__struct_fields__} - {"rules"}
    assert fields == DECLARED.keys() == wordings().keys()


@pytest.mark.parametrize("name", DECLARED)
@pytest.mark.parametrize("request_type", ["create", "configure"])
def test_each_reaches_the_table_and_outlasts_a_restart(server, name, request_type):
    ana = server.guest()
    ana.send("create")
    ana.send(request_type, **as_fields(name))
    server.crash()
    assert ana.connect().view.options == msgspec.convert(as_fields(name), TableOptions)


@pytest.mark.parametrize("name", DECLARED)
def test_each_has_its_flag(name):
    parser, value = argparse.ArgumentParser(), unusual(name)
    flags.add_table(parser, for_people=True)
    flag = name.replace("_", "-")
    typed = (
        f"--{flag}" if value is True else f"--no-{flag}" if value is False else f"--{flag}={value}"
    )
    table = flags.table(vars(parser.parse_args([typed])), requests.Create())
    assert table == msgspec.convert(as_fields(name), requests.Create)


def test_a_level_from_a_later_release_is_shown_as_the_usual_one(server):
    (table,) = server.guest().send("create", hints=False)
    told = msgspec.convert(table | {"bots": "genius"}, events.Table)
    assert options_shown_in(told) == TableOptions(hints=False)
