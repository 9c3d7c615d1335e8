"""The open turn, and what the player can do about it."""

from math import inf

from sixes_client.core import words
from sixes_client.core.coach import advice
from sixes_client.core.state import State, Steps, Table, Turn, ask
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.view import View

FORCED_SECONDS = 1.8  # That is long enough to read why.
RESULT_SECONDS = 4.0
LAST_RESULT_SECONDS = 8.0
_NEXT_CARD_SECONDS = 0.3  # The move before it can then be seen.
_DOUBLED_SECONDS = 0.5  # Within this time, a key or a tap may be the second half of one.
_A_WAIT = 8.0  # After this many seconds, a player may be looking elsewhere.


def opened(state: State, table: Table, event: events.Turn) -> None:
    view = table.view
    again = event.turn == table.turn.number
    if not again:
        table.turn = Turn(event.turn, state.now)
    table.turn.ends_at = None if event.seconds is None else state.now + event.seconds
    if again or not view.my_turn:
        return
    needed = not view.away and not table.next_card
    # A phone is put down, or turned to its chat, however short the wait.
    is_on_a_phone = state.profile.browser and view.people_here > 1
    may_look_elsewhere = is_on_a_phone or state.pages.top or state.now - table.acted_at >= _A_WAIT
    if needed and state.preferences.bell and may_look_elsewhere:
        state.bells += 1
    if not view.playable or len(view.game.moves) >= view.rules.players:
        state.tell("")


def game_runs(state: State) -> bool:
    is_paused = state.table is None or state.table.view.status.paused
    return not is_paused and state.here.progress.online and not state.here.outage


def may_go_on(view: View) -> bool:
    """Return whether this player can start or resume.

    The host can. Where only scripts have seats, someone who watches can start them.
    """
    has_people = any(each and not each.bot and not each.script for each in view.sitters)
    return view.hosting or not (has_people or view.hostless or view.phase == "playing")


def can_move(state: State) -> bool:
    table = state.table
    return table is not None and table.view.my_turn and not table.turn.answered and game_runs(state)


def play(state: State, table: Table, card: Card | None, turn: int | None) -> None:
    """Play a card or, with none, pay for a forced pass. If it cannot be, say why."""
    view = table.view
    may_choose_ahead = view.game.in_play and not (view.my_turn or view.lesson or table.result)
    if table.missed and table.missed[0] == turn:
        state.tell(f"{table.missed[1]()}.")  # The tap was held up on its way.
    elif view.away and not can_move(state):
        state.tell(f"{words.away(view)} {_('Take your seat back to play.')}")
    elif card and card in view.playable and may_choose_ahead:
        _choose_next(state, table, card)
    elif card and (reason := words.why_not(view, card)):
        state.tell(reason)
    elif not game_runs(state):
        state.tell(_why_no_move(state, view))
    elif can_move(state) and turn == table.turn.number and (card or not view.playable):
        table.acted_at = state.now
        _send_move(state, table, card)


def _why_no_move(state: State, view: View) -> str:
    if view.seat is None:
        return _("You are watching this game.")
    if not state.here.progress.online:
        return complaints.not_connected()
    if view.status.paused:
        return _("The game is paused") + "."
    if outage := state.here.outage:
        return complaints.notice(outage)
    if not view.game.in_play:
        return _("This round is over.")
    return _("Your move is on its way.") if view.my_turn else _("It is not your turn yet.")


def _choose_next(state: State, table: Table, card: Card) -> None:
    """Choose the card for the next turn. It goes on fitting, since nobody else can play it."""
    if state.now - table.acted_at < _DOUBLED_SECONDS:
        return
    table.next_card = None if card == table.next_card else card
    goes = _("The {card} goes when your turn comes.", card=mark(card))
    state.tell(goes if table.next_card else _("You keep the {card} for now.", card=mark(card)))


def _send_move(state: State, table: Table, card: Card | None) -> None:
    assert table.view.turn is not None
    number = table.view.turn.turn
    table.turn.answered = True
    table.next_card = None
    state.tell("")
    state.send(requests.Play(number, card) if card else requests.Pass(number))


def forced_move_at(state: State, table: Table) -> float:
    """Return when a move that is no choice, or was chosen ahead, goes by itself."""
    view = table.view
    if not can_move(state) or view.away or view.lesson or _result_waits(table):
        return inf
    if table.next_card in view.playable:
        return table.turn.opened_at + _NEXT_CARD_SECONDS
    if len(view.playable) > state.preferences.autoplay:
        return inf
    # With quick bots the wait is short too, and it always beats the turn clock.
    wait = min(FORCED_SECONDS, 0.3 + 2 * view.options.pace, (view.options.turn_seconds or inf) / 2)
    return max(table.turn.opened_at, table.result_at) + wait


def make_forced_move(state: State, table: Table) -> None:
    playable = table.view.playable
    card = table.next_card if table.next_card in playable else next(iter(playable), None)
    _send_move(state, table, card)


def ask_for_hint(state: State, table: Table) -> None:
    if not table.view.options.hints:
        state.tell(_("This table plays without hints."))
    elif can_move(state):
        state.run(_hint(state, table))
    else:
        state.tell(_why_no_move(state, table.view))


def _hint(state: State, table: Table) -> Steps[None]:
    hint = yield from ask(requests.Hint(), events.Hint)
    if table is state.table and hint.turn == table.turn.number and hint.card in table.view.playable:
        table.turn.hinted = hint.card
        state.tell(advice.hint_in_words(table.view, hint), stays=True)


# Between rounds


def has_moved_on(table: Table) -> bool:
    return table.view.round_over is None or table.view.phase == "over"


def _result_waits(table: Table) -> bool:
    """Return whether a result stays until it has been read, as it does if nothing waits."""
    view = table.view
    is_alone = view.people_here == 1 and view.seat is not None and not view.away
    return table.result is not None and is_alone and not view.options.turn_seconds


def result_ends_at(table: Table) -> float:
    if not table.result or not has_moved_on(table) or _result_waits(table):
        return inf
    return table.result_at + (LAST_RESULT_SECONDS if table.view.phase == "over" else RESULT_SECONDS)


def put_result_away(table: Table) -> None:
    if has_moved_on(table):
        table.result = None


def go_on(state: State, table: Table) -> None:
    if state.now - table.result_at > _DOUBLED_SECONDS:
        put_result_away(table)
