"""Practice: position after position, and the ideas that the player misses most."""

from sixes_client.core.coach import advice
from sixes_client.core.coach.puzzles import Puzzle
from sixes_client.core.intents import Practise, do
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State
from sixes_client.core.state.jobs import Steps, ask
from sixes_client.text.language import _, _n
from sixes_protocol import events, requests
from sixes_protocol.ideas import Idea


class _Practice(Puzzle):
    request: requests.Practise
    earlier: list[bool]  # Whether each earlier answer of this sitting was right.

    @property
    def marks(self) -> list[bool]:
        return [*self.earlier, self.is_right] if self.chosen else self.earlier

    def title(self) -> str:
        if not self.marks:
            return _("Practice")
        return _("Practice: {right} of {n} right", right=sum(self.marks), n=len(self.marks))

    def ways_on(self) -> tuple[Choice, Choice | None]:
        onward = Practise(self.request.idea)
        return Choice(_("Next position"), onward), None if self.chosen else Choice(
            _("Skip"), onward
        )


def next_position(state: State, idea: Idea | None) -> Steps[Puzzle]:
    """Ask for a position. A mistake that was skipped stays away for this sitting."""
    request = requests.Practise(idea=idea)
    last = state.pages.top if isinstance(state.pages.top, _Practice) else None
    if last:
        mistake = last.position.mistake
        skipped = last.request.skipped + ([mistake] if mistake and not last.chosen else [])
        after = mistake or last.request.after
        request = requests.Practise(after, idea, skipped[-requests.MOST_SKIPPED :])
    position = yield from ask(request, events.Position)
    puzzle = _Practice(position, state.here.me.name, last.number + 1 if last else 1)
    puzzle.request = request
    puzzle.earlier = last.marks if last else []
    if position.mistake:
        puzzle.preface = _n(
            "This is your last mistake to put right.",
            "This is one of your {n} mistakes to put right.",
            position.mistakes,
        )
    return puzzle


def ideas_page(state: State) -> Steps[Page]:
    ideas = yield from ask(requests.Ideas(), events.Ideas)
    choices = []
    for each in ideas.missed:
        name, lesson = _in_words(each.idea)
        missed = _n(
            "Missed {n} time, for about {chips}.",
            "Missed {n} times, for about {chips}.",
            each.mistakes,
            chips=advice.chips(each.cost),
        )
        about = f"{missed} {lesson}" if each.mistakes else lesson
        choices.append(Choice(name, Practise(each.idea), str(each.mistakes), about=about))
    said = _("Your mistakes in your last 20 games, costliest first. Choose an idea to practise it.")
    return Page("ideas", _("What you miss most"), [Text(said)], choices)


def _in_words(idea: Idea) -> tuple[str, str]:
    return {
        "open": (_("Open the way"), _("Start on the card of yours that is furthest away.")),
        "shut": (_("Keep a suit shut"), _("Put off starting a suit that mostly helps the others.")),
        "block": (_("Block the longer run"), _("Keep the card that holds back the most.")),
        "free": (_("Give nothing away"), _("Play a card that helps nobody before one that does.")),
    }[idea]


def practise() -> Choice:
    about = _("Find the best card. Your own past mistakes come first.")
    return Choice(_("Practise"), Practise(), about=about)


def ways_in() -> list[Choice]:
    about = _("Practise one idea at a time.")
    return [practise(), Choice(_("What you miss most"), do(ideas_page), about=about)]
