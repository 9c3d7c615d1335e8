"""Advice in a player's words: the reason for a hint, and the lesson's commentary."""

from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import events
from sixes_protocol.cards import Card, rank_of, suit_of
from sixes_protocol.view import View


def hint_in_words(view: View, hint: events.Hint) -> str:
    others = sorted(set(view.playable) - {hint.card}, key=lambda c: (hint.worths.get(c, 0), c))
    if not others:
        return _("Only the {card} fits.", card=mark(hint.card))
    return _("Play the {card}.", card=mark(hint.card)) + " " + _reason(view, hint.card, others)


def _reason(view: View, card: Card, others: list[Card]) -> str:
    """Give a reason for a card.

    It is a fact of this hand, so it is true whatever made the bot choose.
    """
    for other in others:
        if blocked := _blocked_by(view, other):
            return _n(
                "Keep the {card}: {n} card waits behind it, and it is not yours.",
                "Keep the {card}: {n} cards wait behind it, and none is yours.",
                blocked,
                card=mark(other),
            )
    behind = view.game.columns.waiting_behind(card)
    if own := [each for each in behind if each in view.hand]:
        return _("It opens the way to your {card}.", card=mark(own[-1]))
    if not behind:
        return _("Nothing waits behind it, so it helps nobody else.")
    return _("On the play so far, it leaves you the best chances.")


def _blocked_by(view: View, card: Card) -> int:
    behind = view.game.columns.waiting_behind(card)
    return 0 if any(each in view.hand for each in behind) else len(behind)


def summary(won: bool) -> str:
    """Return what to teach when the lesson's round is over."""
    if won:
        return _(
            "That is the whole game! Rounds go on until someone has no chips left; then the"
            " most chips win."
        )
    return _(
        "Next time, hold a card back to block. Rounds go on until someone has no chips left;"
        " then the most chips win."
    )


def is_new_to_the_learner(view: View) -> bool:
    """Return whether the move that is due is of a kind that the learner has yet to be shown."""
    return view.lesson and not (view.playable and view.game.moves)


def lesson(view: View) -> str:
    """Return what to teach now."""
    if not view.my_turn:
        return _("Watch what the others play. Your turn comes round again.")
    playable = view.playable
    if not playable:
        return _(
            "When no card fits, you must pass and pay a chip to the pot. Whoever empties their"
            " hand first takes the pot."
        )
    first = playable[0]
    if len(playable) > 1:
        best = min(playable, key=lambda card: _blocked_by(view, card))
        advice = hint_in_words(view, events.Hint(0, best))
        return _("The one real tactic is to block.") + " " + advice
    values = {"card": mark(first), "pot": phrases.chips(view.game.pot)}
    if not view.game.moves:
        return _(
            "Be the first to play all your cards. Whoever holds the {card} opens the round, and"
            " that is you.",
            **values,
        )
    if len(view.hand) == 1:
        return _("Your last card! Play the {card} and take the pot: {pot}.", **values)
    if rank_of(first) == "J":
        seven = mark("7" + suit_of(first))
        return _(
            "This deck has no 8, 9 or 10, so the {card} follows the {seven}. Play it.",
            seven=seven,
            **values,
        )
    if len(view.hand) == 7:
        return _(
            "Any six starts its suit's line. A line then grows both ways, one card at a time."
            " Play the {card}.",
            **values,
        )
    return _(
        "Lines build up to the king and down to the ace. If a card fits, you must play. Play"
        " the {card}.",
        **values,
    )
