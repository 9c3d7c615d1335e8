"""Following a table: its snapshots, and the moves between them. Each raises InvalidGameData."""

from copy import deepcopy
from typing import assert_never

from sixes_client.core import log_words
from sixes_client.core.chat import chat, notifications
from sixes_client.core.intents import Open
from sixes_client.core.pages import new_table
from sixes_client.core.results import transfers
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State, Table, log_entries
from sixes_client.core.state.progress import GoTo
from sixes_client.core.tables import table_log, turns
from sixes_client.core.tables.table_scene import shown_verdict
from sixes_client.core.tournaments import tournament_messages
from sixes_protocol import events, requests
from sixes_protocol.view import View


def snapshot(state: State, session: Session, event: events.Table) -> None:
    view = View.of(event)
    if session.table and session.table.view.code == view.code:
        table = session.table
        before = session.table.view
    else:
        table = Table(view, state.now)
        before = None
    if view.away or not before or len(before.game.moves) != len(view.game.moves):
        table.moved_at = table.next_card = None  # The game has gone on without this player.
    session.table = table
    table.view = view
    table.score_due = False
    if view.phase == "over" and not view.lesson:
        table.last_game = view.game_number
    if session.role == "host" and view.hosting and not (view.lesson or view.daily):
        new_table.remember_hosted(state, view.options)
    state.log.enter(view.code)
    for said in event.chat:
        chat.heard(state, session, said, background=True)
    has_missed_moves = table_log.add_snapshot(state.log, before, view)
    if has_missed_moves and state.profile.visual:  # They would push missed chat out of sight.
        state.log.put_unseen_last()
    if before:
        _follow_changes(state, before, view)
    else:
        session.lobby.invitations.pop(view.code, None)
        tournament_messages.sat_at(state, session, view.tournament)
    _follow_deal(state, session, view)
    same_game = before is not None and before.game_number == view.game_number
    if not same_game:
        table.result = None
    seen = same_game and before and before.round_over
    if view.round_over and view.phase == "playing" and not seen:
        _show_result(state, session, table)
        _check_deal(state, session, table)
    _follow_destination(state, session, view, is_new=before is None)


def _follow_destination(state: State, session: Session, view: View, *, is_new: bool) -> None:
    progress = session.progress
    is_answer = is_new and not session.pending.has("destination")
    is_waiting_room = view.phase == "waiting"
    granted = progress.reached(view.code, is_answer=is_answer, is_waiting_room=is_waiting_room)
    if isinstance(granted, GoTo) and granted.queue and view.seat is None:
        state.send(requests.Queue(True))
    if progress.dealing and not session.pending.has("destination"):
        state.send(requests.Start(), "destination")


def _follow_changes(state: State, before: View, view: View) -> None:
    too_late = view.phase == "playing" or not view.hosting
    if state.pages.form and too_late:
        state.pages.close_all()
    in_a_game = before.phase == view.phase == "playing"  # Only the pace can change in one.
    if not in_a_game and before.options != view.options:
        notifications.announce(state, log_entries.OptionsChanged(before.options, view.options))
    if view.game_over is None:  # These pages were about the game that had ended.
        state.pages.close_if(lambda page: page in (Open("figures"), Open("last game")))
    _withdraw_offer(state, view)
    if view.seat is None and view.open_seats and not before.open_seats:
        freed = log_entries.StateChanged("seat free in a game" if in_a_game else "seat free")
        notifications.announce(state, freed)


def fold(state: State, session: Session, table: Table, event: events.InPlay) -> None:
    if isinstance(event, events.Dealt | events.GameOver) and table.deal_unchecked:
        _check_deal(state, session, table)  # The secret was due by now.
    view = table.view
    status = table.view.status
    crowded = table.view.crowded
    view.apply(event)
    match event:
        case events.Dealt():
            table.dealt_at = state.now
            table.next_card = None
            state.log.add(log_entries.Dealt(view.game.round, view.name(view.game.dealer)))
            _follow_deal(state, session, view)
        case events.Turn():
            turns.opened(state, table, event)
        case events.Played() | events.Passed():
            _moved(state, table)
        case events.RoundOver():
            _show_result(state, session, table)
        case events.Revealed():
            _check_deal(state, session, table)
        case events.GameOver():
            if view.round_over is None:
                _show_result(state, session, table)
            table.score_due = True
            transfers.copy_home(state, session)
            sessions.remember_seat(state, session)
        case events.Status():
            table_log.add_status(state.log, status, view.sitters, view)
            if view.crowded and not crowded:
                _offer_more_seats(state, view)
            _withdraw_offer(state, view)
        case _:
            assert_never(event)


def _moved(state: State, table: Table) -> None:
    table.moved_at = state.now
    moved = table_log.move(table.view, len(table.view.game.moves) - 1)
    # The round's end tells of the winning card, and a listener should hear it only once.
    if state.profile.visual or table.view.game.round_winner is None:
        state.log.add(moved)
    if moved.mine and moved.made_for:
        table.missed = table.turn.number, moved
    if moved.mine:
        timed_out = moved.made_for == "clock" and state.profile.visual
        state.tell(f"{log_words.sentence(moved)}." if timed_out else "")


def _offer_more_seats(state: State, view: View) -> None:
    """Tell the host of a crowd in mid-game. Between games, the page itself has the offer."""
    if view.hosting and view.phase == "playing":
        notifications.announce(state, log_entries.StateChanged("crowded"))


def _withdraw_offer(state: State, view: View) -> None:
    offer = log_entries.StateChanged("crowded")
    if not view.crowded and state.status_message == log_words.sentence(offer):
        state.tell("")


def _follow_deal(state: State, session: Session, view: View) -> None:
    contribution = session.auditor.follow(view)
    sessions.remember_seat(state, session)
    if contribution:
        state.send(contribution)


def _show_result(state: State, session: Session, table: Table) -> None:
    view = table.view
    table.result_at = state.now
    state.tell("")
    state.log.add(table_log.round_end(view))
    table.deal_unchecked = view.round_over is not None
    if view.round_over:
        session.auditor.verdict = None
        for seat, hand in enumerate(view.round_over.hands):
            name = view.name(seat)
            chips = view.game.chips[seat]
            state.log.add(log_entries.LeftHolding(name, chips, hand, mine=seat == view.seat))
    if view.lesson:
        state.log.add(log_entries.LessonOver(table_log.won_the_round(view)))
    if state.profile.visual:  # The log has told it all, so a listener need not wait.
        table.result = deepcopy(view)


def _check_deal(state: State, session: Session, table: Table) -> None:
    table.deal_unchecked = False
    if table.view.lesson or table.view.daily:  # Their cards are fixed.
        return
    verdict = session.auditor.check(table.view)
    if not state.profile.browser or shown_verdict(state, session):
        state.log.add(log_entries.DealChecked(verdict))
