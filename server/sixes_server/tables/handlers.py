"""The requests that act at one table: its host's, and then anyone's."""

from msgspec import structs

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.options import TableOptions, changed_fields, option_fields
from sixes_server.bots import advice
from sixes_server.players.players import Player
from sixes_server.sender import Sender, someone_else
from sixes_server.tables.changes import clock, identities, people, playing
from sixes_server.tables.kinds import Setup
from sixes_server.tables.table import LastGame, Table, remember


def setup_from(options: TableOptions, creator: Player) -> Setup:
    return Setup(**option_fields(options), origin=creator.address)


def check_between_games(table: Table) -> None:
    table.kind.check_changeable()
    if table.phase == "playing":
        raise Refusal(Code.NOT_NOW, "That has to wait until this game is over.")


def configure(sender: Sender, request: requests.Configure) -> None:
    table = sender.table
    check_between_games(table)
    setup = structs.replace(table.setup, **changed_fields(table.setup, request))
    seated = len(table.seating.people())
    if seated > setup.rules.players:
        raise Refusal(Code.TABLE_FULL, f"{seated} people are seated, so keep as many seats.")
    seating = table.seating
    old = table.setup
    if setup.rules != old.rules:
        _put_result_away(table)
        seating.resize(setup.rules.players)
    if setup.bots != old.bots:
        seating.set_level(setup.bots)
    if setup != old:  # They were ready for another game.
        for seat in seating.people().values():
            seat.ready = False
    table.setup = setup
    table.show_to_all()
    if setup.private and not old.private:
        sender.server.lobby.hide(table)


def _put_result_away(table: Table) -> None:
    """Stop showing the last result, which holds only for the rules and seats that it had."""
    match = table.match
    seating = table.seating
    if match is None:
        return
    table.last_game = LastGame(match.id, match.game.face_up.round, match.proof())
    table.match = None
    for number in seating.bots():
        if seating[number].level == seating.level:  # The start brings back as many as are needed.
            seating.vacate(number, for_a_bot=False)


def kick(sender: Sender, request: requests.Kick) -> None:
    table = sender.table
    other = someone_else(sender, request.name)
    seat = table.seating.seat_of(other)
    if seat and other is table.host.appointed and seat.offline and not seat.away:
        # The role is lent at once, but a moment offline must not cost anyone their own table.
        raise Refusal(Code.NOT_HOST, f"{other.name} has only just dropped. Try again shortly.")
    if not seat and other.id == table.host.returns_to:
        raise Refusal(Code.NOT_HOST, f"This is {other.name}'s table, once they have a seat.")
    if (number := table.seating.number_of(other)) is not None:
        identities.check_trusted(table, number, sender.player)
    remember(table.kicked, other.id)
    sender.server.lobby.remove(other, "kicked", sender.now)


def give_seat(sender: Sender, request: requests.GiveSeat) -> None:
    # Never to the sender: whoever hosts for the moment would get a seat by its name alone.
    newcomer = someone_else(sender, request.name)
    sender.server.lobby.give_seat(sender.table, newcomer, sender.player, sender.now)


def hand_over(sender: Sender, request: requests.HandOver) -> None:
    table = sender.table
    other = someone_else(sender, request.name)
    seat = table.seating.seat_of(other)
    if seat is None or seat.script or seat.absent:
        raise Refusal(Code.NOT_NOW, "Only a person who is present, and has a seat, can host.")
    table.host.hand_over(sender.player, other)
    table.show_to(sender.player)


def check_empty_seat(sender: Sender, request: requests.AddBot) -> None:
    if not sender.table.seating.empty():
        raise Refusal(Code.TABLE_FULL, "Every seat is taken.")


def add_bot(sender: Sender, request: requests.AddBot) -> None:
    seating = sender.table.seating
    seating.add_bot(seating.empty()[0], request.level)


def remove_bot(sender: Sender, request: requests.RemoveBot) -> None:
    table = sender.table
    if request.seat not in table.seating.bots():
        raise Refusal(Code.NOT_NOW, "Only a bot can be removed.")
    check_between_games(table)
    _put_result_away(table)
    table.seating.vacate(request.seat, for_a_bot=False)


def start(sender: Sender, request: requests.Start) -> None:
    if sender.table.phase == "playing":
        raise Refusal(Code.NOT_NOW, "The game has already started.")
    sender.table.kind.check_shared()
    sender.server.storage_limit.check(sender.table.setup.origin, sender.now)
    playing.start(sender.table, sender.now)


def pause(sender: Sender, request: requests.Pause) -> None:
    table = sender.table
    if table.phase != "playing" or table.paused == "break":
        raise Refusal(Code.NOT_NOW, "There is no running game to pause.")
    table.absence.on_break = True


def pace(sender: Sender, request: requests.Pace) -> None:
    sender.table.setup = structs.replace(sender.table.setup, pace=request.pace)
    sender.table.show_to_all()


def resume(sender: Sender, request: requests.Resume) -> None:
    if not sender.table.paused:
        raise Refusal(Code.NOT_NOW, "The game is not paused.")
    clock.resume(sender.table, sender.now)


def play(sender: Sender, request: requests.Play) -> None:
    if refusal := playing.move(sender.table, request.turn, request.card, sender.now):
        raise refusal


def pass_turn(sender: Sender, request: requests.Pass) -> None:
    if refusal := playing.move(sender.table, request.turn, None, sender.now):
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
    is_to_play = table.seating.seat_of(sender.player) or sender.player in playing.exchanges(table)
    if table.phase == "playing" or not is_to_play:
        raise Refusal(Code.NOT_NOW, "Only a seated player can be ready, and only between games.")
    playing.mark_ready(table, sender.player, request.ready, sender.now)


def queue(sender: Sender, request: requests.Queue) -> None:
    table = sender.table
    if table.kind.tournament:
        raise Refusal(Code.NOT_NOW, "The seats here are a tournament's. Enter it to get one.")
    if sender.player not in table.seating.spectators:
        raise Refusal(Code.ALREADY_SEATED, "You have a seat. Leave it first.")
    people.queue(table, sender.player, request.queue)
