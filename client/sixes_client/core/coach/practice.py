"""The ways to learn the game: their page, practice, and the ideas that the player misses most."""

from sixes_client.core import intents, reasons
from sixes_client.core.coach import practice
from sixes_client.core.intents import Open, Practise, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.scenes import HELP, Choice, Page, Text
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


def way_in() -> Choice:
    return Choice(_("Learn and practise"), Open("learn"))


def practise() -> Choice:
    about = _("Find the best card. Your own past mistakes come first.")
    return Choice(_("Practise"), Practise(), about=about)


def earlier_challenges() -> Choice:
    return Choice(_("Earlier challenges"), Open("earlier days"))


def learn_page(state: State) -> Page:
    choices = [
        Choice(
            _("Learn by playing a round"),
            SitDown(requests.Lesson()),
            about=_("Two minutes, with each rule explained as it comes up."),
        ),
        practise(),
        Choice(
            _("What you miss most"),
            do(practice.ideas_page),
            about=_("Practise one idea at a time."),
        ),
        earlier_challenges(),
        *([] if state.session else [new_table.with_house_rules()]),
        Choice(_("How to play"), HELP, about=_("The rules on one page.")),
    ]
    return Page("learn", _("Learn and practise"), choices=choices)
