from copy import deepcopy
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from sixes_protocol import events
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.framing import read_event
from sixes_protocol.view import View
from sixes_server.tables.messages import for_seat
from tests.harness.memory import Server, in_turn
from tests.harness.strategies import HOUSE_RULES


@given(HOUSE_RULES, st.integers())
def test_a_snapshot_equals_the_view_built_move_by_move(rules, seed):
    server = Server(seed, request_burst=10**6)
    guests = server.table(rules.players, start=False, rules=to_builtins(rules), pace=0.1)
    spectator = server.guest("Spectator")
    spectator.send("watch", table=guests[0].view.code)
    guests[0].send("start")
    table, rng = server.lobby.find(spectator.view.code), Random(seed)
    for _ in range(70):
        for each in (rng.choice(guests), spectator):
            snapshot = View.of(for_seat(table, each.view.seat, each.id))
            snapshot.turn = each.view.turn
            assert each.view == snapshot
        if guest := in_turn(guests):
            assert (
                table.game.view(guest.view.seat).playable
                == guest.view.playable
                == guest.view.turn.playable
            )
            guest.move(rng)
        else:
            server.wait(1)


def test_a_view_refuses_what_cannot_be(server):
    guests = server.table()
    in_turn(guests).move()
    view = next(each.view for each in guests if not each.view.my_turn)
    seat = view.turn.seat
    for lie in (
        events.Played(seat, "KS"),
        events.Played((seat + 1) % 5, "6H"),
        events.Played(5, "6H"),
        events.Passed(seat, 2),
        events.Turn(9, 5),
        events.Dealt(2, 0, [], [10] * 5, 0),
        events.RoundOver(0, 0, [10] * 5, [[]] * 5),
        events.GameOver([0], [10] * 5),
        events.Status(offline=[5]),
        events.Revealed("0" * 64),
    ):
        with pytest.raises(InvalidGameData):
            deepcopy(view).apply(lie)


@pytest.mark.parametrize(
    "lie",
    [
        {"seat": 5},
        {"host": 5},
        {"seats": []},
        {"hand": ["6D"] * 8},
        {"phase": "over"},
        {"history": [[1]]},
        {"moves": [{"seat": 0, "card": "KS"}]},
    ],
    ids=str,
)
def test_a_view_refuses_an_impossible_snapshot(server, lie):
    table = server.table()[0].last("table")
    with pytest.raises(InvalidGameData):
        View.of(read_event(table | lie))
