"""The table, a hand and a page, in sentences."""

from itertools import groupby, takewhile

from sixes_client.core import scenes
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import Notation, mark
from sixes_protocol.cards import SUITS, Card, suit_of

_MOST_RETOLD = 30  # A spectator never moves, and is retold this many lines at most.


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


def page(shown: scenes.Page, notation: Notation) -> list[str]:
    lines = [shown.title, *(_podium(shown.podium) if shown.podium else ())]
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


def _podium(podium: scenes.Podium) -> list[str]:
    places = (
        _("Place {place}: {name}, {chips}.", place=each.place, name=each.name, chips=each.score)
        for each in podium.finishers
    )
    return [podium.headline, podium.reason, *places]


def _controls(notation: Notation) -> str:
    return _(
        "Commands: hand (h), table (t), scores (s), last (l), repeat (r), play (p), menu (m),"
        " back (b), quit (q), hint, say TEXT, reply, faster, slower, terse, look, help, or a"
        " suit's name. Play a card by its number, by its name, or short: {example} is the {card}.",
        example=notation.typed("7D"),
        card=mark("7D"),
    )
