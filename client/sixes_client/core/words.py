"""Sentences about the game."""

from sixes_client.text.language import _, _later, _n, isolated
from sixes_client.text.notation import mark
from sixes_client.text.phrases import chips, listed
from sixes_protocol import events
from sixes_protocol.cards import Card, deck_of
from sixes_protocol.text import clean
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_protocol.view import View

cheating = _later("A DEAL FAILED ITS CHECK. This server may be cheating.")
place_in_queue = _later("You are watching, and are number {n} in the queue for a seat.")


def move(made: events.Move, name: str, mine: bool, made_for: str | None = None) -> str:
    values = {"name": name, "card": mark(made.card) if made.card else ""}
    if made_for == "clock":
        return f"{_('Time ran out.')} {move(made, name, mine, 'away')}"
    if made_for and made.card:
        own = _("A bot plays {card} for you", **values)
        return own if mine else _("A bot plays {card} for {name}", **values)
    if made_for:
        return _("A bot passes for you") if mine else _("A bot passes for {name}", **values)
    if made.card:
        return _("You play {card}", **values) if mine else _("{name} plays {card}", **values)
    if not made.paid:
        return _("You pass for free") if mine else _("{name} passes for free", **values)
    return _("You pass and pay 1") if mine else _("{name} passes, pays 1", **values)


def away(view: View) -> str:
    waits = view.status.paused == "absent"
    return _("The game waits for you.") if waits else _("A bot is playing for you.")


def last_action(made: events.Move) -> str:
    if made.card:
        return _("played {card}", card=mark(made.card))
    return _("passed, paid 1") if made.paid else _("passed")


def past_name(name: str) -> str:
    """Return a name from a finished game, whose player may have been deleted since."""
    return _("A deleted player") if name == FORGOTTEN_NAME else clean(name)


def final_names(view: View) -> list[str]:
    names = view.game_over.names if view.game_over else []
    return [past_name(name) for name in names] or [view.name(n) for n in range(view.rules.players)]


def game_won(view: View) -> str:
    winners = view.game.leaders
    names = final_names(view)
    most = chips(view.game.chips[winners[0]])
    if len(winners) > 1:
        everyone = listed([names[seat] for seat in winners])
        return _("{names} share the win, with {chips} each.", names=everyone, chips=most)
    if winners == [view.seat] and names[winners[0]] == view.name(winners[0]):
        return _("You win the game, with {chips}!", chips=most)
    return _("{name} wins the game, with {chips}.", name=names[winners[0]], chips=most)


def own_summary(view: View) -> events.SeatSummary | None:
    """Return the player's part of a finished game's summary, if their choices were graded."""
    summary = view.game_over.summary if view.game_over else None
    own = summary.seats[view.seat] if summary and view.seat is not None else None
    return own if own and own.good is not None else None


def what_others_get(own: events.SeatSummary) -> str:
    return _(
        "A careful player gets about {careful}, and a careless one {careless}.",
        careful=own.careful,
        careless=own.careless,
    )


def why_it_ended(view: View) -> str:
    names = final_names(view)
    broke = [names[seat] for seat, held in enumerate(view.game.chips) if not held]
    rounds = view.game.round
    if not broke:
        return _n("The game was set to {n} round.", "The game was set to {n} rounds.", rounds)
    if not view.game.moves:
        return _("The ante took a last chip, so sudden death ended the game at the deal.")
    who = listed(broke)
    return _n("{names} ran out of chips.", "{names} ran out of chips.", len(broke), names=who)


def why_not(view: View, card: Card) -> str:
    """Say why a card cannot be played now. Return the empty string if it can."""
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


def claim(newcomer: str, holder: str, host_may_give: bool) -> str:
    how = _("Only someone who was here before, or the administrator, can give them that seat.")
    if host_may_give:
        how = _("The host can give them that seat from the menu.")
    return f"{_('{newcomer} may be {name}.', newcomer=newcomer, name=holder)} {how}"


def name_in_a_list(row: events.Score | events.Entrant | events.Record | events.DailyResult) -> str:
    """Return a row's name. The server gives namesakes their ids, which tell them apart."""
    name = isolated(row.name)
    return f"#{row.player} {name}" if row.player else name
