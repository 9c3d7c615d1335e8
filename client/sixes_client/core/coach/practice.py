"""Practice, and the page of the ideas that the player misses most."""

from sixes_client.core import intents, reasons
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import Puzzle, State, jobs
from sixes_client.core.state.jobs import Steps
from sixes_client.text.language import _, _n
from sixes_protocol import events, requests
from sixes_protocol.ideas import Idea


def ask(state: State, idea: Idea | None) -> Steps[Puzzle]:
    """Ask for the next position. A mistake that was skipped stays away for this sitting."""
    request = requests.Practise(idea=idea)
    last = state.pages.top
    if isinstance(last, Puzzle) and isinstance(last.source, requests.Practise):
        mistake = last.position.mistake
        skipped = last.source.skipped + ([mistake] if mistake and not last.chosen else [])
        after = mistake or last.source.after
        request = requests.Practise(after, idea, skipped[-requests.MOST_SKIPPED :])
    position = yield from jobs.ask(request, events.Position)
    puzzle = Puzzle(position, state.here.me.name, request)
    if isinstance(last, Puzzle):
        puzzle.follow(last)
    return puzzle


def ideas_page(state: State) -> Steps[Page]:
    ideas = yield from jobs.ask(requests.Ideas(), events.Ideas)
    choices = []
    for each in ideas.missed:
        name, lesson = _in_words(each.idea)
        missed = _n(
            "Missed {n} time, for about {chips}.",
            "Missed {n} times, for about {chips}.",
            each.mistakes,
            chips=reasons.chips(each.cost),
        )
        about = f"{missed} {lesson}" if each.mistakes else lesson
        choices.append(Choice(name, intents.Practise(each.idea), str(each.mistakes), about=about))
    said = _("Your mistakes in your last 20 games, costliest first. Choose an idea to practise it.")
    return Page("ideas", _("What you miss most"), [Text(said)], choices)


def _in_words(idea: Idea) -> tuple[str, str]:
    return {
        "open": (_("Open the way"), _("Start on the card of yours that is furthest away.")),
        "shut": (_("Keep a suit shut"), _("Put off starting a suit that mostly helps the others.")),
        "block": (_("Block the longer run"), _("Keep the card that holds back the most.")),
        "free": (_("Give nothing away"), _("Play a card that helps nobody before one that does.")),
    }[idea]
