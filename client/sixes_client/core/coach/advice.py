"""Advice in a player's words: a hint, the lesson's commentary, and why a card was a mistake.

Every reason is made of facts that the player could see when they chose.
"""

from collections.abc import Mapping, Sequence

from sixes_client.text import phrases
from sixes_client.text.language import _, _later, _n
from sixes_client.text.notation import mark
from sixes_protocol import blocking, events, ideas
from sixes_protocol.cards import Card, rank_of, suit_of
from sixes_protocol.ideas import Effect
from sixes_protocol.rules import Rules
from sixes_protocol.view import View


def hint_in_words(view: View, hint: events.Hint) -> str:
    """Say why to play the card, by facts of this hand. A small screen has room for few words."""
    card = mark(hint.card)
    if len(view.playable) == 1:
        return _("Only the {card} fits.", card=card)
    own = ideas.effect(view.rules, view.hand, hint.card)
    other, most = _frees_most(view, hint.card)
    if own.goal:
        why = _("Play the {card}: it opens the way to your {own}.", card=card, own=mark(own.goal))
    elif not own.freed:
        why = _("Play the {card}: it helps nobody else.", card=card)
    elif own.freed < most.freed:
        return _(
            "Play the {card}: it frees only {n} of the others' cards, and the {other} frees"
            " {more}.",
            card=card,
            n=own.freed,
            other=mark(other),
            more=most.freed,
        )
    else:
        return _("Play the {card}, but no card is plainly better than another here.", card=card)
    return f"{why} {_what_to_keep(view, hint.card)}".rstrip()


def _frees_most(view: View, played: Card) -> tuple[Card, ideas.Effect]:
    others = [(it, ideas.effect(view.rules, view.hand, it)) for it in view.playable if it != played]
    return max(others, key=lambda each: each[1].freed)


def _what_to_keep(view: View, played: Card) -> str:
    card, effect = _frees_most(view, played)
    if effect.goal or not effect.freed:
        return ""
    return _n(
        "Keep the {card}: {n} card waits behind it, and it is not yours.",
        "Keep the {card}: {n} cards wait behind it, and none is yours.",
        effect.freed,
        card=mark(card),
    )


def summary(view: View) -> str:
    """Return what to teach when the lesson's round is over."""
    has_won = view.round_over and view.round_over.winner == view.seat
    said = _("That is the whole game!") if has_won else _("Next time, hold a card back to block.")
    return f"{said} {_('Rounds go on until someone has no chips left; then the most chips win.')}"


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
        best = blocking.best_cards(view.rules, view.hand, playable)[0]
        advice = f"{_('Play the {card}.', card=mark(best))} {_what_to_keep(view, best)}"
        return f"{_('The one real tactic is to block.')} {advice}".rstrip()
    if not view.game.moves:
        said = _later(
            "Be the first to play all your cards. Whoever holds the {card} opens the round, and"
            " that is you."
        )
    elif len(view.hand) == 1:
        said = _later("Your last card! Play the {card} and take the pot: {pot}.")
    elif rank_of(first) == "J":
        said = _later("This deck has no 8, 9 or 10, so the {card} follows the {seven}. Play it.")
    elif len(view.hand) == 7:
        said = _later(
            "Any six starts its suit's line. A line then grows both ways, one card at a time."
            " Play the {card}."
        )
    else:
        said = _later(
            "Lines build up to the king and down to the ace. If a card fits, you must play. Play"
            " the {card}."
        )
    seven = mark(f"7{suit_of(first)}")
    return said(card=mark(first), pot=phrases.chips(view.game.pot), seven=seven)


def mistake(rules: Rules, hand: Sequence[Card], worths: Mapping[Card, float], card: Card) -> str:
    """Say which card was best, by how much, and why."""
    best = max(worths, key=worths.__getitem__)
    values = {"better": mark(best), "card": mark(card), "chips": chips(-worths[card])}
    verdict = _("The {better} was better than the {card}, by about {chips}.", **values)
    return f"{verdict} {why_better(rules, hand, best, card)}"


def chips(cost: float) -> str:
    figure = phrases.decimal(round(cost, 1))
    return _n("{cost} chip", "{cost} chips", 1 if figure == "1" else 2, cost=figure)


def why_better(rules: Rules, hand: Sequence[Card], better: Card, worse: Card) -> str:
    """Say what each card does, or nothing if no idea puts the first ahead."""
    good = ideas.effect(rules, hand, better)
    bad = ideas.effect(rules, hand, worse)
    match ideas.missed(good, bad):
        case None:
            return ""
        case "shut" | "block" | "free":
            said = [_frees_little(better, good), _frees_more(worse, bad)]
            if bad.goal and bad.gap > good.gap:
                said.append(_("That outweighs the way to your {own}.", own=mark(bad.goal)))
        case "open":
            said = [_merit(better, good), _opens_less(worse, bad)]
            if good.freed > bad.freed:
                said.append(_("That outweighs what the {card} frees.", card=mark(better)))
    return " ".join(said)


def _merit(card: Card, effect: Effect) -> str:
    if effect.goal is None:
        return _("The {card} helps nobody else.", card=mark(card))
    if effect.gap == 0:
        return _("The {card} lets in your own {own}.", card=mark(card), own=mark(effect.goal))
    return _n(
        "The {card} opens the way to your {own}, which needs {n} card from the others.",
        "The {card} opens the way to your {own}, which needs {n} cards from the others.",
        effect.gap,
        card=mark(card),
        own=mark(effect.goal),
    )


def _frees_little(card: Card, effect: Effect) -> str:
    if not effect.freed:
        return _merit(card, effect)
    return _n(
        "The {card} frees only {n} card that you do not need.",
        "The {card} frees only {n} cards that you do not need.",
        effect.freed,
        card=mark(card),
    )


def _frees_more(card: Card, effect: Effect) -> str:
    return _n(
        "Keeping the {card} holds back {n} card that you do not need, so someone may have to pass.",
        "Keeping the {card} holds back {n} cards that you do not need, so others may have to pass.",
        effect.freed,
        card=mark(card),
    )


def _opens_less(card: Card, effect: Effect) -> str:
    if effect.goal and effect.gap:
        values = {"own": mark(effect.goal), "card": mark(card), "n": effect.gap}
        return _("Your {own}, behind the {card}, needs only {n}.", **values)
    if effect.freed:
        return _frees_more(card, effect)
    return _("The {card} can wait, because it holds up no card that you need.", card=mark(card))
