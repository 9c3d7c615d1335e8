"""Why one card is better than another, in facts that the player could see when they chose."""

from collections.abc import Sequence

from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import blocking
from sixes_protocol.cards import Card
from sixes_protocol.columns import runs
from sixes_protocol.rules import Rules

# A card that holds back this share of what another does is no clearer a choice to a player.
_NEARLY_AS_MANY = 0.8


def why_better(rules: Rules, hand: Sequence[Card], better: Card, worse: Card) -> str:
    """Explain by the blocking rule, if that agrees."""
    good = blocking.behind(rules, hand, better)
    bad = blocking.behind(rules, hand, worse)
    if good.score <= bad.score:
        return _beyond_blocking(rules, hand, better, worse)
    opens_more = good.needed > bad.needed
    blocks_less = good.spare < bad.spare
    if not opens_more and good.spare > _NEARLY_AS_MANY * bad.spare:
        return _beyond_blocking(rules, hand, better, worse)
    if opens_more and blocks_less:
        return f"{_opening(rules, hand, better, good.needed)} {_blocking(worse, bad.spare)}"
    if opens_more:
        return f"{_opening(rules, hand, better, good.needed)} {_no_hurry(worse, bad.needed)}"
    return f"{_blocking(worse, bad.spare)} {_little_lost(better, good)}"


def _beyond_blocking(rules: Rules, hand: Sequence[Card], better: Card, worse: Card) -> str:
    """Explain by what each card gives away at once, or admit that nothing plain explains it."""
    given_away = _lets_in(rules, hand, worse)
    if not given_away or _lets_in(rules, hand, better):
        return _("There is no plain reason: it is the expert's guess at the hidden hands.")
    return _(
        "The {better} gives nobody else a new card to play, and the {card} lets in the {cards}.",
        better=mark(better),
        card=mark(worse),
        cards=phrases.some_cards(given_away),
    )


def _lets_in(rules: Rules, hand: Sequence[Card], card: Card) -> list[Card]:
    """Return other people's cards that fit as soon as this one is down."""
    behind = runs(rules.deck, rules.start)[card]
    return [run[0] for run in behind if run and run[0] not in hand]


def _opening(rules: Rules, hand: Sequence[Card], card: Card, needed: int) -> str:
    return _n(
        "To reach your {own}, you need {n} card from the others, which is stuck behind the {card}.",
        "To reach your {own}, you need {n} cards from the others, all stuck behind the {card}.",
        needed,
        own=phrases.some_cards(_furthest_own(rules, hand, card)),
        card=mark(card),
    )


def _furthest_own(rules: Rules, hand: Sequence[Card], card: Card) -> list[Card]:
    """Return the last own card of each run behind this one, if someone else's comes before it."""
    found = []
    for run in runs(rules.deck, rules.start)[card]:
        own = [each for each in run if each in hand]
        if own and run.index(own[-1]) >= len(own):
            found.append(own[-1])
    return found


def _no_hurry(card: Card, needed: int) -> str:
    if needed:
        return _n(
            "Behind the {card}, you need only {n} card.",
            "Behind the {card}, you need only {n} cards.",
            needed,
            card=mark(card),
        )
    return _("The {card} can wait, because it holds up no card that you need.", card=mark(card))


def _blocking(card: Card, spare: int) -> str:
    return _n(
        "Keeping the {card} holds back {n} card that you do not need, so someone may have to pass.",
        "Keeping the {card} holds back {n} cards that you do not need, so others may have to pass.",
        spare,
        card=mark(card),
    )


def _little_lost(card: Card, behind: blocking.Behind) -> str:
    if behind.spare:
        return _("The {card} holds back only {n}.", card=mark(card), n=behind.spare)
    if behind.needed:
        return _("The {card} lets in only cards that lead to your own.", card=mark(card))
    return _("Playing the {card} helps nobody else.", card=mark(card))


def better_card(rules: Rules, hand: Sequence[Card], better: Card, played: Card) -> str:
    verdict = _("The {better} was better than the {card}.", better=mark(better), card=mark(played))
    return f"{verdict} {why_better(rules, hand, better, played)}"
