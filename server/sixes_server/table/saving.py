"""A table into a fact, and back after a restart. Its game records itself: see `match.py`."""

from collections.abc import Mapping

from msgspec.structs import replace

from sixes_server.players import Player
from sixes_server.store import facts
from sixes_server.table.context import Context
from sixes_server.table.game.match import Match
from sixes_server.table.seats.seating import Seat, Spectator
from sixes_server.table.table import Table


def save(table: Table) -> None:
    fact = as_fact(table)
    if fact != table.saved:
        table.outbox.record(fact)
        table.saved = fact


def restore(
    context: Context, live: facts.LiveTable, players: Mapping[int, Player], now: float
) -> Table:
    """Rebuild a stored table, with everyone offline. Nothing is recorded, so its age is kept."""
    saved = live.table
    table = Table(context, saved.code, saved.setup)
    seating = table.seating
    for number, each in enumerate(saved.seats):
        if each:
            player = players[each.player] if each.player else None
            seating.seats[number] = Seat(
                each.name,
                player,
                each.level,
                dropped_at=now if player else None,
                contribution=each.contribution,
                ready=each.ready,
                first_round=each.first_round,
                trusted=each.trusted,
            )
    for watcher in saved.spectators:
        seating.spectators[players[watcher.player]] = Spectator(watcher.promised, dropped_at=now)
    table.host.owner = None if saved.owner is None else seating[saved.owner].player
    table.host.maker = saved.maker
    table.host.rightful_owner = saved.rightful_owner
    table.chat_since = saved.chat_since
    table.invited.extend(saved.invited)
    table.tonight.scores.update(saved.tonight)
    table.queue.restore(saved.queue)
    table.last_game = saved.last_game
    table.absence.on_break = saved.on_break
    table.hands_seen.update(saved.hands_seen)
    table.kicked.extend(saved.kicked)
    table.next_secret = saved.secret
    table.turn = saved.turn
    if live.game:
        table.match = Match.restore(context, saved, live.game, dict(seating.audience()))
        table.turn = max(saved.turn, live.game.dealt.turn)
    table.absence.review(now, playing=table.phase == "playing")
    table.since = table.paused_at = now - live.idle_seconds
    return table


def set_aside(table: Table) -> None:
    """Keep one person's unfinished game against bots, whose table is about to close."""
    people = [seat.player for seat in table.seating.people().values() if seat.player]
    if table.phase == "playing" and len(people) == 1:
        table.outbox.record(facts.GameSetAside(people[0].id, as_fact(table)))


def take_up(
    context: Context, aside: facts.LiveTable, player: Player, code: str, now: float
) -> Table:
    """Restore a game that was set aside. Its player's id may have changed since, by a merge."""
    saved = replace(
        aside.table,
        code=code,
        setup=replace(aside.table.setup, origin=player.address),
        spectators=[],
        chat_since=context.messenger.latest,
    )
    players = {seat.player: player for seat in saved.seats if seat and seat.player}
    table = restore(context, replace(aside, table=saved), players, now)
    assert table.match is not None
    context.outbox.record(facts.GameTakenUp(table.match.id))
    return table


def as_fact(table: Table) -> facts.TableSet:
    owner = table.host.owner
    return facts.TableSet(
        code=table.code,
        setup=table.setup,
        seats=[_seat_as_fact(seat) if seat else None for seat in table.seating.seats],
        owner=table.seating.number_of(owner) if owner else None,
        on_break=table.absence.on_break,
        turn=table.turn,
        game=table.match.id if table.match else None,
        secret=table.next_secret,
        hands_seen=dict(table.hands_seen),
        kicked=list(table.kicked),
        maker=table.host.maker,
        rightful_owner=table.host.rightful_owner,
        tonight=dict(table.tonight.scores),
        queue=table.queue.saved(),
        last_game=table.last_game,
        tally=table.match.tally.saved() if table.match and table.match.tally else None,
        spectators=[
            facts.SavedSpectator(player.name, player.id, spectator.promised, player.asked_for)
            for player, spectator in table.seating.spectators.items()
            if not player.script
        ],
        invited=list(table.invited),
        chat_since=table.chat_since,
    )


def _seat_as_fact(seat: Seat) -> facts.SavedSeat:
    player = seat.player
    if player is None:
        return facts.SavedSeat(seat.name, None, seat.level, None)
    return facts.SavedSeat(
        seat.name,
        player.id,
        seat.level,
        seat.contribution,
        asked_for=player.asked_for,
        script=player.script,
        ready=seat.ready,
        first_round=seat.first_round,
        trusted=seat.trusted,
    )
