"""The rules of the table that the player is at, or else those of the standard game."""

from sixes_client.core.scenes import Controls, Page, Text
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.text.notation import Notation, mark
from sixes_protocol.cards import RANKS, SUITS
from sixes_protocol.rules import STANDARD, Rules


def how_to_play(state: State) -> Page:
    tournament = state.session.tournament if state.session else None
    usual = tournament.snapshot.rules if tournament else STANDARD
    rules = state.table.view.rules if state.table else usual
    playing = _(
        "Whoever holds the {card} opens with it. Then each in turn plays one card: any {n}, which"
        " starts its suit's line, or the next card up or down in a line.",
        card=mark(rules.opening_card),
        n=rules.start,
    )
    tactic = _(
        "The tactic: hold back a card that others wait behind, and open the way to your own."
    )
    lines = [
        Text(_("Be the first to play all your cards, and take the pot."), "strong"),
        Text(),
        Text(playing),
        Text(" ".join(mark(f"{rank}D") for rank in RANKS[rules.deck]), "diagram"),
        *(_spanish_deck(rules) if state.deck == "spanish" and state.profile.visual else []),
        Text(),
        Text(" ".join(_paying(rules))),
        Text(" ".join(_ending(rules))),
        Text(),
        Text(tactic),
    ]
    return Page("help", _("How to play"), [*lines, Text(), Controls()])


def _spanish_deck(rules: Rules) -> list[Text]:
    """Name its suits and its court cards, whose signs a newcomer cannot guess."""
    deck = Notation(spanish=True)
    suits = [f"{mark(f'{rules.start}{suit}')} {deck.suit_name(suit)}" for suit in SUITS]
    courts = [f"{mark(card)} {deck.rank_name(card)}" for card in ("JD", "QD", "KD")]
    return [Text(f"{', '.join(suits)}. {', '.join(courts)}.")]


def _paying(rules: Rules) -> list[str]:
    said = [_("If a card fits, you must play. If none does, you pass and pay a chip to the pot.")]
    if rules.ante:
        ante = phrases.chips(rules.ante)
        said.append(_("Before each round, everyone puts {chips} into the pot.", chips=ante))
    if rules.penalty:
        cost = phrases.chips(rules.penalty)
        said.append(_("A round's winner also gets {chips} for each card still held.", chips=cost))
    return said


def _ending(rules: Rules) -> list[str]:
    chips = phrases.chips(rules.chips)
    said = [_("The {n} players start with {chips} each.", n=rules.players, chips=chips)]
    if rules.sudden_death:
        said.append(_("The game ends the moment that someone pays their last chip."))
    else:
        said.append(_("The game ends when a round leaves someone with no chips."))
    if rules.rounds:
        said.append(_n("It lasts {n} round at most.", "It lasts {n} rounds at most.", rules.rounds))
    return [*said, _("The most chips win.")]
