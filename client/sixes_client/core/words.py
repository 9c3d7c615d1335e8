"""Sentences about the game."""

from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_client.text.phrases import chips, listed, some_cards
from sixes_protocol import events
from sixes_protocol.cards import Card, deck_of
from sixes_protocol.text import clean
from sixes_protocol.view import Sitter, View


def move(made: events.Move, name: str, mine: bool) -> str:
    if made.card:
        card = mark(made.card)
        return (
            _("You play {card}", card=card)
            if mine
            else _("{name} plays {card}", name=name, card=card)
        )
    if not made.paid:
        return _("You pass for free") if mine else _("{name} passes for free", name=name)
    return _("You pass and pay 1") if mine else _("{name} passes, pays 1", name=name)


def last_action(made: events.Move) -> str:
    if made.card:
        return _("played {card}", card=mark(made.card))
    return _("passed, paid 1") if made.paid else _("passed")


def round_won(view: View) -> str:
    result = view.round_over
    if result is None:
        return _("Sudden death: the last chip is paid, and the pot goes to nobody.")
    values = {"card": mark(view.game.moves[-1].card or ""), "pot": chips(result.pot)}
    if result.winner == view.seat:
        won = _("You play your last card, {card}, and take the pot: {pot}.", **values)
    else:
        name = view.name(result.winner)
        won = _(
            "{name} plays their last card, {card}, and takes the pot: {pot}.", name=name, **values
        )
    if view.rules.penalty:
        won += " " + _("Each card left costs {chips}.", chips=chips(view.rules.penalty))
    return won


def final_names(view: View) -> list[str]:
    names = view.game_over.names if view.game_over else []
    return [clean(name) for name in names] or [view.name(n) for n in range(view.rules.players)]


def game_won(view: View) -> str:
    winners, names = view.game.leaders, final_names(view)
    most = chips(view.game.chips[winners[0]])
    if len(winners) > 1:
        everyone = listed([names[seat] for seat in winners])
        return _("{names} share the win, with {chips} each.", names=everyone, chips=most)
    if winners == [view.seat] and names[winners[0]] == view.name(winners[0]):
        return _("You win the game, with {chips}!", chips=most)
    return _("{name} wins the game, with {chips}.", name=names[winners[0]], chips=most)


def why_it_ended(view: View) -> str:
    names = final_names(view)
    broke = [names[seat] for seat, held in enumerate(view.game.chips) if not held]
    if not broke:
        return _n(
            "The game was set to {n} round.", "The game was set to {n} rounds.", view.game.round
        )
    return _n(
        "{names} ran out of chips.", "{names} ran out of chips.", len(broke), names=listed(broke)
    )


def why_not(view: View, card: Card) -> str:
    """Why a card cannot be played now; empty if it can."""
    if view.seat is None:
        return _("You are watching this game.")
    if card not in view.hand or card not in deck_of(view.rules.deck):
        return _("You do not hold the {card}.", card=mark(card))
    if card not in view.playable:
        first = view.game.columns.needed_before(card)
        if not view.game.moves:
            return _("The round opens with the {card}.", card=mark(view.rules.opening_card))
        return _("The {card} needs the {first} first.", card=mark(card), first=mark(first))
    return "" if view.my_turn else _("It is not your turn yet.")


def forced_pass(view: View) -> str:
    if view.seat is not None and view.game.chips[view.seat]:
        return _("None of your cards fits, so you pass and pay 1 chip to the pot.")
    return _("None of your cards fits. With no chips left, you pass for free.")


def tags(view: View, seat: int) -> list[str]:
    sitter = view.sitters[seat]
    marks = [
        (view.phase != "waiting" and seat == view.game.dealer, _("dealer")),
        (sitter and sitter.away, _("away")),
        (sitter and not sitter.away and seat in view.status.offline, _("offline")),
        (sitter and sitter.bot, _("bot")),
        (sitter and sitter.script, _("script")),
        (sitter and sitter.ready, _("ready")),
    ]
    return [word for applies, word in marks if applies]


def left_holding(view: View, seat: int, hand: list[Card]) -> str:
    values = {"name": view.name(seat), "chips": chips(view.game.chips[seat])}
    if not hand:
        return _("{name} has {chips}.", **values)
    return _("{name} has {chips}, and held: {cards}.", cards=some_cards(hand), **values)


def spectator(view: View, name: str) -> events.Spectator | None:
    return next((each for each in view.status.spectators if clean(each.name) == name), None)


def changing_places(view: View, you: str) -> list[str]:
    """What the queue for seats has in store: for everyone who takes turns, or else for you."""
    said = [
        _("{name} plays next in place of {other}.", name=clean(each.name), other=view.name(seat))
        for each in view.status.spectators
        if (seat := each.replaces) is not None
    ]
    me = spectator(view, you)
    if me and me.queued and me.replaces is None:
        said.append(place_in_queue(me.queued))
    return said


def place_in_queue(place: int) -> str:
    return _("You are watching, and are number {n} in the queue for a seat.", n=place)


def cheating() -> str:
    return _("A DEAL FAILED ITS CHECK. This server may be cheating.")


def claims(view: View) -> dict[str, int]:
    """Each newcomer who came with the name of a held seat, and that seat."""
    people: list[Sitter | events.Spectator] = [*filter(None, view.sitters), *view.status.spectators]
    return {clean(each.name): each.claims for each in people if each.claims is not None}


def claim(view: View, newcomer: str, seat: int) -> str:
    return _(
        "{newcomer} may be {name}. The host can give them that seat from the menu.",
        newcomer=newcomer,
        name=view.name(seat),
    )
