"""Whole evenings on a virtual clock, with every kind of mishap, from one seed.

python -m tests.server.mishaps GAMES [FIRST_SEED]
"""

import logging
import sys
from collections import Counter
from random import Random

from sixes_protocol.cards import deck_of
from sixes_protocol.view import View
from sixes_server.table.snapshot import for_seat
from tests.harness.memory import Server, cards_in, framed

TABLES, STORM_STEPS, CALM_STEPS = 3, 500, 20_000


class Evening:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.server = Server(seed, request_burst=10**6, hold_seat_seconds=10**6)
        self.guests, self.codes, self.mishaps = [], {}, Counter()
        self.announced, self.games = {}, set()
        for _ in range(TABLES):
            rules = {
                "chips": rng.randint(1, 5),
                "players": (players := rng.randint(3, 6)),
                "deck": rng.choice([40, 48, 52]),
                "start": rng.randint(5, 7),
                "ante": rng.choice([0, 0, 1]),
                "penalty": rng.choice([0, 0, 1]),
                "sudden_death": rng.random() < 0.2,
            }
            options = {"turn_seconds": rng.choice([0, 5, 60]), "pace": rng.choice([0, 0.8])}
            people = self.server.table(rng.randint(1, players), start=False, rules=rules, **options)
            for guest in (*people, self.server.guest("Late")):
                self.guests.append(guest)
                self.codes[guest] = people[0].view.code
            people[0].send("start")

    def run(self):
        """Returns how many games were finished."""
        for _ in range(STORM_STEPS):
            self.mishap() if self.rng.random() < 0.25 else self.go_on()
            self.check()
        self.server.fill_disk(False)
        self.server.wait(1)
        for guest in self.guests:
            guest.connect()
        for guest in self.guests:
            guest.send("resume")
        for _ in range(CALM_STEPS):
            if all(table.phase == "over" for table in self.server.lobby.tables.values()):
                return len(self.games)
            self.go_on()
            self.check()
        raise AssertionError("a game did not end")

    def listening(self):
        return [each for each in self.guests if not each.wire.closed and not each.deaf]

    def go_on(self):
        movers = [each for each in self.listening() if each.view and each.view.my_turn]
        if movers and not self.server.game_server.output.stalled:
            self.rng.choice(movers).move(self.rng)
        else:
            self.server.wait(0.9)

    def mishap(self):
        rng, server = self.rng, self.server
        guest = rng.choice(self.guests)
        turn = guest.view.turn if guest.view else None
        move = (
            framed("play", turn=turn.turn, card=rng.choice(turn.playable or ["6D"]))
            if turn
            else b""
        )
        commitment = guest.view and guest.view.commitment

        def crash_in_mid_move():
            guest.wire.arrive(move)
            server.fill_disk(False)
            server.crash(rng.choice([0, 100]))
            for each in rng.sample(self.guests, len(self.guests) - 2):
                each.connect()

        def fall_silent():
            guest.deaf = True

        mishaps = {
            "drop": (5, guest.drop),
            "lid": (1, fall_silent),
            "return": (20, guest.connect),
            "idle": (3, lambda: server.wait(rng.choice([6, 31, 61]))),
            "duplicate": (5, lambda: guest.write(move * 2)),
            "crash": (1, crash_in_mid_move),
            "disk full": (0.5, server.fill_disk),
            "disk freed": (5, lambda: server.fill_disk(False)),
            "stand-in": (2, lambda: guest.send("away", away=rng.random() < 0.5)),
            "pause": (1, lambda: guest.send("pause")),
            "resume": (6, lambda: guest.send("resume")),
            "leave": (0.4, lambda: guest.send("leave")),
            "arrive": (
                4,
                lambda: guest.send(rng.choice(["join", "watch"]), table=self.codes[guest]),
            ),
            "rematch": (8, lambda: guest.send("start")),
            "contribute": (
                3,
                lambda: guest.send("contribute", commitment=commitment, contribution="c" * 64),
            ),
        }
        (name,) = rng.choices(list(mishaps), [weight for weight, _ in mishaps.values()])
        self.mishaps[name] += 1
        mishaps[name][1]()
        server.step()

    def check(self):
        if self.server.game_server.output.stalled:  # The server is ahead of what it may announce.
            return
        for table in self.server.lobby.tables.values():
            game, rules = table.game.face_up, table.setup.rules
            assert sum(game.chips) + game.pot == rules.chips * rules.players, "chips"
            assert min(game.chips) >= 0, "chips"
            held = [card for hand in table.game.hands for card in hand]
            assert sorted([*held, *game.columns.down]) == sorted(deck_of(rules.deck)), "cards"
            progress = table.match.id, game.round, len(game.moves), table.turn
            assert progress >= self.announced.get(table.code, ()), "an announced move was lost"
            self.announced[table.code] = progress
            if table.phase == "over":
                self.games.add(table.match.id)
        for guest in self.listening():
            self.check_view(guest)

    def check_view(self, guest):
        heard, guest.heard = guest.heard, []
        if not guest.view or not heard:
            return
        assert not any(each.get("reason") == "fault" for each in heard), "fault"
        table, seat = self.server.lobby.tables[guest.view.code], guest.view.seat
        if table.turn_open:
            ends = [n for n, each in enumerate(heard) if each["type"] in ("round_over", "dealt")]
            this_round = heard[ends[-1] :] if ends else heard
            hidden = {card for n, hand in enumerate(table.game.hands) if n != seat for card in hand}
            assert not cards_in(this_round) & hidden, "secrecy"
            assert (guest.view.turn.turn, guest.view.turn.seat) == (table.turn, table.game.seat), (
                "view"
            )
        snapshot = View.of(for_seat(table, seat))
        snapshot.turn = guest.view.turn
        assert guest.view == snapshot, "view"


class Faults(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise AssertionError("a table failed") from record.exc_info[1]


def simulate(seed):
    log, faults = logging.getLogger("sixes"), Faults()
    log.addHandler(faults)
    try:
        evening = Evening(seed)
        return evening.run(), evening.mishaps
    except Exception as fault:
        raise AssertionError(f"seed {seed}: {fault!r}") from fault
    finally:
        log.removeHandler(faults)


if __name__ == "__main__":
    wanted, first = int(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    games, mishaps, seed = 0, Counter(), first
    while games < wanted:
        finished, happened = simulate(seed)
        games, mishaps, seed = games + finished, mishaps + happened, seed + 1
    print(f"{games} games on seeds {first} to {seed - 1}, no fault: {dict(mishaps)}")
