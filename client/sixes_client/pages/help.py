"""The rules, and the keys."""

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.page import Page, Text
from sixes_client.play import words
from sixes_client.play.look import mark
from sixes_protocol.cards import RANKS
from sixes_protocol.rules import STANDARD


def how_to_play(client: Client) -> Page:
    view = client.session.view if client.session else None
    rules = view.rules if view else STANDARD
    lines = [
        Text(_("Be the first to play all your cards, and take the pot."), "strong"),
        Text(),
        Text(
            _(
                "Whoever holds the {card} opens with it. Then each in turn plays one card: any"
                " {n}, which starts its suit's column, or the next card up or down in a column.",
                card=mark(rules.opening_card),
                n=rules.start,
            )
        ),
        Text(" ".join(mark(f"{rank}D") for rank in RANKS[rules.deck])),
        Text(),
        Text(
            _(
                "If a card fits, you must play. If none does, you pass and pay a chip to the pot."
                " When a round leaves someone with no chips, the game is over, and the most chips"
                " win."
            )
        ),
        Text(),
        Text(
            _("The tactic: hold back a card that others wait behind, and open the way to your own.")
        ),
    ]
    if changes := words.rule_changes(rules):
        lines += [Text(), Text(_("House rules: {rules}.", rules=", ".join(changes)))]
    example = client.look.rank("7D") + client.look.letter("D")
    if client.surroundings.plain:
        keys = _(
            "Play a card by its number, or type it: {example} is the {card}. Commands: hand,"
            " table, scores, hint, say TEXT, menu, back, look, help, quit.",
            example=example,
            card=mark("7D"),
        )
    else:
        keys = _(
            "Choose with ← → and play with Enter, click a card, or type it: {example} is the"
            " {card}. Tab gives a hint, / chats, Esc opens the menu.",
            example=example,
            card=mark("7D"),
        )
    return Page("help", _("How to play"), client.back, [*lines, Text(), Text(keys)])
