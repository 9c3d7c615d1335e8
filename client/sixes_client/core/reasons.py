"""Why one card is better than another, in facts that the player could see when they chose."""

from collections.abc import Mapping, Sequence

from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import ideas
from sixes_protocol.cards import Card
from sixes_protocol.ideas import Effect
from sixes_protocol.rules import Rules


def mistake(rules: Rules, hand: Sequence[Card], worths: Mapping[Card, float], card: Card) -> str:
    """Say which card was best, by how much, and why."""
    best = max(worths, key=worths.__getitem__)
    verdict = _(
        "The {better} was better than the {card}, by about {chips}.",
        better=mark(best),
        card=mark(card),
        chips=chips(-worths[card]),
    )
    return f"{verdict} {why_better(rules, hand, best, card)}"


def chips(cost: float) -> str:
    rounded = round(cost, 1)
    return _n(
        "{cost} chip", "{cost} chips", 1 if rounded == 1 else 2, cost=phrases.decimal(rounded)
    )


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
        return _(
            "Your {own}, behind the {card}, needs only {n}.",
            own=mark(effect.goal),
            card=mark(card),
            n=effect.gap,
        )
    if effect.freed:
        return _frees_more(card, effect)
    return _("The {card} can wait, because it holds up no card that you need.", card=mark(card))
