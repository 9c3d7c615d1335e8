"""The rules."""

from sixes_client.core import option_words
from sixes_client.core.scenes import Controls, Page, Text
from sixes_client.core.state import State
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol.cards import RANKS
from sixes_protocol.rules import STANDARD


def how_to_play(state: State) -> Page:
    rules = state.table.view.rules if state.table else STANDARD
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
        Text(" ".join(mark(f"{rank}D") for rank in RANKS[rules.deck]), "diagram"),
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
    if changes := option_words.unusual_rules(rules):
        lines += [Text(), Text(option_words.house_rules_line(changes))]
    return Page("help", _("How to play"), [*lines, Text(), Controls()])
