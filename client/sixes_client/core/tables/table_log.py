"""Turning a table's messages into entries for the log."""

from sixes_client.core.state import log_entries
from sixes_client.core.state.log import Log
from sixes_client.core.state.log_entries import Person
from sixes_client.core.state.session import Somebody
from sixes_protocol import events
from sixes_protocol.text import clean
from sixes_protocol.view import Sitter, View


def move(view: View, number: int) -> log_entries.Moved:
    """Describe one of this round's moves, counted from 0."""
    made = view.game.moves[number]
    mine = made.seat == view.seat
    return log_entries.Moved(made, view.name(made.seat), mine, view.made_for.get(number))


def round_end(view: View) -> log_entries.RoundWon | log_entries.SuddenDeath:
    result = view.round_over
    if result is None:
        return log_entries.SuddenDeath()
    return log_entries.RoundWon(
        view.name(result.winner),
        mine=result.winner == view.seat,
        by_bot=len(view.game.moves) - 1 in view.made_for,
        card=view.game.moves[-1].card or "",
        pot=result.pot,
        penalty=view.rules.penalty,
    )


def won_the_round(view: View) -> bool:
    return view.round_over is not None and view.round_over.winner == view.seat


def add_snapshot(log: Log, before: View | None, now: View) -> bool:
    """Log what a snapshot shows that was not known. Return whether that includes any move."""
    known_moves = 0
    if before:
        _add_people(log, before, now)
        add_status(log, before.status, before.sitters, now)
        if (before.game_number, before.game.round) == (now.game_number, now.game.round):
            known_moves = len(before.game.moves)
    for number in range(known_moves, len(now.game.moves)):
        log.add(move(now, number))
    return len(now.game.moves) > known_moves


def add_status(log: Log, before: events.Status, sat: list[Sitter | None], view: View) -> None:
    """Log a change of status. `sat` is who had the seats when the old one was true."""
    now = view.status
    was_offline = {_key(each) for seat in before.offline if (each := sat[seat])}
    was_online = {_key(each) for each in sat if each} - was_offline
    for seat, sitter in enumerate(view.sitters):
        if seat == view.seat:  # The player is told of their own link in other words.
            continue
        if sitter and seat in now.offline and _key(sitter) in was_online:
            log.add(Person(sitter.name, "drops"))
        elif sitter and seat not in now.offline and _key(sitter) in was_offline and not sitter.bot:
            log.add(Person(sitter.name, "reconnects"))
    watched = {_key(each): each for each in before.spectators}
    for spectator in now.spectators:
        name = clean(spectator.name)
        old = watched.get(_key(spectator))
        if old is None:
            log.add(Person(name, "watches"))
        elif old.name != spectator.name:
            log.add(log_entries.Renamed(clean(old.name), name))
        if spectator.claims is not None and (old is None or old.claims is None):
            may_give = spectator.claims not in now.owner_gives
            log.add(log_entries.Claimed(name, view.name(spectator.claims), may_give))
    if before.paused != now.paused:
        log.add(log_entries.StateChanged("paused" if now.paused else "resumed"))


def _add_people(log: Log, before: View, now: View) -> None:
    with_bots = before.phase == now.phase == "waiting"  # At other times, they only fill gaps.
    were, are = (
        {_key(each): each for each in view.sitters if each and (with_bots or not each.bot)}
        for view in (before, now)
    )
    still_here = are.keys() | {_key(each) for each in now.status.spectators}
    names_in_seats = {each.name for each in are.values()}
    for key, old in were.items():
        # A seat that is given keeps its name, and "Bo has left" would confuse.
        if key not in still_here and old.name not in names_in_seats:
            log.add(Person(old.name, "leaves"))
    for key, new in are.items():
        if entry := _change_in(were.get(key), new):
            log.add(entry)
    old_host = before.sitters[before.host]
    host = now.sitters[now.host]
    if host and not now.hostless and (old_host is None or _key(old_host) != _key(host)):
        log.add(Person(host.name, "hosts"))


def _change_in(old: Sitter | None, new: Sitter) -> log_entries.LogEntry | None:
    if old is None:
        return Person(new.name, "sits")
    if old.name != new.name:
        return log_entries.Renamed(old.name, new.name)
    if old.away != new.away:
        return Person(new.name, "goes away" if new.away else "is back")
    if new.ready and not old.ready:
        return Person(new.name, "is ready")
    return None


def _key(somebody: Somebody) -> int | str:
    """Know a person by their id. A bot has none."""
    return somebody.player or clean(somebody.name)
