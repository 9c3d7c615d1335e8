"""Where the crawl sets out from: in Spanish, with the longest names and the largest figures."""

import msgspec

from sixes_client.core import intents
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Puzzle
from sixes_client.core.state.session import WaysIn
from sixes_protocol import events, requests
from sixes_protocol.rules import Rules
from tests.client.core.daily.screens import daily_screens
from tests.harness.memory import EPOCH, Server, in_turn
from tests.harness.people import CHANCE, Person, play_out, play_the_worst_card

NAMES = [
    "Maximiliana Wolfgang",
    "WWWWWWWWWWWWWWWWWWWW",
    "سمير عبد الرحمن",
    "李小龍李小龍李小龍李",
    "👩‍🚀 de la Concha",
    "Bartholomew Cubbins5",
]
LARGEST_HAND = Rules(players=3, deck=52, start=7, chips=100, ante=5, penalty=5, rounds=2)
MOST_PLAYERS = Rules(players=6, deck=48, chips=100, ante=5, penalty=5, rounds=1)


def phone(server, name=NAMES[0], destination=None, **more):
    destination = destination or intents.JoinServer(None)
    person = Person(server, name, browser=True, language="es", **more)
    if isinstance(destination, requests.Request):
        person.send(destination)
        person.wait(0)
    if person.session:
        hosts = ["192.168.100.200", "2001:db8:85a3:8d3:1319:8a2e:370:7348"]
        person.session.ways_in = WaysIn(hosts, hosts[0], 6606, 6622, 6680, needs_password=True)
    return person


def situations():
    """Yields a name for each, and the person who is in it."""
    CHANCE.seed(1)
    yield "a newcomer", phone(Server(), "")
    yield from _the_lesson()
    yield from _a_game("the largest hand", LARGEST_HAND)
    yield from _a_game("the most players", MOST_PLAYERS)
    yield from _against_bots()
    yield from _an_evening()
    yield from _a_crowd()
    yield from _coming_back()
    yield from _getting_better()
    yield from daily_screens(phone, NAMES)
    yield from _a_move()


def _coming_back():
    server = Server()
    person = phone(server)
    games = [events.UnfinishedGame(code, EPOCH, 12, NAMES[1:5]) for code in ("KRMW", "HTPX")]
    person.receive(msgspec.to_builtins(events.Unfinished(games)))
    yield "games to go on with", person
    person = phone(Server(), destination=requests.Create())
    person.send(requests.Start())
    person.wait_for_turn()
    person.server.admin("say", "Dinner is at nine, so please make this the last game. " * 3)
    yield "an announcement, at your turn", person


def _the_lesson():
    person = phone(Server(), destination=requests.Lesson())
    for turn in range(1, 10):
        person.wait_for_turn()
        yield f"turn {turn} of the lesson", person
        person.do(intents.Play(next(iter(person.view.playable), None), person.view.turn.turn))
    person.wait(2)
    yield "the lesson's result", person
    person.do(intents.GoOn())
    yield "after the lesson", person


def _a_game(title, rules):
    server = Server(seed=8)
    person = phone(server, destination=requests.Create(rules))
    code = person.view.code
    guests = [server.guest(name) for name in NAMES[1 : rules.players]]
    for guest in guests:
        guest.send("join", table=code)
    user = phone(server, "User")
    television = Person.television(server, code, language="es")
    yield f"{title}: the lobby", user
    yield f"{title}: waiting", person
    yield f"{title}: waiting, on a television", television
    user.send(requests.Watch(code))
    person.send(requests.Start())
    person.wait(0)

    def play(until):
        while not until():
            if guest := in_turn(guests):
                guest.move()
            elif person.scene.your_turn:
                play_the_worst_card(person)
            else:
                person.wait(1)

    yield f"{title}: the deal", person
    play(lambda: person.view.my_turn and len(person.view.playable) > 1)
    if rules.rounds > 1:  # A hinted choice is not judged, and one round may have no other.
        person.do(intents.AskForHint())
        yield f"{title}: a hint", person
        person.do(intents.DismissStatusMessage())
    play(lambda: person.view.my_turn and len(person.view.game.moves) > 30)
    guests[-1].send("chat", text="10 minutes, and a line that is long enough to be wrapped twice")
    yield f"{title}: your turn", person
    yield f"{title}: watching", user
    yield f"{title}: on a television", television
    person.send(requests.Pause())
    person.wait(0)
    yield f"{title}: paused", person
    person.send(requests.Resume())
    person.wait(0)
    play(lambda: person.result)
    person.wait(1)
    yield f"{title}: a result", person
    if rules.rounds > 1:
        play(lambda: person.view.game.in_play)
        person.do(intents.StandIn(True))
        person.do(intents.GoOn())
        yield f"{title}: a bot stands in", person
        person.do(intents.StandIn(False))
    play(lambda: person.view.phase == "over" and not person.result)
    yield from _a_puzzle(title, person)
    yield f"{title}: the end", person
    television.wait(10)
    yield f"{title}: the end, on a television", television
    person.send(requests.Configure(hints=False))
    person.send(requests.Leave())
    person.wait(0)
    yield f"{title}: the lobby afterwards", person


def _a_puzzle(title, person):
    person.do(records_pages.review(person.view.game_number).intent)
    for _step in range(300):  # The game may have had no mistake.
        if isinstance(person.scene.front, Puzzle):
            break
        person.do(intents.Step(moves=1))
        person.do(intents.TryAgain())
    assert isinstance(person.scene.front, Puzzle), "this deal gave the player no choice"
    yield f"{title}: trying again", person
    person.do(intents.Choose(person.state.pages.top.ranked[-1]))
    yield f"{title}: a wrong answer", person
    person.do(intents.Step())
    yield f"{title}: a mistake, with every hand", person
    person.do(intents.Back())


def _against_bots():
    person = phone(Server(seed=8))
    person.do(person.scene.page.choices[0].intent)
    while not (person.result and person.scene.your_turn):
        if person.to_move:
            person.do(intents.Play((person.view.playable or [None])[-1], person.view.turn.turn))
        person.wait(1)
    yield "your turn, behind a result", person


def _getting_better():
    person = phone(Server(seed=8), destination=requests.Create(Rules(rounds=3), pace=0))
    for _game in range(2):
        person.send(requests.Start())
        person.wait(0)
        play_out(person)
    person.do(records_pages.review(person.view.game_number).intent)
    yield "the costliest choice", person
    person.do(intents.Choose(person.state.pages.top.ranked[-1]))
    yield "a wrong answer", person
    person.do(intents.Step())
    yield "a mistake, with every hand", person
    person.do(intents.Back())
    person.do(intents.Leave("table"))
    person.wait(0)
    yield "the lobby after two games", person


def _an_evening():
    server = Server(seed=8)
    host = phone(server, destination=requests.Create(Rules(players=3, rounds=1), pace=0))
    guests = [phone(server, name, requests.Join(host.view.code)) for name in NAMES[1:3]]
    guests += [phone(server, name, requests.Watch(host.view.code)) for name in NAMES[3:]]
    television = Person.television(server, host.view.code, language="es")
    yield "more people than seats", host
    host.send(requests.MakeTournament(2))
    host.wait(0)
    yield "before a tournament", host
    host.send(requests.NextGame())
    host.wait(0)
    yield "a tournament's game", host
    latecomer = phone(server, "Latecomer", requests.Watch(host.session.code))
    yield "following a tournament", latecomer
    yield "a tournament, on a television", television
    play_out(host, *guests)
    yield "between a tournament's games", host
    host.send(requests.NextGame())
    host.wait(0)
    play_out(host, *guests)
    yield "a tournament's podium", host
    yield "a tournament's podium, on a television", television
    host.do(intents.Leave("tournament"))
    host.wait(0)
    yield "the lobby after a tournament", host


def _a_crowd():
    server = Server(seed=8)
    create = requests.CreateTournament(Rules(players=6, rounds=1), pace=0, turn_seconds=0)
    organiser = phone(server, destination=create)
    guests = [server.guest(f"{NAMES[0][:16]} {number}") for number in range(24)]
    for guest in guests:
        guest.send("enter", tournament=organiser.session.code)
    television = Person.television(server, organiser.session.code, language="es")
    organiser.send(requests.NextGame())
    organiser.send(requests.StandIn(guests[0].name))
    organiser.send(requests.Announce("10 minutes, and a line that is long enough to be wrapped"))
    organiser.wait(20)
    yield "a crowd's floor", organiser
    yield "a crowd's floor, on a television", television
    while organiser.session.tournament.snapshot.phase == "playing":
        guest = in_turn(guests[1:])
        guest.move() if guest else organiser.wait(1)
    organiser.send(requests.Hold(True))
    organiser.wait(1)
    yield "a crowd's standings", organiser
    yield "a crowd's standings, on a television", television


def _a_move():
    server = Server(seed=8)
    old, other = phone(server, NAMES[1]), phone(server)
    old.get_transfer_code()
    old.wait(0)
    link = intents.JoinServer(None, old.session.me.transfer_code)
    yield "a move link", Person(server, "", link, browser=True, language="es")
    other.drop()
    other = Person(server, NAMES[0], link, browser=True, language="es")
    yield "a move link, where someone plays", other
    other.do(other.scene.page.choices[1].intent)
    yield "after a move", other
    yield "the device that was left", old
