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

Act = Intent | list[str]  # It is something to do, or only something to say.


@dataclass
class Prompt:
    """What is being asked. It is said again only when its key changes."""

    key: object = None
    lines: list[str] = field(default_factory=list)
    choices: list[tuple[str, Act]] = field(default_factory=list)
    question: scenes.Question | None = None
    enter: Act | None = None  # An empty line does this.
    place: str = ""  # While this stays the same, only the lines that have changed are said.
    is_pass: bool = False
    lists_choices: bool = True

    @property
    def menu(self) -> list[str]:
        numbered = [f"{number}. {label}" for number, (label, _act) in enumerate(self.choices, 1)]
        return numbered if self.lists_choices else []


def prompt_for(scene: scenes.Scene, notation: Notation, now: float) -> Prompt:
    if isinstance(scene.front, scenes.Page):
        return _on_page(scene.front, notation, terse=scene.style.terse)
    if isinstance(scene.front, scenes.Review):
        return _in_review(scene.front, notation)
    if isinstance(scene.front, scenes.Puzzle):
        return _in_puzzle(scene.front, notation)
    table = scene.table
    if table and table.away:
        return Prompt(enter=intents.StandIn(False))
    if table and table.turn and scene.your_turn:
        return _at_turn(scene, table, table.turn, now)
    return Prompt()


def _on_page(page: scenes.Page, notation: Notation, *, terse: bool) -> Prompt:
    lines = speech.page(page, notation)
    choices = list(page.choices)
    if page.kind == "progress":
        return Prompt(page.id, lines[1:])
    leads_everywhere = page.kind in ("title", "hub")
    if leads_everywhere:
        lines.append(_("Type a number. At any time you can type help, or quit."))
    elif not page.question and all(each.intent != page.back for each in choices):
        label = _("Menu") if page.back == scenes.MENU else _("Back")
        choices.append(scenes.Choice(label, page.back))
    # A seat taken at some table is no reason to read the whole lobby out again; a new order is.
    steady = [it.label if it.theirs and leads_everywhere else speech.choice(it) for it in choices]
    return Prompt(
        (page.id, steady),
        lines,
        [((speech.choice if terse else speech.explained)(each), each.intent) for each in choices],
        page.question,
        enter=page.back if page.question else None,
        place="" if page.question or leads_everywhere else f"{page.id} {page.title}",
    )


def _in_review(review: scenes.Review, notation: Notation) -> Prompt:
    face_up = [*speech.hands(review.hands, notation), *speech.columns(review.board, notation)]
    choices: list[tuple[str, Act]] = [
        (_("Next move"), intents.Step(moves=1)),
        (_("Previous move"), intents.Step(moves=-1)),
        (_("Next mistake"), intents.NextMistake()),
        (_("Next round"), intents.Step(rounds=1)),
        (_("Previous round"), intents.Step(rounds=-1)),
        (_("Every hand, and the table"), face_up),
        (_("Try again"), intents.TryAgain()),
        (_("Back"), intents.Back()),
    ]
    lines = [f"{review.title}. {review.commentary}"]
    return Prompt(review.title, lines, choices, enter=choices[0][1], place="review")


def _in_puzzle(puzzle: scenes.Puzzle, notation: Notation) -> Prompt:
    table = puzzle.table
    choices: list[tuple[str, Act]] = [(each.label, each.intent) for each in puzzle.choices]
    aside = [(puzzle.aside.label, puzzle.aside.intent)] if puzzle.aside else []
    if puzzle.answer:
        choices += [*aside, (_("Back"), intents.Back())]
        return Prompt((table.deal, "answered"), [puzzle.answer], choices, enter=choices[0][1])
    lines = [puzzle.title, *speech.columns(table.board, notation), speech.hand(table, notation)]
    choices = [(mark(card), table.play(card)) for card in table.playable]
    return Prompt(table.deal, [*lines, table.teaching], [*choices, *aside])


def your_turn(scene: scenes.Scene, now: float) -> str:
    if scene.turn_ends_at is None:
        return _("Your turn")
    return f"{_('Your turn')}, {phrases.seconds(max(0, ceil(scene.turn_ends_at - now)))}"


def _at_turn(scene: scenes.Scene, table: scenes.Table, turn: scenes.Turn, now: float) -> Prompt:
    teaching = wording.teaching(table)
    terse = scene.style.terse
    if not table.playable:
        why = teaching or (_("You must pass.") if terse else table.forced_pass)
        return Prompt(turn.number, [why], enter=table.play(None), is_pass=True)
    choices: list[tuple[str, Act]] = [(mark(card), table.play(card)) for card in table.playable]
    if terse:  # The cards still go by their numbers, in the order said.
        asking = f"{your_turn(scene, now)}: {', '.join(map(mark, table.playable))}."
    else:
        asking = f"{your_turn(scene, now)}. " + _("Type a card or its number:")
    only_card = choices[0][1] if len(choices) == 1 else None
    lines = [teaching, asking]
    return Prompt(turn.number, lines, choices, enter=only_card, lists_choices=not terse)
