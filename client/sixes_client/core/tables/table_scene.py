"""The table as a scene, and the line that says why nothing is moving."""

from sixes_client.core import boards, scenes, words
from sixes_client.core.coach import advice, reviews
from sixes_client.core.fairness import verdict_in_words
from sixes_client.core.intents import do
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State, Table
from sixes_client.core.tables import between_games, game_over, menu, table_log, turns
from sixes_client.text import complaints, phrases
from sixes_client.text.language import _
from sixes_protocol.view import View


def table_scene(state: State, session: Session, table: Table) -> scenes.Table:
    """Build the live table, or a finished round while that is on show."""
    view = table.result or table.view
    game = view.game
    verdict = shown_verdict(state, session)
    to_move = turns.can_move(state) and not table.result
    is_dealt = game.in_play and view.phase == "playing"
    return scenes.Table(
        code=view.code,
        private=view.lesson or (view.options.private and view.people_here <= 1),
        link=invitation.link(session, session.code),
        round=_round(view),
        deal=f"{view.game_number} {game.round} {view.seat}" if is_dealt else "",
        seats=boards.seats(view),
        you=view.seat,
        role=_role(session, view) if view.seat is None else "",
        board=boards.board(game),
        hand=list(view.hand),
        playable=view.playable if to_move else [],
        fitting=view.playable if game.in_play else [],
        next_card=table.next_card,
        hinted=table.turn.hinted,
        turn=_turn(state, table, view),
        last_move=_last_move(table, view),
        dealt_at=None if table.result else table.dealt_at,
        result=_result(table, table.result) if table.result else None,
        deal_check=scenes.DealCheck(verdict, verdict_in_words(verdict)) if verdict else None,
        outcome=table_log.round_end(view).words() if table.result or view.round_over else "",
        forced_pass=words.forced_pass(view) if to_move and not view.playable else "",
        teaching=advice.lesson(view) if view.lesson and is_dealt else "",
        # The opening and a pass are the two kinds of move that a learner has yet to be shown.
        show_how=to_move and view.lesson and not (view.playable and game.moves),
        return_code=state.return_code,
        away=table.view.away,
        hints=view.options.hints,
        chat=not (session.alone or view.daily),
        score=game_over.score_so_far(session, table.view),
    )


def _round(view: View) -> str:
    if view.lesson:
        return _("lesson")
    number = f"{view.game.round}/{view.rules.rounds}" if view.rules.rounds else view.game.round
    return _("challenge {n}", n=number) if view.daily else _("round {n}", n=number)


def shown_verdict(state: State, session: Session) -> scenes.Verdict | None:
    """Return what to show of the deal's check.

    A browser's client runs on the host's machine, so its word for a deal proves nothing.
    """
    verdict = session.auditor.verdict
    return None if state.profile.browser and verdict != "failed" else verdict


def _role(session: Session, view: View) -> str:
    me = between_games.own_place(session, view)
    if me and me.seat is not None:
        return _("You take {name}'s seat at the next deal.", name=view.name(me.seat))
    if me and me.replaces is not None:
        return _("You take {name}'s seat in the next game.", name=view.name(me.replaces))
    if me and me.queued:
        return words.place_in_queue(n=me.queued)
    return _("You are watching this game.")


def _turn(state: State, table: Table, view: View) -> scenes.Turn | None:
    if view.turn is None:
        return None
    sitter = view.sitters[view.turn.seat]
    is_sent = table.turn.answered and state.here.pending.is_overdue
    runs = turns.game_runs(state) and not is_sent
    ends_at = table.turn.ends_at if runs and sitter and not (sitter.bot or sitter.away) else None
    return scenes.Turn(view.turn.turn, view.turn.seat, not runs, ends_at, view.options.turn_seconds)


def _last_move(table: Table, view: View) -> scenes.LastMove | None:
    if not view.game.moves or table.moved_at is None:
        return None
    move = view.game.moves[-1]
    pot = view.round_over.pot if view.round_over else 0
    at = table.result_at if table.result else table.moved_at
    return scenes.LastMove(move.seat, move.card, move.paid, pot, at)


def _result(table: Table, view: View) -> scenes.Result:
    players = view.rules.players
    over = view.round_over
    history = [[view.rules.chips] * players, *view.history[-2:]]
    before = history[-2] if over and len(history) > 1 else history[-1]
    names = [view.name(seat) for seat in range(players)]
    hands = boards.open_hands(view.game, names, over.hands if over else [[]] * players, before)
    review = None
    if over and not view.lesson and view.game_number is not None:
        review = do(reviews.show, view.game_number, view.game.round)
    teaching = advice.summary(view) if view.lesson else ""
    return scenes.Result(table.result_at, hands, teaching, review, turns.has_moved_on(table))


def holdup(state: State, session: Session) -> scenes.Holdup | None:
    outage = complaints.notice(session.outage) if session.outage else ""
    if session.progress.signed_in and not (session.progress.online or session.progress.question):
        cause = outage or _("The connection to the server is lost.")
        return scenes.Holdup(cause, retry_at=session.progress.retry_at)
    if outage:
        return scenes.Holdup(outage)
    if session.pending.is_overdue:
        return scenes.Holdup(phrases.waiting_for_server(), waiting=True)
    if (view := session.view) is None:
        return None
    if session.auditor.caught:
        return scenes.Holdup(words.cheating(), alarm=True)
    if view.away and view.phase == "playing" and view.status.paused != "break":
        return scenes.Holdup(words.away(view), stand_in=True)
    text = menu.advice(session, view) or _why_paused(view)
    return scenes.Holdup(text) if text else None


def _why_paused(view: View) -> str:
    if not view.status.paused:
        return ""
    host_is_gone = not view.hostless and view.host in view.status.offline
    why = _("Only someone with a seat can go on.") if host_is_gone and view.seat is None else ""
    if view.status.paused == "break":
        if turns.may_go_on(view):
            return _("Paused for a break. Go on from the menu.")
        return f"{_('{name} has paused the game.', name=view.name(view.host))} {why}".strip()
    missing = [seat.name for seat in boards.seats(view) if seat.absent]
    who = phrases.listed(missing) if len(missing) < 3 else _("{n} players", n=len(missing))
    if turns.may_go_on(view):
        return _("Paused: waiting for {names}. You can go on from the menu.", names=who)
    if view.hostless or host_is_gone:
        return f"{_('Paused: waiting for {names}.', names=who)} {why}".strip()
    return _("Paused: waiting for {names}. The host can go on from the menu.", names=who)
