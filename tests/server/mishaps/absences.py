"""The same evening twice, from one seed: in the second, one player is offline for a short stretch.

    python -m tests.server.mishaps.absences EVENINGS [FIRST_SEED]

Once back, they must have the same place, scene, chat and notifications as in the first.
That player, Di, is the real client's core. Everyone else is a raw guest who follows the seed.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from sixes_client.core import intents, reports
from sixes_protocol import requests
from sixes_protocol.view import View
from sixes_server.command_errors import CommandError
from sixes_server.tables.messages import for_seat
from tests.harness.memory import Server, in_turn
from tests.harness.people import CHANCE, Person

RULES = {"players": 3, "rounds": 1, "chips": 5}
STEPS_BEFORE, MOST_STEPS_AWAY = 14, 7
# Being away rightly causes these. They are told only to someone who was.
OF_ABSENCE = "stood_in", "game_ended"
# How the link goes: it is closed, it goes silent, or the client itself is killed.
BREAKS = "closed", "silent", "killed"
PLACES = (
    "seated",
    "watching",
    "queued",
    "lobby",
    "entered",
    "following",
    "entered and seated",
    "next to stand",
    "next to sit",
)


class Evening:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.server = Server(seed, request_burst=10**6, chat_burst=10**6, away_seconds=3600)
        self.lines = 0
        self.happened = []
        self.di_is_away = self.dealer_may_differ = False
        # A contribution changes the deal, and she could make none while offline.
        self.withheld = (requests.Contribute,)
        self.guests = self.server.table(2, start=False, rules=RULES, take_turns=True)
        self.code = self.guests[0].view.code
        self.guests += [self.server.guest(name) for name in ("Carmen", "Eli", "Org")]
        self.organiser = self.guests[-1]
        options = {"games": 2, "rules": RULES, "pace": 0, "turn_seconds": 0}
        self.tournament = self.organiser.send("create_tournament", **options)[0]["code"]
        self.guests[3].send("enter", tournament=self.tournament)
        self.organiser.send("enter", tournament=self.tournament)
        place = PLACES[seed % len(PLACES)]
        self.di = self.arrive(place)
        self.most_steps_before = STEPS_BEFORE
        if place.startswith("next"):
            self.play_a_game_with_others_waiting()

    def play_a_game_with_others_waiting(self):
        for guest in self.guests[2:]:
            guest.send("watch", table=self.code)
        self.as_host("start")
        self.play(di_plays=True)
        self.most_steps_before = 2

    def arrive(self, place):
        if place in ("watching", "queued", "next to sit"):
            self.guests[2].send("join", table=self.code)
        destination = {
            "seated": requests.Join(self.code),
            "watching": requests.Watch(self.code),
            "queued": requests.Join(self.code),
            "next to stand": requests.Join(self.code),
            "next to sit": requests.Join(self.code),
            "entered": requests.Join(self.tournament),
            "entered and seated": requests.Join(self.tournament),
            "following": requests.Watch(self.tournament),
        }.get(place, intents.JoinServer(None))
        di = self.open_client(destination)
        if place == "watching":
            di.send(requests.Queue(False))
        if place == "entered and seated":
            di.send(requests.Join(self.code))
        di.wait(0)
        return di

    def open_client(self, destination):
        di = Person(self.server, "Di", destination=None)
        send = di.send

        def send_or_withhold(request, id=None):
            if isinstance(request, self.withheld):
                di.session.pending.take(id, self.server.now)
            else:
                send(request, id)

        di.send = send_or_withhold
        di.arrive(destination)
        return di

    # What the others do. None of it depends on whether Di is online.

    def step(self, *, di_plays):
        rng = self.rng
        guest = rng.choice(self.guests)
        events = {
            "chat": (8, lambda: self.chat(guest)),
            "start": (4, self.start),
            "play": (5, lambda: self.play(di_plays)),
            "join": (2, lambda: guest.send("join", table=self.code)),
            "queue": (1, lambda: guest.send("watch", table=self.code)),
            "leave": (1, lambda: guest.send("leave")),
            "options": (1, lambda: self.as_host("configure", rules={"players": 4})),
            "kick": (0.5, lambda: self.as_host("kick", name="Di")),
            "close table": (0.5, lambda: self.admin("close", self.code)),
            "make tournament": (0.7, lambda: self.as_host("make_tournament", games=1)),
            "next game": (3, lambda: self.organiser.send("next_game")),
            "remove entrant": (0.5, lambda: self.organiser.send("remove_entrant", name="Di")),
            "end tournament": (0.5, lambda: self.organiser.send("end_tournament")),
            "close tournament": (0.5, lambda: self.admin("close", self.tournament)),
            "announcement": (1, lambda: self.admin("say", self.line())),
            "restart": (1.5, self.restart),
        }
        if di_plays:  # Only someone who is online can be invited.
            events["invite"] = 2, lambda: guest.send("invite", name="Di")
        (name,) = rng.choices(list(events), [weight for weight, _ in events.values()])
        before = self.server.database.total_changes()
        events[name][1]()
        if self.server.database.total_changes() > before:
            self.happened.append(name)
        self.di.wait(0.2)

    def line(self):
        self.lines += 1
        return f"line {self.lines}"

    def chat(self, guest):
        guest.send("chat" if guest.view else "lobby_chat", text=self.line())

    def as_host(self, kind, **fields):
        """Only the table's maker acts as host. Who hosts without her depends on who is online."""
        creator = self.guests[0]
        if creator.view and creator.view.hosting and creator.view.code == self.code:
            creator.send(kind, **fields)

    def start(self):
        """The host deals, so a start after which the maker has no seat can rotate the hands."""
        self.as_host("start")
        self.dealer_may_differ = not (self.guests[0].view and self.guests[0].view.hosting)

    def admin(self, action, argument):
        with suppress(CommandError):
            self.server.admin(action, argument)

    def play(self, di_plays):
        """Play every game on, to its end or to a turn that Di does not take."""
        di = self.di
        while di_plays or not self.dealer_may_differ:
            if guest := in_turn(self.guests):
                guest.move()
            elif di_plays and di.view and di.view.my_turn and not di.view.status.paused:
                di.do(intents.Play(next(iter(di.view.playable), None), di.view.turn.turn))
            else:
                return

    def restart(self):
        di, was_online = self.di, not self.di.wire.closed and not self.di_is_away
        self.server.crash()
        for guest in self.guests:
            guest.connect()
        if was_online:
            di.do(reports.Disconnected(self.server.now))
            di.connect()

    def run(self, how):
        """Return what Di knows at the end. With how=None, she is never offline."""
        for _ in range(self.rng.randrange(self.most_steps_before)):
            self.step(di_plays=True)
        di = self.di
        while di.notification:
            di.dismiss()
        di.do(intents.DismissStatusMessage())
        known = di.state.log.latest
        self.happened.clear()
        self.withheld += (requests.Pass,)  # Her client passes by itself, but only if it is online.
        self.di_is_away = how is not None
        if how == "silent":
            di.go_silent()
        elif how:
            di.drop()
        for _ in range(self.rng.randint(1, MOST_STEPS_AWAY)):
            self.step(di_plays=False)
        if how == "killed":
            di = self.di = self.open_client(intents.JoinServer(None))
        elif how:
            di.runtime.dispatch(reports.Disconnected(self.server.now))
            di.connect()
        assert not di.session.auditor.caught, "an honest deal failed"
        if di.view:  # The hands can differ between the runs: the host deals, and she may be host.
            table = self.server.lobby.tables[di.view.code]
            truth = View.of(for_seat(table, di.view.seat, di.session.me.player))
            truth.turn = di.view.turn
            assert di.view == truth, "her view is not the table's"
        di.wait(10)  # A round's result has gone by then, and the lobby's lists are fresh.
        return self.knowledge(di, known)

    def knowledge(self, di, known):
        view, tournament = di.view, di.session.tournament
        new = [e for e in di.state.log.entries if e.server_number > known and e.unread]
        notification = [e.notification for e in new if e.notification]
        unread = [e.notification for e in di.state.log.notifications(di.session)]
        me = view and next((e for e in view.status.spectators if di.session.me.is_(e)), None)
        return {
            "place": view and (view.code, view.seat, view.phase),
            "queue": me and (me.seat, me.queued, me.replaces),
            "tournament": tournament and (tournament.code, tournament.snapshot.entered),
            "chat": [e.words() for e in new if e.kind == "chat"],
            "explanations": [
                (e.code, e.table, e.text) for e in notification if e.code not in OF_ABSENCE
            ],
            "notifications": [
                (e.code, e.text)
                for e in unread
                if e and e.number > known and e.code not in OF_ABSENCE
            ],
            "scene": what_the_screen_says(di),
            "invitations": set(di.session.lobby.invitations),
        }


def what_the_screen_says(person):
    """Leaves out what depends on the cards, and on who was host meanwhile."""
    scene = person.scene
    page = scene.page and (scene.page.id, scene.page.title)
    table = scene.table and (scene.table.role, scene.table.you, scene.table.away)
    return page, table, scene.holdup, scene.code


def compare(seed):
    """Return the kinds of event that fell in the stretch."""
    how = BREAKS[seed // len(PLACES) % len(BREAKS)]
    runs = []
    for each in (None, how):
        CHANCE.seed(seed)
        evening = Evening(seed)
        runs.append(evening.run(each))
    online, away = runs
    if how == "killed":  # A client that starts afresh has only what the player has not read.
        assert away.pop("invitations") <= online.pop("invitations"), f"seed {seed}: invitations"
    for what in online:
        assert away[what] == online[what], (
            f"seed {seed}, {how}: {what}: {away[what]} is not {online[what]}"
        )
    return Counter(evening.happened) + Counter(code for code, *_ in away["explanations"])


if __name__ == "__main__":
    wanted, first = int(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    met = sum(map(compare, range(first, first + wanted)), Counter())
    print(f"{wanted} evenings from seed {first}, no difference: {dict(met)}")
