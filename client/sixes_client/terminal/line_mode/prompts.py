"""What line mode asks: on a page, in a review, and at a turn."""

from dataclasses import dataclass, field
from math import ceil

from sixes_client.core import intents, scenes
from sixes_client.core.intents import Intent
from sixes_client.terminal import wording
from sixes_client.terminal.line_mode import speech
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import Notation, mark

Act = Intent | list[str]  # something to do, or only something to say


@dataclass
class Prompt:
    """What is being asked. It is said again only when its key changes."""

    key: object = None
    lines: list[str] = field(default_factory=list)
    choices: list[tuple[str, Act]] = field(default_factory=list)
    question: scenes.Question | None = None
    enter: Act | None = None  # what an empty line does
    seconds_left: int | None = None
    room: str = ""  # a page where people wait, whose lines are long and change one at a time


def prompt_for(scene: scenes.Scene, notation: Notation, now: float) -> Prompt:
    if isinstance(scene.front, scenes.Page):
        return _on_page(scene.front, notation)
    if isinstance(scene.front, scenes.Review):
        return _in_review(scene.front, notation)
    table = scene.table
    if table and table.away:
        return Prompt(enter=intents.StandIn(False))
    if table and table.turn and scene.your_turn:
        return _at_turn(table, table.turn, now)
    return Prompt()


def _on_page(page: scenes.Page, notation: Notation) -> Prompt:
    lines, choices = speech.page(page, notation), list(page.choices)
    if page.kind == "progress":
        return Prompt(page.id, lines[1:])
    leads_everywhere = page.kind in ("title", "hub")
    if leads_everywhere:
        lines.append(_("Type a number. At any time you can type help."))
    elif not page.question and all(each.intent != page.back for each in choices):
        choices.append(
            scenes.Choice(_("Menu") if page.back == scenes.MENU else _("Back"), page.back)
        )
    # A seat taken at some table is no reason to read the whole lobby out again; a new order is.
    steady = [it.label if it.theirs and leads_everywhere else speech.choice(it) for it in choices]
    return Prompt(
        (page.id, steady),
        lines,
        [(speech.choice(each), each.intent) for each in choices],
        page.question,
        enter=page.back if page.question else None,
        room=page.title if page.kind == "room" else "",
    )


def _in_review(review: scenes.Review, notation: Notation) -> Prompt:
    face_up = [*speech.hands(review.hands), *speech.columns(review.board, notation)]
    choices: list[tuple[str, Act]] = [
        (_("Next move"), intents.Step(moves=1)),
        (_("Previous move"), intents.Step(moves=-1)),
        (_("Next mistake"), intents.NextMistake()),
        (_("Next round"), intents.Step(rounds=1)),
        (_("Previous round"), intents.Step(rounds=-1)),
        (_("Every hand, and the table"), face_up),
        (_("Back"), intents.Back()),
    ]
    lines = [f"{review.title}. {review.commentary}"]
    return Prompt(review.title, lines, choices, enter=choices[0][1])


def _at_turn(table: scenes.Table, turn: scenes.Turn, now: float) -> Prompt:
    if not table.playable:
        why = wording.teaching(table) or table.forced_pass
        return Prompt(turn.number, [why], enter=intents.Play(None, turn.number))
    left = None if turn.ends_at is None else max(0, ceil(turn.ends_at - now))
    heading = _("Your turn") + ("" if left is None else f", {phrases.seconds(left)}")
    choices: list[tuple[str, Act]] = [
        (mark(card), intents.Play(card, turn.number)) for card in table.playable
    ]
    return Prompt(
        turn.number,
        [wording.teaching(table), f"{heading}. " + _("Type a card or its number:")],
        choices,
        enter=choices[0][1] if len(choices) == 1 else None,
        seconds_left=left,
    )
