"""What line mode asks, for a page and for a review."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.page import Choice, Page, Question
from sixes_client.plain import speech
from sixes_client.play.review import Review


@dataclass
class Prompt:
    """What is being asked. It is said again only when its key changes."""

    key: object = None
    lines: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    question: Question | None = None
    enter: Callable[[], object] | None = None  # what an empty line does


def page_prompt(page: Page) -> Prompt:
    lines, choices = speech.page(page), list(page.choices)
    if page.name == "moment":
        return Prompt(page.name, lines[1:])
    if page.name in ("home", "lobby"):
        lines.append(_("Type a number. At any time you can type help."))
    elif not page.question and all(each.act != page.back for each in choices):
        choices.append(Choice(_("Menu") if page.chat else _("Back"), page.back))
    # A seat taken at some table is no reason to read the whole lobby out again.
    steady = [each for each in choices if not (each.theirs and page.name == "lobby")]
    key = page.name, [(each.label, each.value) for each in steady], len(choices)
    return Prompt(key, lines, choices, page.question)


def review_prompt(client: Client, review: Review, say: Callable[..., None]) -> Prompt:
    step = review.step
    face_up = [*speech.hands(review.names, step.hands), *speech.columns(step.game, client.look)]
    choices = [
        Choice(_("Next move"), partial(review.go, 1)),
        Choice(_("Previous move"), partial(review.go, -1)),
        Choice(_("Next mistake"), review.next_mistake),
        Choice(_("Next round"), partial(review.turn_to, review.round + 1)),
        Choice(_("Previous round"), partial(review.turn_to, review.round - 1)),
        Choice(_("Every hand, and the table"), partial(say, *face_up)),
        Choice(_("Back"), client.back),
    ]
    lines = [f"{review.title()}. {review.commentary()}"]
    return Prompt((id(review), review.round, review.at), lines, choices, enter=choices[0].act)
