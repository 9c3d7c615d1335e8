"""A club's season from one seed, and a note of what really happened in each of its games."""

from dataclasses import dataclass, field
from random import Random

from sixes_server.settings import DAY
from tests.harness.memory import Server, in_turn

NAMES = "Ana", "Bo", "Carmen", "Di", "Di", "Eli"
FATES = "plays", "plays", "plays", "hints", "absent", "away", "leaves", "gives seat"


@dataclass
class Seat:
    """What a witness saw of one seat."""

    number: int
    cards: dict  # Each person who had it, in turn, with the cards that they played.
    has_moved: bool = False
    bots_cards: int = 0
    left_in: int | None = None


@dataclass
class Game:
    number: int
    table: str
    stake: int
    seats: list
    stacks: list = field(default_factory=list)  # Everyone's chips after each round.
    pots: list = field(default_factory=list)  # The seat that won each round.
    times: dict = field(default_factory=dict)  # When it ended for each seat.
    summary: object = None
    challenge: tuple | None = None  # Its date, and whether it was played on that day.
    tournament: tuple | None = None  # Its code, and which game of it this was.
    void: bool = False


class Season:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.server = Server(seed, request_burst=10**6, request_rate=10**6)
        self.people = [self.newcomer(name) for name in NAMES]
        self.games, self.tournaments = [], []
        self.same = {}  # The player that each merged one became.
        self.forgotten = set()

    def newcomer(self, name):
        return self.server.guest(name)

    @property
    def time(self):
        return self.server.epoch + self.server.now

    def player(self, id):
        return self.player(self.same[id]) if id in self.same else id

    def step(self):
        steps = self.weights()
        self.rng.choices(list(steps), list(steps.values()))[0]()

    def weights(self):
        return {
            self.play_together: 6,
            self.play_alone: 2,
            self.hold_tournament: 1,
            self.go_home: 3,
            self.merge: 1,
            self.void: 2,
            self.rename: 1,
            self.forget: 0.3,
        }

    def some(self, count):
        chosen = self.rng.sample(self.people, min(count, len(self.people)))
        for guest in chosen:
            guest.send("leave")
        return chosen

    # Games

    def play_together(self):
        host, *others = self.some(self.rng.randint(2, 4))
        rules = {"rounds": 2, "players": 4, "ante": self.rng.randint(0, 1)}
        host.send("create", rules=rules, pace=0.1, turn_seconds=0)
        for guest in others:
            guest.send("join", table=host.view.code)
        fates = {guest: self.rng.choice(FATES) for guest in others}
        for guest in others:
            if fates[guest] == "absent":
                guest.drop()
        host.send("start")
        self.play(host, [host, *others], fates)
        if self.rng.random() < 0.5:
            self.server.epoch += self.rng.choice([60, DAY])
            host.send("start")
            seated = [each.player for each in host.view.sitters]
            self.play(host, [guest for guest in self.people if guest.id in seated], {})

    def play_alone(self):
        (guest,) = self.some(1)
        guest.send("create", rules={"rounds": 2, "players": 3}, pace=0.1, turn_seconds=0)
        guest.send("start")
        self.play(guest, [guest], {guest: self.rng.choice(["plays", "leaves"])})

    def hold_tournament(self):
        organiser, *others = entrants = self.some(4)
        options = {"rules": {"rounds": 1, "players": 3}, "pace": 0.1, "turn_seconds": 0}
        code = organiser.send("create_tournament", games=2, **options)[0]["code"]
        for guest in entrants:
            guest.send("enter", tournament=code)
        for stage in (1, 2):
            organiser.send("next_game")
            tables = {guest.view.code: [] for guest in entrants}
            for guest in entrants:
                tables[guest.view.code].append(guest)
            begun = [(at, self.witness(at[0], at)) for at in tables.values()]
            for at, game in begun:
                fates = {guest: self.rng.choice(["plays", "away"]) for guest in at[1:]}
                self.play(at[0], at, fates, game).tournament = code, stage
                if stage == 2 and at is begun[0][0] and begun[1:] and self.rng.random() < 0.5:
                    organiser.send("end_tournament")
                    game.void = True
                    self.games.remove(begun[1][1])
                    break
        self.tournaments.append(code)
        for guest in (*others, organiser):
            guest.send("leave")
            guest.send("leave")

    def witness(self, host, guests):
        view = host.view
        numbers = {each.player: n for n, each in enumerate(view.sitters)}
        seats = [Seat(numbers[guest.id], {guest.id: 0}) for guest in guests]
        self.games.append(game := Game(view.game_number, view.code, view.rules.chips, seats))
        game.heard = max(n for n, each in enumerate(host.heard) if each["type"] == "dealt")
        return game

    def play(self, host, guests, fates, game=None):
        """Play a game to its end, where each guest meets their fate after a few moves."""
        game = game or self.witness(host, guests)
        seats = dict(zip(guests, game.seats, strict=True))
        moves_left = {guest: self.rng.randint(0, 14) for guest in guests}
        began = self.server.now
        while host.view and host.view.phase == "playing":
            assert self.server.now < began + 600, "a game is stuck"
            guest = in_turn([each for each in seats if each.view and not each.view.away])
            if host.view.status.paused:
                host.send("resume")
            elif guest is None:
                self.server.wait(0.5)
            elif moves_left.get(guest) == 0 and fates.get(guest) in (
                "away",
                "leaves",
                "gives seat",
            ):
                self.meet_fate(game, host, guest, fates.pop(guest), seats)
            elif self.rng.random() < 0.01 and not host.view.tournament:
                self.restart()
            else:
                moves_left[guest] = moves_left.get(guest, 0) - 1
                self.move(guest, seats[guest], hinted=fates.get(guest) == "hints")
        self.note_the_rest(game, host)
        for guest in self.people:
            if guest.wire.closed:
                guest.connect()
        return game

    def move(self, guest, seat, hinted):
        seat.has_moved = True
        seat.cards[guest.id] += bool(guest.view.playable)
        if hinted and guest.view.playable and self.rng.random() < 0.5:
            guest.send("hint")
        guest.move(self.rng)

    def meet_fate(self, game, host, guest, fate, seats):
        seat = seats[guest]
        if fate == "away":
            guest.send("away", away=True)
        elif fate == "leaves":
            seat.left_in = guest.view.game.round
            game.times[seat.number] = self.time
            game.last_chips = list(guest.view.game.chips)
            guest.send("leave")
        else:
            guest.drop()
            self.people.append(again := self.newcomer(host.view.name(seat.number)))
            again.send("watch", table=game.table)
            host.send("give_seat", name=again.last("welcome")["name"])
            assert again.view.seat == seat.number
            seats[again] = seats.pop(guest)
            seat.cards[again.id] = 0

    def note_the_rest(self, game, host):
        """Take what the host heard of the bots' cards, and of each round's end."""
        seats = {each.number: each for each in game.seats}
        for message in host.heard[game.heard :]:
            if message["type"] == "played" and message.get("made_for"):
                seats[message["seat"]].bots_cards += 1
            elif message["type"] == "round_over":
                game.stacks.append(message["chips"])
                game.pots.append(message["winner"])
        if host.view:
            game.summary = host.view.game_over.summary
        else:
            game.stacks.append(game.last_chips)
        game.times = dict.fromkeys(seats, self.time) | game.times

    # Between games

    def restart(self):
        online = [guest for guest in self.people if not guest.wire.closed]
        away = [guest for guest in online if guest.view and guest.view.away]
        self.server.crash()
        for guest in online:
            guest.connect()
        for guest in away:
            guest.send("away", away=True)

    def go_home(self):
        self.server.epoch += self.rng.choice([1, 1, 1, 9]) * DAY
        self.restart()

    def merge(self):
        if len(self.people) > 4:
            keep, other = self.some(2)
            other.drop()
            self.server.admin("merge", f"{keep.id} {other.id}")
            self.same[other.id] = keep.id
            self.people.remove(other)

    def void(self):
        if self.games:
            game = self.rng.choice(self.games)
            self.server.admin("unvoid" if game.void else "void", str(game.number))
            game.void = not game.void

    def rename(self):
        (guest,) = self.some(1)
        self.server.admin("rename", f"{guest.id} Name{self.rng.randrange(10**6)}")

    def forget(self):
        if len(self.people) > 4:
            (guest,) = self.some(1)
            self.server.admin("forget", str(guest.id))
            self.forgotten.add(guest.id)
            self.people.remove(guest)
