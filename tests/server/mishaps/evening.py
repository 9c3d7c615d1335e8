"""Whole evenings on a virtual clock, with every kind of mishap, from one seed.

python -m tests.server.mishaps.evening GAMES [FIRST_SEED]
"""

import logging
import sys
from collections import Counter
from random import Random

from msgspec import json

from sixes_protocol.cards import deck_of
from sixes_protocol.view import View
from sixes_server.tables.messages import for_seat
from sixes_server.tables.saving import encode
from tests.harness import lock_step
from tests.harness.memory import Server, cards_in, framed, in_turn
from tests.server.mishaps.tournament import TournamentMishaps
from tests.server.mishaps.turn_clocks import TurnClocks, play_for_time

TABLES, STORM_STEPS, CALM_STEPS = 3, 500, 20_000
MOST_GUESTS = 30
ASLEEP_IN_MID_GAME = """
    SELECT tables.code FROM tables JOIN games ON id = game
    WHERE sleepers NOT NULL AND ended_at IS NULL
"""
# Each has all the mishaps of the one before it, and more. Apart, the rarer ones come up sooner.
KINDS = "plain", "between games", "tournament"


def is_waiting(table):
    return table.paused or table.phase != "playing"


def but_for_the_moves(text):
    """A move stores itself and its turn number, and what was counted from it is counted again."""
    saved = json.decode(text)
    del saved["state"]["turn"]
    if match := saved["state"]["match"]:
        del match["scorer"]["counted"]
        for seat, stint in (stints := match["scorer"]["stints"]).items():
            rounds = stint["first_round"], stint.get("last_round")
            stints[seat] = stint["player"], rounds, list(stint.get("cards", ()))
    return saved


class Evening:
    def __init__(self, seed, kind):
        self.kind = kind
        self.rng = rng = Random(seed)
        self.server = Server(seed, request_burst=10**6, hold_seat_seconds=10**6)
        self.turn_clocks = TurnClocks(self.server)
        self.guests, self.codes, self.mishaps = [], {}, Counter()
        self.announced, self.games, self.hands_shown = {}, set(), {}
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
            options["take_turns"] = kind != "plain" and rng.random() < 0.5
            people = self.server.table(rng.randint(1, players), start=False, rules=rules, **options)
            code, script = people[0].view.code, self.server.guest("Script", bot=True)
            if rng.random() < 0.5:
                script.send("join", table=code)
            for guest in (*people, script, self.server.guest("Late")):
                self.guests.append(guest)
                self.codes[guest] = code
            if rng.random() < 0.8:
                people[0].send("start")
        self.tournament = TournamentMishaps(self)
        if kind == "tournament":
            self.tournament.open()

    def run(self):
        """Returns how many games were finished."""
        for _ in range(STORM_STEPS):
            self.mishap() if self.rng.random() < 0.25 else self.go_on()
            self.check()
        self.server.fill_disk(False)
        self.server.wait(1)
        self.finish_the_games()
        for guest in self.guests:
            guest.connect()
        self.check()
        return len(self.games)

    def finish_the_games(self):
        """With whoever happens to be there, or else by the administrator."""
        for _ in range(CALM_STEPS):
            for (code,) in list(self.server.database.execute(ASLEEP_IN_MID_GAME)):
                self.server.admin("go-on", code)
                # Quick bots can finish it at once, and then the table goes back to sleep.
                stuck = list(self.server.database.execute(ASLEEP_IN_MID_GAME))
                assert (code,) not in stuck, "the administrator cannot go on"
            unfinished = [
                each for each in self.server.lobby.tables.values() if each.phase != "over"
            ]
            if not unfinished and not self.tournament.unfinished():
                return
            if not unfinished:
                self.server.wait(60)
            for table in filter(is_waiting, unfinished):
                if not self.have_those_present_go_on(table):
                    self.have_the_administrator_go_on(table)
            self.go_on()
            self.check()
        raise AssertionError("a game did not end")

    def have_the_administrator_go_on(self, table):
        self.server.admin("go-on", table.code)
        assert not table.paused, "the administrator cannot go on"

    def people_at(self, table):
        """None while a link there is dead and the server has yet to notice, as it soon will."""
        links = table.seating.links()
        here = [each for each in self.listening() if each.wire.link in links]
        return [each for each in here if not each.script] if len(here) == len(links) else []

    def have_those_present_go_on(self, table):
        """As a client offers it: to the host. Those who only watch cannot go on."""
        people = self.people_at(table)
        if table.kind.tournament or self.server.store.obstacle:
            return False
        if all(each.view.seat is None for each in people):
            return False
        askers = [each for each in people if each.view.hosting]
        assert askers, "those present cannot go on: none hosts"
        asker, game = self.rng.choice(askers), table.match
        if table.phase != "playing":
            asker.send("start")
            assert table.match is not game, "those present cannot go on: no game began"
        if table.paused:
            asker.send("resume")
            assert not table.paused, "those present cannot go on: still paused"
        return True

    def listening(self):
        return [each for each in self.guests if not each.wire.closed and not each.deaf]

    def go_on(self):
        movers = [each for each in self.listening() if each.view and each.view.my_turn]
        if movers and not self.server.store.obstacle:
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
            guest.send_uncommitted(move)
            server.fill_disk(False)
            server.crash(rng.choice([0, 100]))
            for each in rng.sample(self.guests, len(self.guests) - 2):
                each.connect()

        def fall_silent():
            guest.deaf = True

        def restart_without_the_hosts():
            hosts = [each for each in self.guests if each.view and each.view.hosting]
            server.fill_disk(False)
            server.crash()
            for each in self.guests:
                if each not in hosts and rng.random() < 0.7:
                    each.connect()

        def lose_the_token():
            if guest.view and guest.view.seat is not None and len(self.guests) < MOST_GUESTS:
                guest.drop()
                newcomer = server.guest(guest.view.name(guest.view.seat))
                self.guests.append(newcomer)
                self.codes[newcomer] = self.codes[guest]
                newcomer.send(rng.choice(["join", "watch"]), table=self.codes[guest])

        def give_seats():
            for host in [each for each in self.listening() if each.view and each.view.hosting]:
                for each in (*host.view.status.spectators, *filter(None, host.view.sitters)):
                    if each.claims is not None:
                        answers = host.send("give_seat", name=each.name)
                        self.mishaps["seat given"] += any(a["type"] == "table" for a in answers)

        def ask_to_go_on():
            table = server.lobby.tables.get(self.codes[guest])
            if table and not self.have_those_present_go_on(table) and table.paused:
                self.have_the_administrator_go_on(table)

        mishaps = {
            "drop": (5, guest.drop),
            "lid": (1, fall_silent),
            "return": (20, guest.connect),
            "idle": (3, lambda: server.wait(rng.choice([6, 31, 61]))),
            "duplicate": (5, lambda: guest.write(move * 2)),
            "crash": (1, crash_in_mid_move),
            "hosts absent": (0.5, restart_without_the_hosts),
            "token lost": (2, lose_the_token),
            "give seats": (6, give_seats),
            "go on": (3, ask_to_go_on),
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
        if self.kind != "plain":
            mishaps |= self.between_games(guest)
        if self.kind == "tournament":
            mishaps |= self.tournament.mishaps(guest)
        (name,) = rng.choices(list(mishaps), [weight for weight, _ in mishaps.values()])
        self.mishaps[name] += 1
        mishaps[name][1]()
        server.step()

    def between_games(self, guest):
        rng = self.rng
        changes = [
            {"rules": {"players": rng.randint(3, 6)}},
            {"rules": {"chips": rng.randint(1, 5)}, "bots": "easy"},
            {"take_turns": rng.random() < 0.7},
        ]
        return {
            "configure": (2, lambda: guest.send("configure", **rng.choice(changes))),
            "ready": (6, lambda: guest.send("ready", ready=rng.random() < 0.9)),
            "hand over": (1, lambda: guest.send("hand_over", name=rng.choice(self.guests).name)),
            "queue": (2, lambda: guest.send("queue", queue=rng.random() < 0.7)),
            "play for time": (2, lambda: play_for_time(in_turn(self.listening()) or guest, rng)),
            "set aside": (3, lambda: guest.send("leave", set_aside=True)),
            "hint": (1, lambda: guest.send("hint")),
        }

    def check(self):
        if self.server.store.obstacle:  # The server is ahead of what it may announce.
            return
        for table in self.server.lobby.tables.values():
            assert but_for_the_moves(encode(table)) == but_for_the_moves(table.saved), "not saved"
            self.check_someone_can_go_on(table)
            if table.match is None:
                continue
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
                self.check_summary(table)
        self.tournament.check()
        for guest in self.listening():
            self.check_view(guest)

    def check_summary(self, table):
        game, seats = table.game.face_up, table.match.result.summary.seats
        assert [game.rules.chips + each.won - each.paid for each in seats] == game.chips, "story"
        assert sum(each.pots for each in seats) == len(table.match.history), "story"

    def check_someone_can_go_on(self, table):
        """With any client: the first release offers it only to the seat that `host` names."""
        people = self.people_at(table)
        if not people or table.kind.tournament:
            return
        if any(each.view.seat is not None for each in people):
            assert any(each.view.hosting for each in people), "those present cannot go on: no host"
        elif table.paused:
            for player, spectator in table.seating.spectators.items():
                seat = spectator.promised if player.link else None
                # Whoever claims a seat, or has seen another hand, has to wait.
                waits = seat is not None and not player.script and table.may_see_hand(player, seat)
                claims = table.seating.claimed_by(player) is not None
                assert claims or not waits, "those present cannot go on: a latecomer waits"

    def check_view(self, guest):
        heard, guest.heard = guest.heard, []
        if not guest.view or not heard:
            return
        assert not any(each.get("reason") == "fault" for each in heard), "fault"
        table, seat = self.server.lobby.tables[guest.view.code], guest.view.seat
        if table.turn_open and seat is not None:
            round = guest, table.match.id, table.game.face_up.round
            assert self.hands_shown.setdefault(round, seat) == seat, "two hands"
        if table.turn_open:
            ends = [n for n, each in enumerate(heard) if each["type"] in ("round_over", "dealt")]
            this_round = heard[ends[-1] :] if ends else heard
            dealt = this_round[0].get("deal") if this_round[0]["type"] == "dealt" else None
            if dealt and dealt["commitment"] != table.match.proof().commitment:
                # That was another round's, heard before a drop.
                this_round = this_round[[each["type"] for each in this_round].index("welcome") :]
            # A snapshot from before a drop can be of an earlier round too.
            current, is_stale, first = (table.match.id, table.game.face_up.round), False, 0
            for n, each in enumerate(this_round):
                if each["type"] == "table":
                    is_stale = (each.get("game"), each["round"]) != current
                elif each["type"] == "welcome" and is_stale:
                    first = n
            this_round = this_round[first:]
            hidden = {card for n, hand in enumerate(table.game.hands) if n != seat for card in hand}
            assert not cards_in(this_round) & hidden, "secrecy"
            assert (guest.view.turn.turn, guest.view.turn.seat) == (table.turn, table.game.seat), (
                "view"
            )
        snapshot = View.of(for_seat(table, seat, guest.id))
        snapshot.turn = guest.view.turn
        assert guest.view == snapshot, "view"


class Faults(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise AssertionError(f"a table failed: {record.exc_info[1]!r}") from record.exc_info[1]


def simulate(seed, kind="plain"):
    log, faults = logging.getLogger("sixes"), Faults()
    log.addHandler(faults)
    try:
        evening = Evening(seed, kind)
        return evening.run(), evening.mishaps
    except Exception as fault:
        raise AssertionError(f"seed {seed}: {fault!r} ({kind})") from fault
    finally:
        log.removeHandler(faults)
        lock_step.close_all()


if __name__ == "__main__":
    wanted, first = int(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    games, mishaps, seed = 0, Counter(), first
    while games < wanted:
        finished, happened = simulate(seed, KINDS[seed % len(KINDS)])
        games, mishaps, seed = games + finished, mishaps + happened, seed + 1
    print(f"{games} games on seeds {first} to {seed - 1}, no fault: {dict(mishaps)}")
