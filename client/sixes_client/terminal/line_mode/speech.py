"""What line mode says and asks: of a page, a review, a turn, the table and a hand."""

from dataclasses import dataclass, field
from itertools import groupby, takewhile
from math import ceil

from sixes_client.core import intents, scenes
from sixes_client.core.intents import Intent
from sixes_client.terminal import wording
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import Notation, mark
from sixes_protocol.cards import SUITS, Card, suit_of

Act = Intent | list[str]  # It is something to do, or only something to say.
_MOST_RETOLD = 30  # A spectator never moves, and is retold this many lines at most.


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
    lines = read_out(page, notation)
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
    steady = [it.label if it.theirs and leads_everywhere else choice(it) for it in choices]
    return Prompt(
        (page.id, steady),
        lines,
        [((choice if terse else explained)(each), each.intent) for each in choices],
        page.question,
        enter=page.back if page.question else None,
        place="" if page.question or leads_everywhere else f"{page.id} {page.title}",
    )


def _in_review(review: scenes.Review, notation: Notation) -> Prompt:
    face_up = [*hands(review.hands, notation), *columns(review.board, notation)]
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
    lines = [puzzle.title, *columns(table.board, notation), hand(table, notation)]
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


def hand(table: scenes.Table, notation: Notation) -> str:
    return table.role or _("Your hand: {cards}.", cards=_by_suit(table.hand, notation))


def _by_suit(cards: list[Card], notation: Notation) -> str:
    """Name each suit once: "3, 7 and king of diamonds; 6 of clubs"."""
    groups = []
    for suit, held in groupby(cards, suit_of):
        ranks = phrases.listed([notation.rank_name(card) for card in held])
        groups.append(_("{rank} of {suit}", rank=ranks, suit=notation.suit_name(suit)))
    return "; ".join(groups) or _("none")


def one_suit(board: scenes.Board, held: list[Card], suit: str, notation: Notation) -> list[str]:
    """Say how far a suit has been played, and which of its cards the player holds."""
    line = columns(board, notation)[SUITS.index(suit)]
    own = [card for card in held if suit_of(card) == suit]
    return [line, _("You hold: {cards}.", cards=_by_suit(own, notation))]


def columns(board: scenes.Board, notation: Notation) -> list[str]:
    lines = []
    for column in board.columns:
        name = notation.suit_name(column.suit).capitalize()
        ranks = [notation.rank_name(card) for card in column.down]
        if not ranks:
            lines.append(_("{suit}: not started.", suit=name))
        elif len(ranks) == 1:
            lines.append(_("{suit}: only the {rank}.", suit=name, rank=ranks[0]))
        else:
            low, *_between, high = ranks
            lines.append(_("{suit}: from {low} to {high}.", suit=name, low=low, high=high))
    if fits := [card for column in board.columns for card in column.fits]:
        lines.append(_("Needed next: {cards}.", cards=phrases.some_cards(fits)))
    return [*lines, _("Pot: {chips}.", chips=phrases.chips(board.pot))]


def scores(table: scenes.Table, podium: scenes.Podium | None) -> list[str]:
    lines = []
    for seat in filter(lambda seat: seat.name, table.seats):
        facts = [phrases.chips(seat.chips), phrases.cards(seat.cards), *seat.tags]
        lines.append(f"{seat.name}: {', '.join(facts)}.")
    if table.turn:
        lines.append(_("{name}'s turn", name=table.seats[table.turn.seat].name) + ".")
    for each in podium.finishers if podium else ():
        if chips := ", ".join(map(str, each.chips[1:][-30:])):
            lines.append(_("{name}, round by round: {chips}.", name=each.name, chips=chips))
    return lines + (_grid(table.score) if table.score else [])


def since_my_move(scene: scenes.Scene) -> list[str]:
    lines = takewhile(lambda line: not line.mine, reversed(scene.log))
    since = [line.text for line in lines if line.text]
    return since[:_MOST_RETOLD][::-1] or [_("Nothing has happened since your move.")]


def hands(open_hands: list[scenes.OpenHand], notation: Notation) -> list[str]:
    return [f"{each.name}: {_by_suit(each.cards, notation)}." for each in open_hands]


def read_out(shown: scenes.Page, notation: Notation) -> list[str]:
    lines = [shown.title]
    if podium := shown.podium:
        lines += [podium.headline, podium.reason]
        for each in podium.finishers:
            facts = {"place": each.place, "name": each.name, "chips": each.score}
            lines.append(_("Place {place}: {name}, {chips}.", **facts))
    if scenes.Controls() in shown.lines:  # First, since a listener cannot skim.
        lines.append(_controls(notation))
    for line in (*shown.lines, *shown.after):
        if isinstance(line, scenes.Grid):
            lines += _grid(line)
        elif isinstance(line, scenes.Chairs):
            chairs = (", ".join([it.name, *it.notes]) for it in line.chairs)
            lines += [f"{number}  {chair}" for number, chair in enumerate(chairs, 1)]
        elif isinstance(line, scenes.Text) and line.tone != "diagram":
            lines.append(_spoken(line.text))
    return lines


def _grid(grid: scenes.Grid) -> list[str]:
    lines = [grid.title]
    for name, *figures in grid.rows:
        pairs = zip(grid.headings[1:], figures, strict=True)
        said = ", ".join(f"{what} {figure}" for what, figure in pairs if figure != "-")
        lines.append(f"{_spoken(name)}: {said}.")
    return lines


def choice(offered: scenes.Choice) -> str:
    return _spoken(f"{offered.label}: {offered.value}" if offered.value else offered.label)


def explained(offered: scenes.Choice) -> str:
    return f"{choice(offered)}. {_spoken(offered.about)}" if offered.about else choice(offered)


def _spoken(text: str) -> str:
    return text.replace(" · ", ", ")


def _controls(notation: Notation) -> str:
    return _(
        "Commands: hand (h), table (t), scores (s), last (l), repeat (r), play (p), menu (m),"
        " back (b), quit (q), hint, say TEXT, reply, faster, slower, terse, look, help, or a"
        " suit's name. Play a card by its number, by its name, or short: {example} is the {card}.",
        example=notation.typed("7D"),
        card=mark("7D"),
    )
