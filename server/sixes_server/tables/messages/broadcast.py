"""What a table tells whom. Only this and `snapshot.py` put a hidden card in a message."""

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.players.players import Player
from sixes_server.store.outbox import Link
from sixes_server.tables.messages import snapshot
from sixes_server.tables.table import Table


def tell_all(table: Table, event: events.Event) -> None:
    table.outbox.tell_all(table.shown.links, event)


def changes(table: Table, now: float) -> None:
    """Tell everyone what has changed since they were last told."""
    shown = table.shown
    outbox = table.outbox
    if shown.stale or shown.seats != _seats(table):
        show_table(table)
        if table.turn_open:
            turn(table, now)
        return
    shown.links = table.seating.links()
    askers = {player.link: player for player in shown.askers if player.link in shown.links}
    shown.askers.clear()
    if (status := snapshot.status(table)) != shown.status:
        shown.status = status
        outbox.tell_all((link for link in shown.links if link not in askers), status)
    for link, player in askers.items():
        assert link is not None
        _show(table, player, shown.links[link])
        if table.turn_open:
            _tell_turn(table, {link: shown.links[link]}, now)


def dealt(table: Table, now: float) -> None:
    assert table.match is not None
    game = table.game.face_up
    proof = table.match.proof()
    commitment = table.commitment
    shown = table.shown
    if game.round == 1 or shown.stale or shown.askers or shown.seats != _seats(table):
        show_table(table)
    else:
        changes(table, now)
    for link, seat in table.shown.links.items():
        hand = [] if seat is None else table.game.hands[seat]
        event = events.Dealt(game.round, game.dealer, hand, game.chips, game.pot, proof, commitment)
        table.outbox.tell(link, event)


def moved(table: Table, move: events.Move, made_for: events.MadeFor | None) -> None:
    event: events.Event
    if move.card:
        event = events.Played(move.seat, move.card, made_for)
    else:
        event = events.Passed(move.seat, move.paid, made_for)
    table.outbox.tell_all(table.shown.links, event)


def turn(table: Table, now: float) -> None:
    _tell_turn(table, table.shown.links, now)


def show_table(table: Table) -> None:
    shown = table.shown
    shown.links = table.seating.links()
    shown.seats = _seats(table)
    shown.status = snapshot.status(table)
    shown.stale = False
    shown.askers.clear()
    for player in table.seating.everyone():
        if player.link:
            _show(table, player, shown.links[player.link])


def _show(table: Table, player: Player, seat: int | None) -> None:
    whole = snapshot.for_seat(table, seat, player.record)
    table.outbox.tell(player.link, replace(whole, chat=[]) if player.screen else whole)


def _seats(table: Table) -> object:
    seating = table.seating
    seats = [seat and (seat, seat.name, seat.away, seat.ready) for seat in seating.seats]
    people = (player for player, seat in seating.audience() if seat is not None)
    return (
        table.host.seat,
        seats,
        [(each.id, each.script, seating.claimed_by(each)) for each in people],
    )


def _tell_turn(table: Table, links: dict[Link, int | None], now: float) -> None:
    game = table.game
    limit = table.setup.turn_seconds
    seconds = None
    if limit and not table.paused:
        seconds = round(min(limit, max(0.0, table.since + limit - now)), 1)
    others = (link for link, seat in links.items() if seat != game.seat)
    table.outbox.tell_all(others, events.Turn(table.turn, game.seat, seconds))
    own = (link for link, seat in links.items() if seat == game.seat)
    table.outbox.tell_all(own, events.Turn(table.turn, game.seat, seconds, game.playable()))
