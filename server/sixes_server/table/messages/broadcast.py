"""What a table tells whom. Only this and `snapshot.py` put a hidden card in a message."""

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.framing import frame
from sixes_server.outbox import Link
from sixes_server.players import Player
from sixes_server.table.messages import snapshot
from sixes_server.table.table import Table


def tell_all(table: Table, event: events.Event) -> None:
    table.outbox.tell_all(table.shown.links, event)


def chat(table: Table, said: events.Said) -> None:
    people = (link for link in table.shown.links if not table.seating.is_screen(link))
    table.outbox.tell_all(people, said)


def everything(table: Table, now: float) -> None:
    """The whole table to everyone, and any open turn."""
    show_table(table)
    if table.turn_open:
        turn(table, now)


def changes(table: Table, now: float, newcomer: Player | None) -> None:
    """Show a newcomer the table, and tell the others only what that changed."""
    shown, outbox = table.shown, table.outbox
    shown.links = table.seating.links()
    link = newcomer.link if newcomer else None
    if (status := snapshot.status(table)) != shown.status:
        shown.status = status
        outbox.tell_all((other for other in shown.links if other is not link), status)
    if link:
        seat = shown.links[link]
        _show(table, link, seat)
        if table.turn_open:
            _tell_turn(table, {link: seat}, now)


def dealt(table: Table, now: float) -> None:
    assert table.match is not None
    game, proof, commitment = table.game.face_up, table.match.proof(), table.commitment
    if game.round == 1 or seats_changed(table):
        show_table(table)
    else:
        changes(table, now, None)
    for link, seat in table.shown.links.items():
        hand = [] if seat is None else table.game.hands[seat]
        news = events.Dealt(game.round, game.dealer, hand, game.chips, game.pot, proof, commitment)
        table.outbox.tell(link, news)


def moved(table: Table, move: events.Move) -> None:
    news = events.Played(move.seat, move.card) if move.card else events.Passed(move.seat, move.paid)
    table.outbox.tell_all(table.shown.links, news)


def turn(table: Table, now: float) -> None:
    _tell_turn(table, table.shown.links, now)


def show_table(table: Table) -> None:
    shown = table.shown
    shown.links = table.seating.links()
    shown.seats, shown.status = _seats(table), snapshot.status(table)
    for link, seat in shown.links.items():
        _show(table, link, seat)


def _show(table: Table, link: Link, seat: int | None) -> None:
    whole = snapshot.for_seat(table, seat)
    table.outbox.tell(link, replace(whole, chat=[]) if table.seating.is_screen(link) else whole)


def seats_changed(table: Table) -> bool:
    return table.shown.seats != _seats(table)


def _seats(table: Table) -> object:
    seating = table.seating
    seats = [seat and (seat, seat.name, seat.away, seat.ready) for seat in seating.seats]
    people = (player for player, seat in seating.audience() if seat is not None)
    return seating.host, seats, [(each.script, seating.claimed_by(each)) for each in people]


def _tell_turn(table: Table, links: dict[Link, int | None], now: float) -> None:
    game, limit = table.game, table.setup.turn_seconds
    seconds = None
    if limit and not table.paused:
        seconds = round(min(limit, max(0.0, table.since + limit - now)), 1)
    public = frame(events.Turn(table.turn, game.seat, seconds))
    private = frame(events.Turn(table.turn, game.seat, seconds, game.playable()))
    frames = table.outbox.frames
    for link, seat in links.items():
        frames[link].append(private if seat == game.seat else public)
