"""Every screen, reached as a player would reach it, with the longest names and the largest hand."""

from functools import partial

from sixes_client.core import intents, reports
from sixes_client.core.address import Address, Found
from sixes_client.core.coach import puzzles
from sixes_client.core.intents import do
from sixes_client.core.pages import new_table
from sixes_client.core.players import changing_device
from sixes_client.core.results import records_pages, standings_page
from sixes_client.core.scenes import HELP, MENU
from sixes_client.core.state.session import WaysIn
from sixes_protocol import events, requests
from sixes_protocol.rules import Rules
from tests.client.core.daily.screens import daily_screens
from tests.harness.memory import EPOCH, Server, in_turn
from tests.harness.people import Person, play_out, play_the_worst_card

NAMES = [
    "Maximiliana Wolfgang",
    "李小龍李小龍李小龍李",
    "Jose\u0301 🎴 de la Concha",
    "WWWWWWWWWWWWWWWWWWWW",
    "Bartholomew Cubbins5",
    "Ĉefministro Ŝanĝiĝem",
]
TABLES = {
    "standard": Rules(rounds=6),
    "largest hand": Rules(players=3, deck=52, start=7, chips=100, penalty=1, rounds=1),
    "most players": Rules(players=6, deck=48, chips=100, ante=5, rounds=1),
}


def choose(person, place):
    """By place and not by label, so that it works in every language."""
    person.do(person.scene.page.choices[place].intent)


def take(person, *steps):
    for intent in steps:
        assert intent in person.scene.offers()
        person.do(intent)


def every_screen(**looks):
    """Yields each screen's name, and the person who is looking at it."""
    yield from _at_home(looks)
    yield from _the_lesson(looks)
    yield from _an_evening(looks)
    yield from _getting_better(looks)
    yield from daily_screens(partial(Person, **looks), NAMES)
    for name, rules in TABLES.items():
        for screen, person in _a_game(rules, looks):
            if name == "standard" or screen in (
                "waiting",
                "your turn",
                "watching",
                "result",
                "review",
                "final",
            ):
                yield f"{screen}, {name}", person
    yield from _a_move(looks)


def _a_move(looks):
    server = Server()
    old = Person(server, NAMES[0], **looks)
    old.get_transfer_code()
    old.wait(0)
    link = intents.JoinServer(None, old.session.me.transfer_code)
    yield "a transfer code", Person(server, NAMES[3], link, **looks)
    Person(server, NAMES[1]).drop()
    new = Person(server, NAMES[1], link, **looks)
    yield "a transfer code, where someone plays", new
    choose(new, 1)
    yield "after a move", new
    yield "the device that was left", old
    choose(old, 1)
    yield "someone else", old


def _at_home(looks):
    person = Person(Server(), destination=None, **looks)
    yield "home", person
    nearby = Found(NAMES[0], Address("192.168.100.200"), (("KRMW", 3),))
    person.do(reports.ServersFound([nearby], []))
    yield "home, with a game nearby", person
    games = [events.UnfinishedGame("KRMW", EPOCH, 12, NAMES[1:5])]
    games.append(events.UnfinishedGame("HTPX", EPOCH, 2, [], "2027-01-14"))
    person.do(reports.HomeRead(games, events.DailyResults("2027-01-15", [], 120)))
    yield "home, with games to go on with", person
    take(person, intents.Open("continue"))
    yield "continue", person
    take(person, intents.Back())
    person.do(reports.HomeRead([], None))
    for name, steps in {
        "with friends": [intents.Open("friends")],
        "new table": [intents.Open("friends"), new_table.form_for("host")],
        "more options": [new_table.form_for("solo"), intents.Open("more options")],
        "join by address": [intents.Open("friends"), intents.Open("address")],
        "learning": [intents.Open("learn")],
        "settings": [intents.Open("settings")],
        "how to play": [HELP],
    }.items():
        take(person, *steps)
        yield name, person
        person.press(*["escape"] * len(steps))


def _getting_better(looks):
    server = Server()
    person = Person(server, NAMES[0], requests.Create(Rules(rounds=3), pace=0), start=True, **looks)
    play_out(person)
    person.do(records_pages.review(person.view.game_number).intent)
    yield "the costliest choice", person
    person.do(intents.Choose(person.state.pages.top.ranked[-1]))
    yield "a wrong answer", person
    person.do(intents.Step())
    yield "a mistake, with every hand", person
    take(person, intents.Back())
    choose(person, 0)
    play_out(person)
    take(person, intents.Leave("table"))
    person.wait(0)
    take(person, do(records_pages.records))
    yield "progress", person
    take(person, do(standings_page.earlier_periods))
    yield "earlier months", person
    take(person, intents.Back())
    take(person, intents.Back(), intents.Open("learn"), do(puzzles.ideas_page))
    yield "what you miss most", person


def _the_lesson(looks):
    person = Person(Server(), destination=requests.Lesson(), **looks)
    for turn in range(1, 10):
        person.wait_for_turn()
        yield f"lesson {turn}", person
        person.press("tab", "enter")
    person.wait(2)
    yield "lesson, result", person
    person.press("enter")
    yield "lesson, over", person


def _an_evening(looks):
    server = Server(seed=8)
    host = Person(server, NAMES[0], requests.Create(Rules(players=3, rounds=2), pace=0), **looks)
    code = host.view.code
    guests = [Person(server, name, requests.Join(code), **looks) for name in NAMES[1:5]]
    invited = Person(server, NAMES[5], **looks)
    host.do(MENU)
    host.do(intents.Open("people"))
    host.do(intents.Open("invite"))
    host.wait(0)
    choose(host, 0)
    yield "inviting", host
    yield "invited", invited
    host.press("escape", "escape", "escape")
    yield "too many people", host
    host.do(new_table.form_for("options"))
    yield "options", host
    take(host, intents.Open("more options"), intents.Change("take_turns", True), intents.Back())
    choose(host, 0)
    yield "the table has changed", guests[-1]
    take(host, MENU, intents.Open("controls"), new_table.form_for("make tournament"))
    host.do(intents.Change("games", 2))
    yield "making a tournament", host
    choose(host, 0)
    yield "tournament, waiting", host
    choose(host, 0)
    choose(invited, 0)
    yield "tournament, a latecomer", invited
    take(host, MENU, intents.Open("tournament"))
    yield "tournament, table progress", host
    take(host, intents.Open("controls"))
    yield "tournament, controls", host
    take(host, intents.Open("stand in"))
    yield "tournament, standing in", host
    host.do(intents.ToHand())
    play_out(host, *guests)
    yield "tournament, a game's end", host
    host.do(MENU)
    yield "tournament, menu", host
    host.press("escape")
    choose(host, 0)
    play_out(host, invited, *guests)
    yield "tournament, podium", host


def _a_game(rules, looks):
    server = Server(seed=8)
    person = Person(server, NAMES[0], requests.Create(rules), **looks)
    code = person.view.code
    person.session.ways_in = WaysIn(["192.168.100.200"], "192.168.100.200", 6606, 6622)
    guests = [server.guest(name) for name in NAMES[1 : rules.players]]
    for guest in guests[:-1]:
        guest.send("join", table=code)
    guests[0].send("chat", text="A&B <b> {0} %s, and a line long enough to be wrapped")
    yield "waiting", person
    guests[-1].send("join", table=code)
    user = Person(server, "Violeta", keyless=True, **looks)
    yield "lobby", user
    user.send(requests.Watch(code))
    person.press("enter")

    def play(until):
        while not until():
            if guest := in_turn(guests):
                guest.move()
            elif person.scene.your_turn:
                play_the_worst_card(person)
            else:
                person.wait(1)

    least, cards = (12, 2) if rules.deck == 40 else (0, 1)
    play(
        lambda: (
            person.view.my_turn
            and len(person.view.playable) >= cards
            and len(person.view.game.moves) >= least
        )
    )
    person.wait(1)
    person.press("tab")
    yield "your turn", person
    yield "watching", user
    person.press("/", *"Who has it?")
    yield "chatting", person
    person.press("escape", "escape")
    yield "menu", person
    take(person, intents.Open("people"))
    yield "people", person
    choose(person, 0)
    yield "one person", person
    person.press("escape", "escape")
    take(person, intents.Open("settings"), do(changing_device.show_code))
    yield "move to another machine", person
    person.press("escape", "escape")
    take(person, intents.Open("leave"))
    yield "leaving", person
    person.press("escape")
    take(person, intents.Open("controls"))
    yield "game controls", person
    choose(person, 0)
    yield "paused", person
    person.send(requests.Resume())
    for guest in guests[:3]:
        guest.drop()
    yield "waiting for the dropped", person
    namesake = Person(server, NAMES[1], keyless=True, **looks)
    yield "a seat is held", namesake
    namesake.press("enter")
    yield "asking for a seat", namesake
    namesake.send(requests.Leave())
    for guest in guests[:3]:
        guest.connect()
    server.notify("stopping", "")
    person.drop()
    yield "reconnecting", person
    person.connect()
    play(lambda: person.result)
    yield "winning card", person
    person.wait(2)
    yield "result", person
    person.press("v")
    yield "review, as it opens", person
    person.do(intents.Step())
    yield "review", person
    person.press("escape")
    play(lambda: person.view.phase == "over" and not person.result)
    yield "final", person
    person.press("f")
    yield "figures", person
    person.press("escape", "l")
    person.wait(0)
    person.do(do(records_pages.records))
    person.do(do(standings_page.page, "all"))
    yield "standings", person
    person.press("escape")
    choose(person, 0)
    yield "finished games", person
