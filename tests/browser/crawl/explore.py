"""Finding every scene that can be reached from a situation, by taking whatever each one offers."""

from dataclasses import dataclass

import msgspec

from sixes_client.core import effects, intents, presenter, reports
from sixes_client.core.scenes import Page, Puzzle, Review
from sixes_client.core.update import update
from sixes_client.web.page_messages import Update
from sixes_client.web.updates import Updates
from sixes_protocol import requests
from tests.harness.people import Saved

# The server is not put back after a step, so the crawl sends it only what changes nothing.
HARMLESS = (
    requests.Games | requests.Standings | requests.Review | requests.TransferCode | requests.Who
    | requests.List | requests.Read | requests.Practise | requests.Ideas | requests.Results
)  # fmt: skip


@dataclass(eq=False)
class Stop:
    name: str
    state: Saved
    update: str  # what a page is told, to show this scene
    television: bool

    def has_an_effect(self, intent):
        state = self.state.load()
        state.status_message = ""  # Taking away a status message is no answer.
        before = presenter.present(state)
        return _effects_of(state, intent) or state.exit or presenter.present(state) != before


def _effects_of(state, intent):
    done = update(state, intent, state.now)
    return [each for each in done if not isinstance(getattr(each, "request", None), requests.Read)]


class Explorer:
    def __init__(self):
        self.stops, self.pages, self._seen = [], set(), set()

    def explore(self, name, person):
        person.do(reports.Tick())  # A control is pressed now, and not when the last message came.
        scene, saved = person.scene, Saved(person.state)
        television = person.state.profile.television
        if (look := _look_of(name, scene)) in self._seen:
            return
        self._seen.add(look)
        if isinstance(person.state.pages.top, intents.Open):
            self.pages.add(person.state.pages.top.page)
        told = Update(person.server.now)
        Updates(television=television).fill(told, scene, person.state.language)
        self.stops.append(Stop(name, saved, msgspec.json.encode(told).decode(), television))
        offers = [*scene.offers(), *[intents.NextMistake()] * isinstance(scene.front, Review)]
        for intent in [] if television else offers:
            if isinstance(intent, intents.Back | intents.Change) or not _is_harmless(saved, intent):
                continue
            person.do(intent)
            person.wait(0)
            title = person.scene.front.title if person.scene.front else "the table"
            self.explore(f"{name} › {title}", person)
            person.restore(saved)


def _is_harmless(saved, intent):
    state = saved.load()
    done = _effects_of(state, intent)
    only_asks = (isinstance(it, effects.Send) and isinstance(it.request, HARMLESS) for it in done)
    return all(only_asks) and not state.exit


def _look_of(name, scene):
    """Two scenes with the same look need not both be drawn."""
    front = scene.front
    if "›" not in name:
        return name
    if isinstance(front, Page):
        shape = front.id, len(front.lines), len(front.choices)
    elif isinstance(front, Puzzle):
        shape = front.table.teaching, bool(front.answer)
    else:
        shape = front and (len(front.hands), front.made > 0)
    # The turn is drawn above any page alike, so one picker with it stands for them all.
    if scene.your_turn and isinstance(front, Page) and front.id.startswith("pick"):
        shape = "pick"
    return shape, scene.your_turn
