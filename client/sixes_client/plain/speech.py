"""The table, a hand and a page, in sentences."""

from sixes_client.language import _
from sixes_client.pages.page import Choice, Grid, Page
from sixes_client.play import words
from sixes_client.play.look import Look
from sixes_protocol.cards import SUITS, Card, in_order, suit_of
from sixes_protocol.face_up import FaceUp
from sixes_protocol.view import View


def hand(view: View) -> list[str]:
    if view.seat is None:
        return [_("You are watching this game.")]
    return [_("Your hand: {cards}.", cards=words.some_cards(view.hand) or _("none"))]


def columns(game: FaceUp, look: Look) -> list[str]:
    lines = []
    for suit in SUITS:
        down = in_order(card for card in game.columns.down if suit_of(card) == suit)
        name = look.suit_name(suit).capitalize()
        if not down:
            lines.append(_("{suit}: not started.", suit=name))
        elif len(down) == 1:
            lines.append(_("{suit}: only the {rank}.", suit=name, rank=look.rank_name(down[0])))
        else:
            low, high = look.rank_name(down[0]), look.rank_name(down[-1])
            lines.append(_("{suit}: from {low} to {high}.", suit=name, low=low, high=high))
    if game.columns.fits:
        lines.append(
            _("Needed next: {cards}.", cards=words.some_cards(in_order(game.columns.fits)))
        )
    return [*lines, _("Pot: {chips}.", chips=words.chips(game.pot))]


def scores(view: View) -> list[str]:
    lines = []
    for seat, sitter in enumerate(view.sitters):
        if sitter:
            facts = [words.chips(view.game.chips[seat]), words.cards(view.game.cards[seat])]
            lines.append(f"{sitter.name}: {', '.join(facts + words.tags(view, seat))}.")
    if view.turn:
        lines.append(_("{name}'s turn", name=view.name(view.turn.seat)) + ".")
    return lines


def chips_by_round(view: View) -> list[str]:
    return [
        _(
            "{name}, round by round: {chips}.",
            name=name,
            chips=", ".join(str(each[seat]) for each in view.history[-30:]),
        )
        for seat, name in enumerate(words.final_names(view))
    ]


def hands(names: list[str], held: list[list[Card]]) -> list[str]:
    return [
        f"{name}: {words.some_cards(each) or _('none')}."
        for name, each in zip(names, held, strict=True)
    ]


def page(shown: Page) -> list[str]:
    lines = [shown.title]
    for line in [*shown.lines, *shown.after]:
        if isinstance(line, Grid):
            for name, *figures in line.rows:
                pairs = zip(line.headings[1:], figures, strict=True)
                lines.append(f"{name}: {', '.join(f'{what} {figure}' for what, figure in pairs)}.")
        elif line.text:
            lines.append(line.text.replace(" · ", ", "))
    return lines


def numbered(choices: list[Choice]) -> list[str]:
    return [
        f"{number}. {choice.label}{f': {choice.value}' if choice.value else ''}".replace(
            " · ", ", "
        )
        for number, choice in enumerate(choices, start=1)
    ]
