"""A game's course at a table: the start, each deal, each move, and the end."""

from contextlib import suppress

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.tables import messages, settling
from sixes_server.tables.game.match import Match
from sixes_server.tables.settling import review
from sixes_server.tables.table import Table


def mark_ready(table: Table, player: Player, ready: bool, now: float) -> None:
    if seat := table.seating.seat_of(player):
        seat.ready = ready
        seat.away = False
    else:
        table.queue.ready = [id for id in table.queue.ready if id != player.id]
        table.queue.ready += [player.id] * ready
    table.show_to(player)
    start_if_ready(table, now)


def clear_ready_mark(table: Table, player: Player) -> None:
    if seat := table.seating.seat_of(player):
        seat.ready = False


def start_if_ready(table: Table, now: float, *, await_stragglers: bool = False) -> None:
    """Start a game if nobody is awaited.

    After an outage people trickle back. With `await_stragglers`, the first of them do not start
    without the rest.
    """
    if table.phase == "playing":
        return
    settling.serve_queue(table, now)  # Whoever gets a seat by this change is awaited too.
    # Most scripts never say that they are ready, and so neither count nor are awaited.
    people = {n: it for n, it in table.seating.people().items() if it.ready or not it.script}
    # Whoever takes a turn answers for that seat, and whoever sits out is not awaited.
    coming = exchanges(table)
    staying = [seat for number, seat in people.items() if number not in coming.values()]
    marks = [each.id in table.queue.ready for each in coming if each.link and not each.script]
    is_anyone_here = bool(marks) or any(not seat.absent for seat in staying)
    marks += [it.ready for it in staying if not (it.away if await_stragglers else it.absent)]
    if len(staying) + len(coming) >= 2 and is_anyone_here and all(marks):
        with suppress(Refusal):  # The host's `start` is told why.
            table.context.storage_limit.check(table.setup.origin, now)
            start(table, now)


def exchanges(table: Table) -> dict[Player, int]:
    return table.queue.exchanges() if table.setup.take_turns else {}


def start(table: Table, now: float) -> None:
    seating = table.seating
    if table.setup.take_turns:
        _change_places(table, now)
    for number in seating.empty():
        seating.add_bot(number)
    for seat in seating.people().values():
        seat.ready = False
    table.queue.ready = []
    table.host.review()
    table.last_game = None
    dealer = table.host.seat or 0
    table.match = Match.begin(table.context, table.code, table.setup, dealer, table.tonight.id)
    table.tonight.id = table.match.scorer.evening
    deal(table, now)


def _change_places(table: Table, now: float) -> None:
    seating = table.seating
    exchanges = table.queue.exchanges()
    table.host.pass_on_from(exchanges.values())
    for player, number in exchanges.items():
        before = seating[number]
        assert before.player is not None
        seating.sit(player, number, now)
        # It was acknowledged, so their client will look for it in the deal that it now watches.
        seating[number].contribution = before.contribution
        seating.watch(before.player)
        seating.spectators[before.player].dropped_at = before.dropped_at
        table.queue.note_exchange(player, before.player)
        table.tell(player, "seated")
        table.tell(before.player, "turns", about=player)


def deal(table: Table, now: float) -> None:
    assert table.match is not None
    _seat_those_waiting(table, now)
    table.context.storage_limit.charge(table.setup.origin, now)
    table.hands_seen.clear()
    table.turn += 1
    table.match.deal(table.next_secret, table.seating.take_contributions(), table.turn)
    table.next_secret = table.context.randomness.secret()
    review(table, now)  # The deal is announced before it can end, so this cannot wait.
    table.since = now
    messages.dealt(table, now)
    if table.turn_open:
        messages.turn(table, now)
    else:  # Sudden death, at the ante.
        _end_round(table, None, game_over=True, now=now)


def move(table: Table, turn: int, card: Card | None, now: float) -> Refusal | None:
    """Make the move of the person in turn, where no card is a pass. A refusal changes nothing."""
    if turn != table.turn:
        return Refusal(Code.STALE_TURN, f"That move is not for the open turn, number {table.turn}.")
    if table.absence.on_break:
        return table.game.refusal_of(card) or Refusal(Code.PAUSED, "The host has paused the game.")
    seat = table.seat_in_turn
    if refusal := _move(table, card, now, by_bot=False):
        return refusal
    if card is not None:  # Clients pass by themselves, so a pass shows no sign of life.
        seat.timeouts = 0
    if seat.away:
        seat.away = False
        table.show_to_all()
    return None


def move_by_bot(table: Table, now: float) -> None:
    """Have a bot move, for its own seat or for a person who is away or out of time."""
    assert table.match is not None
    seat = table.seat_in_turn
    made_for: events.MadeFor | None = None
    if seat.player:
        made_for = "away" if seat.away else "clock"
        if seat.offline and not seat.told_of_stand_in:
            seat.told_of_stand_in = True
            table.tell(seat.player, "stood_in")
    card = table.match.bot_move(seat.level)
    if refusal := _move(table, card, now, by_bot=True, made_for=made_for):
        raise RuntimeError(f"a bot's move was refused: {refusal.code}")


def _move(
    table: Table,
    card: Card | None,
    now: float,
    *,
    by_bot: bool,
    made_for: events.MadeFor | None = None,
) -> Refusal | None:
    assert table.match is not None
    outcome = table.match.move(card, by_bot, made_for, next_turn=table.turn + 1)
    if isinstance(outcome, Refusal):
        return outcome
    table.turn += 1
    table.since = now
    messages.moved(table, outcome.move, made_for)
    if outcome.round_over or outcome.game_over:
        _end_round(table, outcome.round_over, outcome.game_over, now)
    else:
        messages.turn(table, now)
    return None


def _end_round(
    table: Table, round_over: events.RoundOver | None, game_over: bool, now: float
) -> None:
    match = table.match
    assert match is not None
    if round_over:
        messages.tell_all(table, round_over)
    if (proof := match.proof()) and proof.secret:
        messages.tell_all(table, events.Revealed(proof.secret))
    if game_over:
        _end_game(table, match, now)


def _end_game(table: Table, match: Match, now: float) -> None:
    seating = table.seating
    context = table.context
    people = {player: seat for player, seat in seating.audience() if seat is not None}
    scores = match.finish(seating.names(), people)
    assert match.result is not None
    messages.tell_all(table, match.result)
    _tournament, stage = table.kind.tournament_game
    results = []
    for player, seat in people.items():
        if score := scores.get(seat):
            if len(match.scorer.stints[seat].cards) == 1:  # A seat that was given is recounted.
                results.append(Result(player.record, player.name, stage or 0, score))
            if player.link is None:
                context.feed.notify(player, "game_ended", table.code, place=score.place)
    if not (match.result.challenge and match.result.challenge.again):
        table.tonight.add(results, context.night)
    table.ended.append(results)
    table.queue.note_game()
    _seat_those_waiting(table, now)
    for player in table.queue.in_order(table.setup.take_turns):
        # Someone who has waited a whole game for a seat has the full time to come and take it.
        spectator = seating.spectators[player]
        if player.link is None and not spectator.hold_extended:
            spectator.dropped_at = now
            spectator.hold_extended = True
    table.show_to_all()


def _seat_those_waiting(table: Table, now: float) -> None:
    for player, spectator in list(table.seating.spectators.items()):
        if spectator.promised is not None:
            table.seating.sit(player, spectator.promised, now)
            table.tell(player, "seated")
