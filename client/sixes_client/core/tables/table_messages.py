"""Following a table: its snapshots, and the moves between them. Each raises InvalidGameData."""

from copy import deepcopy
from functools import partial
from typing import assert_never

from sixes_client.core import option_words
from sixes_client.core.chat import notifications
from sixes_client.core.coach import advice
from sixes_client.core.pages import new_table
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State, Table
from sixes_client.core.state.log import Entry
from sixes_client.core.state.progress import GoTo
from sixes_client.core.tables import between_games, table_log, turns
from sixes_client.core.tables.table_scene import shown_verdict
from sixes_client.core.tournaments import tournament_messages
from sixes_client.text.language import _later
from sixes_protocol import events, requests
from sixes_protocol.options import TableOptions
from sixes_protocol.view import View

_more_seats = _later(
    "There are more people than seats. After this game, you can play a tournament or take turns."
)


def snapshot(state: State, session: Session, event: events.Table) -> None:
    view = View.of(event)
    known = session.table if session.room == view.code else None
    before = known.view if known else None
    table = session.table = known or Table(view, state.now)
    if view.away or not before or len(before.game.moves) != len(view.game.moves):
        table.moved_at = table.next_card = None  # The game has gone on without this player.
    table.view = view
    table.score_due = False
    if view.phase == "over" and not view.lesson:
        table.last_game = view.game_number
    if session.role == "host" and view.hosting and not (view.lesson or view.daily):
        new_table.remember(state, "host", view.options)
    state.log.enter(view.code)
    for said in event.chat:
        state.log.add_line(said, session.me, background=True)
    has_missed_moves = table_log.add_snapshot(state.log, before, view)
    if has_missed_moves and state.profile.visual:  # They would push missed chat out of sight.
        state.log.put_unseen_last()
    if before:
        _follow_changes(state, table, before)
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
    table.is_stale = False
    notifications.drop_lapsed(state, session)
    _follow_destination(state, session, view, is_new=before is None)


def _follow_destination(state: State, session: Session, view: View, *, is_new: bool) -> None:
    progress = session.progress
    is_answer = is_new and not session.pending.has("destination")
    granted = progress.reached(view.code, is_answer, is_waiting_room=view.phase == "waiting")
    if isinstance(granted, GoTo) and granted.queue and view.seat is None:
        state.send(requests.Queue(True))
    if progress.dealing and not session.pending.has("destination"):
        state.send(requests.Start(), "destination")


def _follow_changes(state: State, table: Table, before: View) -> None:
    view = table.view
    # After a restart, the first to be back is host only until the real one is.
    if not (table.is_stale and before.host in view.status.offline):
        table_log.add_host(state.log, before, view)
    in_a_game = before.phase == view.phase == "playing"  # Only the pace can change in one.
    if not in_a_game and before.options != view.options:
        changes = partial(option_words.what_changed, before.options, view.options)
        state.log.notify(changes, partial(_is_to_be_played, table, view.options))
    if view.seat is None and view.open_seats and not before.open_seats:
        how = _later("A seat is free. You can take it from the menu.")
        said = how if in_a_game else _later("A seat is free.")
        state.log.notify(said, partial(_could_sit, table))


def _is_to_be_played(table: Table, options: TableOptions, session: Session) -> bool:
    view = table.view
    is_news = session.table is table and not view.hosting
    return is_news and view.options == options and view.phase != "playing"


def _could_sit(table: Table, session: Session) -> bool:
    me = between_games.own_place(session, table.view)
    is_watching = session.table is table and me is not None and me.seat is None
    return is_watching and session.role != "screen" and bool(table.view.open_seats)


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
            state.log.add(table_log.dealt(view))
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
            session.polled.pop("copies", None)
            sessions.remember_seat(state, session)
        case events.Status():
            table_log.add_status(state.log, status, view.sitters, view)
            if view.status.paused and not status.paused:
                state.tell("")  # It would hide the status.
            if _has_a_crowd(session) and not crowded:
                state.log.notify(_more_seats, _has_a_crowd)
        case _:
            assert_never(event)


def _moved(state: State, table: Table) -> None:
    view = table.view
    now = table.moved_at = state.now
    number = len(view.game.moves) - 1
    entry = table_log.move(view, number)
    if view.game.moves[number].seat == view.seat:
        state.tell("")
        if number in view.made_for:
            table.missed = table.turn.number, entry.words
        else:
            table.played_at = now
        if view.made_for.get(number) == "clock":  # They were not looking, so it waits for them.
            missed = table.missed
            entry.unread = True
            entry.holds = lambda session: (
                table.missed is missed
                and table.played_at < now
                and session.in_mid_game
                and not table.view.away
            )
    # The round's end tells of the winning card, and a listener should hear it only once.
    if state.profile.visual or view.game.round_winner is None:
        state.log.add(entry)


def _has_a_crowd(session: Session) -> bool:
    """Return whether a host has more people than seats in mid-game. Later, the page says so."""
    view = session.view
    return view is not None and view.crowded and view.hosting and view.phase == "playing"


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
            state.log.add(table_log.left_holding(view, seat, hand))
    if view.lesson:
        state.log.add(Entry(partial(advice.summary, deepcopy(view)), "result"))
    if state.profile.visual:  # The log has told it all, so a listener need not wait.
        table.result = deepcopy(view)


def _check_deal(state: State, session: Session, table: Table) -> None:
    table.deal_unchecked = False
    if table.view.lesson or table.view.daily:  # Their cards are fixed.
        return
    verdict = session.auditor.check(table.view)
    if not state.profile.browser or shown_verdict(state, session):
        state.log.add(table_log.deal_checked(verdict))
