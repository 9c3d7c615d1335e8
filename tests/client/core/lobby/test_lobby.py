"""What the lobby says of each table and tournament, and where its rows lead."""

from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.client.core.tournaments.test_tournaments import tournament
from tests.harness.people import Person

NO_TABLE = "No table is open yet."


def row(person, label):
    return person.scene.page.choices[person.labels.index(label)]


def test_it_says_that_no_table_is_open_only_until_one_is(server):
    ana = Person(server)
    assert NO_TABLE in ana.sees()
    Person(server, "Bo", requests.Create())
    ana.wait(2)
    assert NO_TABLE not in ana.sees()


def test_a_table_offers_a_free_seat_or_else_a_bots_or_else_to_watch(server):
    full = server.table(3, rules={"players": 3})[0].view.code
    with_bots = Person(server, "Di", requests.Create(Rules(players=3)), start=True).view.code
    waiting = Person(server, "Eli", requests.Create()).view.code
    sol = Person(server, "Sol")
    assert sol.labels[0] == f"Table {waiting}"
    offers = [row(sol, f"Table {code}") for code in (waiting, with_bots, full)]
    assert [(each.value.split(" · ")[0], type(each.intent.request)) for each in offers] == [
        ("4 free seats", requests.Join),
        ("take a bot's seat", requests.Join),
        ("watch", requests.Watch),
    ]


def test_a_tournament_can_be_entered_until_its_last_game_begins(server):
    ana, *_entrants = tournament(server, games=1)
    sol, code = Person(server, "Sol"), ana.session.code
    offer = row(sol, f"Tournament {code}")
    assert (offer.value, offer.intent.request) == ("enter · 4 players · Ana", requests.Join(code))
    ana.choose("Start game 1")
    sol.wait(2)
    offer = row(sol, f"Tournament {code}")
    assert (offer.value, offer.intent.request) == ("watch · 4 players · Ana", requests.Watch(code))


def test_a_code_leads_to_its_table_and_an_empty_one_is_asked_for_again(server):
    code = Person(server, "Bo", requests.Create(private=True)).view.code
    ana = Person(server)
    ana.choose("Play with friends", "Enter a code")
    ana.answer(" ")
    assert (ana.scene.page.id, ana.scene.status_message) == ("code", "Type the code first.")
    ana.answer(code.lower())
    assert (ana.view.code, ana.view.seat) == (code, 1)
