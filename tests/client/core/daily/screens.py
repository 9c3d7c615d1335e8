"""The challenge's screens, for the gallery of every screen and for the browser's crawl."""

from sixes_client.core import intents
from sixes_client.core.daily import daily_page
from sixes_client.core.results import records_pages
from sixes_protocol import requests
from tests.harness.memory import Server
from tests.harness.people import play_out


def daily_screens(come_in, names):
    """`come_in(server, name)` gives someone in that server's lobby."""
    server = Server(seed=8)
    for name in names[1], names[0]:
        person = come_in(server, name)
        person.do(daily_page.way_in().intent)
        yield "the daily challenge", person
        play_out(person)
    yield "the daily challenge's end", person
    person.do(intents.SitDown(requests.Daily("2027-01-15", person.view.options.pace)))
    play_out(person)
    yield "a second try's end", person
    person.do(intents.Leave("table"))
    person.wait(0)
    person.do(daily_page.way_in().intent)
    yield "the day's results", person
    person.do(daily_page.way_to_earlier_days().intent)
    yield "earlier challenges", person
    for intent in intents.Back(), intents.Back(), intents.do(records_pages.records):
        person.do(intent)
    person.do(person.scene.page.choices[0].intent)
    yield "a list of challenges", person
