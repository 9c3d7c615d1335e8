"""What a table tells whom. Only this file puts a hidden card in a message."""

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.options import option_fields
from sixes_server.players.players import Player
from sixes_server.store.outbox import Link
from sixes_server.tables.kinds import Lesson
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
    if (current := status(table)) != shown.status:
        shown.status = current
        outbox.tell_all((link for link in shown.links if link not in askers), current)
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
    shown.status = status(table)
    shown.stale = False
    shown.askers.clear()
    for player in table.seating.everyone():
        if player.link:
            _show(table, player, shown.links[player.link])


def _show(table: Table, player: Player, seat: int | None) -> None:
    whole = for_seat(table, seat, player.record)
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


def for_seat(table: Table, seat: int | None, receiver: int | None = None) -> events.Table:
    """Build the table as one seat sees it. With seat=None, as a spectator does.

    `receiver` is the id of the player who is marked as "you" in the score.
    """
    setup = table.setup
    match = table.match
    face_up = match.game.face_up if match else None
    host = table.host.seat or 0  # The protocol names a seat, even where nobody hosts.
    game, round, deal = _latest_deal(table)
    return events.Table(
        code=table.code,
        phase=table.phase,
        seat=seat,
        host=host,
        seats=[_occupant(table, number) for number in range(setup.rules.players)],
        round=round,
        dealer=face_up.dealer if face_up else host,
        pot=face_up.pot if face_up else 0,
        hand=list(match.game.hands[seat]) if match and seat is not None else [],
        moves=list(face_up.moves) if face_up else [],
        lesson=isinstance(setup.kind, Lesson),
        daily=setup.kind.challenge_date,
        game=game,
        deal=deal,
        commitment=table.commitment,
        status=table.shown.status,
        chat=[line.at_table() for line in table.context.feed.background(table.code)],
        history=match.history[-events.ROUNDS_OF_HISTORY :] if match else [],
        round_over=match.game.round_over() if match else None,
        game_over=match.result if match else None,
        hostless=table.host.nobody,
        tournament=setup.kind.tournament,
        tonight=table.tonight.best_first(receiver, table.context.night),
        bot_moves=[events.BotMove(*each) for each in match.made_for.items()] if match else [],
        **option_fields(setup),
    )


def _latest_deal(table: Table) -> tuple[int | None, int, events.Deal | None]:
    """Return the game, the round and the deal that a snapshot names.

    A table that waits again still names its last. The first release's client takes a deal that
    vanishes for one that the server has swapped.
    """
    if match := table.match:
        return match.id, match.game.face_up.round, match.proof()
    last = table.last_game
    return (last.game, last.round, last.deal) if last else (None, 0, None)


def status(table: Table) -> events.Status:
    seating = table.seating
    take_turns = table.setup.take_turns
    places = {player: place for place, player in enumerate(table.queue.in_order(take_turns), 1)}
    exchanges = table.queue.exchanges() if take_turns and table.phase != "playing" else {}
    return events.Status(
        table.paused,
        [number for number, seat in seating.people().items() if seat.offline],
        [
            events.Spectator(
                player.name,
                spectator.promised,
                claims=seating.claimed_by(player),
                script=player.script,
                queued=places.get(player),
                replaces=exchanges.get(player),
                ready=player.id in table.queue.ready,
                offline=spectator.dropped_at is not None,
                player=player.id,
            )
            for player, spectator in seating.spectators.items()
        ],
        _beyond_the_host(table),
    )


def _beyond_the_host(table: Table) -> list[int]:
    """Return the seats that someone claims, and that the host may not give."""
    seating = table.seating
    claimed = {seating.claimed_by(player) for player, _seat in seating.audience()}
    return [
        seat
        for seat in seating.people()
        if seat in claimed and not table.may_dispose_of(seat, table.host.player)
    ]


def listing(table: Table) -> events.Listing:
    seating = table.seating
    bots = len(table.seats_for(None)) if table.match else 0
    return events.Listing(table.code, table.phase, seating.names(), len(seating.empty()), bots)


def _occupant(table: Table, number: int) -> events.Occupant | None:
    seat = table.seating.seats[number]
    if seat is None:
        return None
    chips = table.setup.rules.chips
    cards = 0
    if table.match:
        face_up = table.game.face_up
        chips = face_up.chips[number]
        cards = face_up.cards[number]
    player = seat.player
    if player is None:
        return events.Occupant(seat.name, chips, cards, bot=True, away=False, level=seat.level)
    claims = table.seating.claimed_by(player)
    return events.Occupant(
        seat.name,
        chips,
        cards,
        False,
        seat.away,
        script=player.script,
        claims=claims,
        ready=seat.ready,
        player=player.id,
    )
