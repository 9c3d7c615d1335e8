"""The client against servers that cheat."""

import pytest

from sixes_protocol import requests
from sixes_protocol.cards import deck_of
from sixes_protocol.rules import Rules
from sixes_server.tables.game.match import Match
from sixes_server.tables.seats.seating import Seating
from tests.harness.memory import in_turn
from tests.harness.people import Person

OTHER = "e" * 64


def sit_down(server, **rules):
    return Person(server, destination=requests.Create(Rules(**rules), turn_seconds=0), start=True)


def verdict(person):
    person.play_until(lambda: not person.result)
    person.play_until(lambda: person.result)
    person.wait(2)
    return person.session.auditor.verdict


def test_every_honest_round_is_verified_rematches_too(server):
    ana = sit_down(server, rounds=2)
    assert [verdict(ana), verdict(ana)] == ["verified"] * 2
    assert "✓ Deal verified" in ana.sees()
    ana.send(requests.Start())
    server.step()
    assert verdict(ana) == "verified"


def test_a_round_cut_short_by_sudden_death_is_verified(server):
    assert verdict(sit_down(server, chips=1, sudden_death=True)) == "verified"


def test_it_survives_a_restart(server):
    ana = sit_down(server)
    server.crash()
    ana.drop()
    ana.connect()
    assert [verdict(ana), verdict(ana)] == ["verified"] * 2


def test_a_spectator_and_a_newcomer_see_unverified_then_verified(server):
    (host,) = server.table(1, pace=0.8)
    host.send("away", away=True)
    host.send("resume")
    late = Person(server, "Late", requests.Join(host.view.code))
    assert [verdict(late) for _ in range(3)] == ["unverified", "unverified", "verified"]


def test_leaving_and_watching_again_is_no_false_alarm(server):
    (host,) = server.table(1, start=False)
    bo = Person(server, "Bo", requests.Join(host.view.code))
    host.send("start")
    bo.send(requests.Leave())
    bo.send(requests.Watch(host.view.code))
    server.step()
    while not bo.result:
        in_turn([host]).move()
    assert (bo.session.auditor.verdict, bo.session.auditor.caught) == ("unverified", False)


def stacks_the_deal(patch):
    patch.setattr("sixes_server.tables.kinds.shuffled", lambda size, *rest: deck_of(size))


def swaps_its_secret(patch):
    deal = Match.deal
    patch.setattr(Match, "deal", lambda match, secret, *rest: deal(match, OTHER, *rest))


def ignores_a_contribution(patch):
    take = Seating.take_contributions
    patch.setattr(Seating, "take_contributions", lambda seating: [None for _ in take(seating)])


def invents_a_bots_contribution(patch):
    take = Seating.take_contributions
    patch.setattr(Seating, "take_contributions", lambda seating: [*take(seating)[:4], OTHER])


@pytest.mark.parametrize(
    "cheat",
    [stacks_the_deal, swaps_its_secret, ignores_a_contribution, invents_a_bots_contribution],
)
@pytest.mark.parametrize("honest_rounds", [0, 1])
def test_a_cheating_server_is_caught_loudly(server, monkeypatch, cheat, honest_rounds):
    ana = sit_down(server) if honest_rounds else None
    assert not ana or verdict(ana) == "verified"
    cheat(monkeypatch)
    ana = ana or sit_down(server)
    assert verdict(ana) == "failed"
    assert "THE DEAL FAILED ITS CHECK" in ana.sees()
    ana.wait(10)
    ana.press("enter")
    assert "This server may be cheating." in ana.sees()


def test_a_server_that_uses_a_secret_twice_is_caught(server, monkeypatch):
    monkeypatch.setattr("sixes_server.randomness.Randomness.secret", lambda _: OTHER)
    ana = sit_down(server)
    verdict(ana)
    assert verdict(ana) == "failed"


@pytest.mark.parametrize(
    "told", [None, {"type": "revealed", "secret": OTHER}], ids=["withheld", "wrong"]
)
def test_a_secret_that_is_not_revealed_is_a_failure(server, told):
    ana = sit_down(server)
    ana.tamper = lambda fields: told if fields["type"] == "revealed" else fields
    ana.play_until(lambda: ana.view.game.round == 2)
    assert ana.session.auditor.caught
