"""What anyone at a table may ask: moves, hints, a part in the deal, a stand-in, a seat."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.bots import advice
from sixes_server.sender import Sender
from sixes_server.tables.changes import making_moves, people, starting


def play(sender: Sender, request: requests.Play) -> None:
    if refusal := making_moves.move(sender.table, request.turn, request.card, sender.now):
        raise refusal


def pass_turn(sender: Sender, request: requests.Pass) -> None:
    if refusal := making_moves.move(sender.table, request.turn, None, sender.now):
        raise refusal


def hint(sender: Sender, request: requests.Hint) -> events.Hint:
    table = sender.table
    if not table.setup.hints:
        raise Refusal(Code.NO_HINTS, "This table plays without hints.")
    view = table.game.view(table.game.seat)
    if not view.playable:
        raise Refusal(Code.NOT_NOW, "No card fits, so there is nothing to choose.")
    if table.match and table.match.scorer.tally:
        table.match.scorer.tally.note_hint()
    return advice.hint(table.turn, view)


def cost_of_offer(sender: Sender) -> int:
    """Return what a contribution costs. A seat's first offer to a deal is as free as a move."""
    seat = sender.table.seating.seat_of(sender.player)
    return 1 if seat and seat.contribution else 0


def contribute(sender: Sender, request: requests.Contribute) -> events.Contributed:
    table = sender.table
    seat = table.seating.seat_of(sender.player)
    if seat is None or request.commitment != table.commitment:
        raise Refusal(
            Code.STALE_COMMITMENT, "Only a seated player contributes, and only to the next deal."
        )
    seat.contribution = request.contribution
    return events.Contributed(request.commitment, request.contribution)


def away(sender: Sender, request: requests.Away) -> None:
    if request.away:
        sender.table.kind.check_shared()
    people.set_away(sender.table, sender.player, request.away, sender.now)


def ready(sender: Sender, request: requests.Ready) -> None:
    table = sender.table
    if table.kind.tournament:
        raise Refusal(Code.NOT_NOW, "A tournament's organiser starts its games.")
    is_to_play = table.seating.seat_of(sender.player) or sender.player in starting.exchanges(table)
    if table.phase == "playing" or not is_to_play:
        raise Refusal(Code.NOT_NOW, "Only a seated player can be ready, and only between games.")
    starting.mark_ready(table, sender.player, request.ready, sender.now)


def queue(sender: Sender, request: requests.Queue) -> None:
    table = sender.table
    if table.kind.tournament:
        raise Refusal(Code.NOT_NOW, "The seats here are a tournament's. Enter it to get one.")
    if sender.player not in table.seating.spectators:
        raise Refusal(Code.ALREADY_SEATED, "You have a seat. Leave it first.")
    people.queue(table, sender.player, request.queue)
