"""Following a table: its snapshots, and the moves between them. Each raises InvalidGameData."""

from copy import deepcopy

from sixes_client.core import coach, option_words, tournaments, turns, visits, words
from sixes_client.core.fairness import verdict_in_words
from sixes_client.core.state import State, Table, TableForm, Visit
from sixes_client.core.table_scene import shown_verdict
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import View


def snapshot(state: State, visit: Visit, told: events.Table) -> None:
    if visit.wish.afresh:  # This is the table that is being left.
        return
    view = View.of(told)
    if visit.table and visit.table.view.code == view.code:
        table, before = visit.table, visit.table.view
    else:
        table, before = Table(view, state.now), None
    if view.away or not before or len(before.game.moves) != len(view.game.moves):
        table.moved_at = table.next_card = None  # The game has gone on without this player.
    visit.table, table.view, visit.arriving = table, view, False
    table.score_due = False
    state.story.catch_up(before, view, told.chat)
    if before:
        _follow_changes(state, before, view)
    else:
        _come_to(state, visit, view)
    _follow_deal(state, visit, view)
    same_game = before is not None and before.game_number == view.game_number
    if not same_game:
        table.result = None
    seen = same_game and before and before.round_over
    if view.round_over and view.phase == "playing" and not seen:
        _show_result(state, visit, table)
        _check_deal(state, visit, table)
    visit.wish.start &= view.phase == "waiting"
    if visit.wish.start:
        state.send(requests.Start())


def _come_to(state: State, visit: Visit, view: View) -> None:
    visits.reached(visit, view.code)
    tournaments.sat_at(state, visit, view.tournament)
    if visit.wish.queue and view.seat is None:
        state.send(requests.Queue(True))


def _follow_changes(state: State, before: View, view: View) -> None:
    too_late = view.phase == "playing" or not view.hosting
    if too_late and any(isinstance(page, TableForm) for page in state.pages):
        state.pages.clear()
    in_a_game = before.phase == view.phase == "playing"  # where only the pace can change
    if not in_a_game and (changes := option_words.what_changed(before.options, view.options)):
        _announce(state, _("The table has changed. {changes}.", changes="; ".join(changes)))
    watching = view.seat is None and not state.profile.television
    if watching and view.open_seats and not before.open_seats:
        how = _("You can take it from the menu.") if in_a_game else ""
        _announce(state, f"{_('A seat is free.')} {how}".strip())


def _announce(state: State, news: str) -> None:
    """On a screen, the story may be out of sight. A listener would hear it twice."""
    state.story.add("news", news)
    if state.profile.visual and not state.profile.television:
        state.tell(news)


def fold(state: State, visit: Visit, table: Table, event: events.Event) -> None:
    if isinstance(event, events.Dealt | events.GameOver) and table.deal_unchecked:
        _check_deal(state, visit, table)  # The secret was due by now.
    view, status, crowded = table.view, table.view.status, table.view.crowded
    view.apply(event)
    match event:
        case events.Dealt():
            table.dealt_at, table.next_card = state.now, None
            state.story.deal(view)
            _follow_deal(state, visit, view)
        case events.Turn():
            turns.opened(state, table, event)
        case events.Played() | events.Passed():
            table.moved_at = state.now
            state.story.move(view, view.game.moves[-1])
            if event.seat == view.seat:
                state.tell("")
        case events.RoundOver():
            _show_result(state, visit, table)
        case events.Revealed():
            _check_deal(state, visit, table)
        case events.GameOver():
            if view.round_over is None:
                _show_result(state, visit, table)
            table.score_due = "configure" in visit.features  # An older server keeps no score.
            visits.remember_seat(state, visit)
        case events.Status():
            state.story.status(status, view)
            if view.crowded and not crowded:
                _offer_more_seats(state, visit, view)


def _offer_more_seats(state: State, visit: Visit, view: View) -> None:
    """Between games, the page itself has the offer."""
    if view.hosting and view.phase == "playing" and "queue" in visit.features:
        crowded = _("There are more people than seats.")
        offer = _("After this game, you can play a tournament or take turns.")
        _announce(state, f"{crowded} {offer}")


def _follow_deal(state: State, visit: Visit, view: View) -> None:
    contribution = visit.auditor.follow(view)
    visits.remember_seat(state, visit)
    if contribution:
        state.send(contribution)


def _show_result(state: State, visit: Visit, table: Table) -> None:
    view, table.result_at = table.view, state.now
    state.tell("")
    state.story.add("result", words.round_won(view))
    table.deal_unchecked = view.round_over is not None
    if view.round_over:
        visit.auditor.verdict = None
        for seat, hand in enumerate(view.round_over.hands):
            state.story.add("result", words.left_holding(view, seat, hand))
    if view.lesson:
        state.story.add("result", coach.summary(view))
    if state.profile.visual:  # The story has told it all, so a listener need not wait.
        table.result = deepcopy(view)


def _check_deal(state: State, visit: Visit, table: Table) -> None:
    table.deal_unchecked = False
    if table.view.lesson:
        return
    verdict = visit.auditor.check(table.view)
    if not state.profile.browser or shown_verdict(state, visit):
        state.story.add("result", verdict_in_words(verdict))
