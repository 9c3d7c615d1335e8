"""Turning a table's messages into entries for the log."""

from functools import partial

from sixes_client.core import words
from sixes_client.core.fairness import verdict_in_words
from sixes_client.core.scenes import Verdict
from sixes_client.core.state.log import Entry, Log
from sixes_client.core.state.session import Somebody
from sixes_client.text import phrases
from sixes_client.text.language import Words, _, _later
from sixes_client.text.notation import mark
from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.view import Sitter, View


def move(view: View, number: int) -> Entry:
    """Describe one of this round's moves, counted from 0."""
    made = view.game.moves[number]
    name = view.name(made.seat)
    mine = made.seat == view.seat
    made_for = view.made_for.get(number)
    entry = Entry(partial(words.move, made, name, mine, made_for), "move")
    entry.mine = mine and not made_for
    if entry.mine:
        entry.terse = str
    elif not mine and made.card:
        entry.terse = partial(str, f"{name}: {mark(made.card)}")
    elif not mine:
        entry.terse = _later("{name} passes", name=name)
    return entry


def dealt(view: View) -> Entry:
    round = view.game.round
    said = _later("Round {n}, dealt by {name}", n=round, name=view.name(view.game.dealer))
    return Entry(said, terse=_later("Round {n}", n=round))


def round_end(view: View) -> Entry:
    result = view.round_over
    if result is None:
        said = _later("Sudden death: the last chip is paid, and the pot goes to nobody.")
        return Entry(said, "result")
    name = view.name(result.winner)
    mine = result.winner == view.seat
    last = view.game.moves[-1]
    made_for = view.made_for.get(len(view.game.moves) - 1)
    penalty = view.rules.penalty

    def in_full() -> str:
        values = {"name": name, "card": mark(last.card or ""), "pot": phrases.chips(result.pot)}
        if made_for:
            said = f"{words.move(last, name, mine, made_for)}. {tersely()}"
        elif mine:
            said = _("You play your last card, {card}, and take the pot: {pot}.", **values)
        else:
            said = _("{name} plays their last card, {card}, and takes the pot: {pot}.", **values)
        if penalty:
            said += " " + _("Each card left costs {chips}.", chips=phrases.chips(penalty))
        return said

    def tersely() -> str:
        return _("{name} takes the pot: {pot}.", name=name, pot=phrases.chips(result.pot))

    return Entry(in_full, "result", None if mine else tersely)


def left_holding(view: View, seat: int, cards: list[Card]) -> Entry:
    name = view.name(seat)
    chips = view.game.chips[seat]

    def in_full() -> str:
        values = {"name": name, "chips": phrases.chips(chips), "cards": phrases.some_cards(cards)}
        if cards:
            return _("{name} has {chips}, and held: {cards}.", **values)
        return _("{name} has {chips}.", **values)

    def tersely() -> str:
        return _("You have {chips}.", chips=phrases.chips(chips))

    return Entry(in_full, "result", tersely if seat == view.seat else str)


def deal_checked(verdict: Verdict) -> Entry:
    said: Words = partial(verdict_in_words, verdict)
    if verdict == "unverified":
        said = _later(
            "Deal unverified: nothing is wrong, but this client had no part in the shuffle."
        )
    return Entry(said, "result", str if verdict == "verified" else None)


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
            log.note(_later("{name} lost the connection", name=sitter.name))
        elif sitter and seat not in now.offline and _key(sitter) in was_offline and not sitter.bot:
            log.note(_later("{name} is connected again", name=sitter.name))
    watched = {_key(each): each for each in before.spectators}
    for spectator in now.spectators:
        name = spectator.name
        old = watched.get(_key(spectator))
        if old is None:
            log.note(_later("{name} is watching", name=name))
        elif old.name != spectator.name:
            log.note(_later("{old} is now called {new}", old=old.name, new=name))
        if spectator.claims is not None and (old is None or old.claims is None):
            may_give = spectator.claims not in now.owner_gives
            log.note(partial(words.claim, name, view.name(spectator.claims), may_give))
    if before.paused != now.paused:
        log.note(_later("The game is paused") if now.paused else _later("The game goes on"))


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
            log.note(_later("{name} has left", name=old.name))
    for key, new in are.items():
        if change := _change_in(were.get(key), new):
            log.note(change)


def add_host(log: Log, before: View, now: View) -> None:
    old_host = before.sitters[before.host]
    host = now.sitters[now.host]
    is_back = now.host in before.status.offline  # It was theirs all along.
    is_new = host and (old_host is None or _key(old_host) != _key(host))
    if host and is_new and not (now.hostless or is_back):
        log.note(_later("{name} is now the host", name=host.name))


def _change_in(old: Sitter | None, new: Sitter) -> Words | None:
    name = new.name
    if old is None:
        return _later("{name} sits down", name=name)
    if old.name != name:
        return _later("{old} is now called {new}", old=old.name, new=name)
    if new.away and not old.away:
        return _later("{name} is away", name=name)
    if old.away and not new.away:
        return _later("{name} is back", name=name)
    if new.ready and not old.ready:
        return _later("{name} is ready", name=name)
    return None


def _key(somebody: Somebody) -> int | str:
    """Know a person by their id. A bot has none."""
    return somebody.player or somebody.name
