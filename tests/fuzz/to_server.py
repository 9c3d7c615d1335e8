"""Anything that clients can send. Nothing may raise, fail a table, or lose a chip."""

import logging

from tests.fuzz.dice import Dice
from tests.harness import lock_step
from tests.harness.memory import Server, in_turn
from tests.server.mishaps.evening import Faults

_BARE = (
    "list lesson leave add_bot start pause resume sync hint games move_code forget withdraw"
    " next_game end_tournament"
)


def _requests(guest, table):
    view = guest.view or table
    turn = view.turn.turn if view.turn else 0
    rules = {"players": 3, "chips": 1, "ante": 1, "rounds": 1, "deck": 52, "sudden_death": True}
    codes = [each["code"] for each in guest.heard if each["type"] == "move_code"]
    tournament = (guest.tournament or {"code": table.code})["code"]
    return {
        **{kind: {} for kind in _BARE.split()},
        "hello": {"protocol": 1, "name": "Zed", "via": {"secret": "", "address": "::1"}},
        "create": {"rules": rules, "private": True, "pace": 1, "turn_seconds": 2, "bots": "easy"},
        "join": {"table": table.code, "seat": 4},
        "watch": {"table": table.code},
        "remove_bot": {"seat": 3},
        "kick": {"name": "Bo"},
        "contribute": {"commitment": view.commitment, "contribution": "ab" * 32},
        "play": {"turn": turn, "card": (view.playable or ["6D"])[0]},
        "pass": {"turn": turn},
        "away": {"away": True},
        "chat": {"text": "hi"},
        "review": {"game": view.game_number, "round": 1},
        "fetch": {"game": view.game_number, "after": 0},
        "configure": {"rules": rules, "take_turns": True, "turn_seconds": 0, "bots": "expert"},
        "ready": {"ready": True},
        "queue": {"queue": True},
        "hand_over": {"name": "Bo"},
        "who": {"after": "A", "chat": True},
        "lobby_chat": {"text": "hi"},
        "invite": {"name": "Bo"},
        "standings": {"since": 0},
        "create_tournament": {"games": 2, "rules": rules, "pace": 1, "turn_seconds": 2},
        "make_tournament": {"games": 2},
        "enter": {"tournament": tournament},
        "remove_entrant": {"name": "Bo"},
        "rename": {"name": "Bo"},
        "prefer": {"preferences": {"bell": True}},
        "claim": {"code": (codes or [""])[-1]},
    }


def feed(data):
    log, faults = logging.getLogger("sixes"), Faults()
    log.addHandler(faults)
    try:
        _evening(Dice(data))
    finally:
        log.removeHandler(faults)
        lock_step.close_all()


def _evening(dice):
    server = Server()
    guests = server.table(3, start=dice.below(2), pace=1, turn_seconds=5, rules={"rounds": 1})
    table = guests[0].view
    while dice:
        guest, what = dice.pick(guests), dice.below(16)
        if guest.wire.closed:
            guest.connect()
        if what == 0:
            server.wait(dice.pick([1, 6, 40]))
        elif what == 1:
            guest.drop()
        elif what == 2:
            server.crash()
        elif what == 3:
            for _ in range(dice.below(40)):
                mover.move() if (mover := in_turn(guests)) else server.wait(1)
        else:
            kind, fields = dice.pick(list(_requests(guest, table).items()))
            guest.write(dice.frame({"type": kind, **fields}))
    for each in server.lobby.tables.values():
        if each.match:
            game = each.game.face_up
            assert sum(game.chips) + game.pot == game.rules.chips * game.rules.players
