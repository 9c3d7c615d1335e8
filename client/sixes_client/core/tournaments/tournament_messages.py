"""What the server's messages do to the tournament that the player is in or follows."""

from collections.abc import Callable
from functools import partial

from sixes_client.core import option_words
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State, Tournament
from sixes_client.core.state.progress import GoTo
from sixes_client.text import phrases
from sixes_client.text.language import _, _later, _n
from sixes_protocol import events, requests
from sixes_protocol.options import options_shown_in


def received(state: State, session: Session, snapshot: events.Tournament) -> None:
    code = snapshot.code
    if code == session.left_tournament:  # It was on its way, or answers the leaving.
        return
    current = session.tournament
    before = current.snapshot if current and current.code == code else None
    if before and before.entered and not (snapshot.entered or snapshot.organising):
        _drop(state, session)  # They have withdrawn or been removed, and will be told no more.
        return
    options_shown_in(snapshot)  # This raises now, and not when the page is drawn.
    starts_at = None if snapshot.starts_in is None else state.now + snapshot.starts_in
    known = current if before and before.game == snapshot.game else None
    in_play = known.in_play if known and snapshot.phase == "playing" else {}
    session.tournament = Tournament(snapshot, starts_at, state.now, in_play)
    if session.progress.vacating:
        leave(state, session, session.tournament)
        state.send(requests.Leave())
        return
    session.lobby.invitations.pop(code, None)
    is_answer = before is None and not session.pending.has("destination")
    granted = session.progress.reached(code, is_answer, is_waiting_room=session.progress.dealing)
    if before is None or (before.phase, before.entered) != (snapshot.phase, snapshot.entered):
        sessions.remember_seat(state, session)
    if isinstance(granted, GoTo) and session.code != code and not session.in_mid_game:
        state.send(requests.Leave())  # The server lets an entrant stay at another table.
    if current and before:
        _tell_who_has_entered(state, current.entrants, session.tournament.entrants)
        _tell_changes(state, before, snapshot)
        if snapshot.phase == "over" and before.phase != "over" and not session.in_mid_game:
            state.pages.clear()  # Everyone is to see the podium.


def _tell_who_has_entered(state: State, was: list[str], are: list[str]) -> None:
    if come := [name for name in are if name not in was]:
        state.log.note(lambda: _("Entered: {names}", names=phrases.some_names(come)))
    if gone := [name for name in was if name not in are]:
        state.log.note(lambda: _("Withdrawn: {names}", names=phrases.some_names(gone)))


def _tell_changes(state: State, before: events.Tournament, now: events.Tournament) -> None:
    def while_unchanged(value: Callable[[events.Tournament], object]) -> Callable[[Session], bool]:
        def holds(session: Session) -> bool:
            later = session.tournament.snapshot if session.tournament else None
            if later is None or later.organising or not later.entered:
                return False
            return (later.code, later.game, value(later)) == (now.code, now.game, value(now))

        return holds

    old = options_shown_in(before)
    new = options_shown_in(now)
    if old != new:
        changes = partial(option_words.what_changed, old, new)
        state.log.notify(changes, while_unchanged(options_shown_in))
    if before.games != now.games:
        state.log.notify(partial(_games_changed, now.games), while_unchanged(lambda it: it.games))
    if now.held and not before.held and now.phase == "playing":  # Later, its page says so.
        on_hold = _later("The next game is on hold.")
        state.log.notify(on_hold, while_unchanged(lambda it: (it.held, it.phase)))


def _games_changed(games: int) -> str:
    return _n("The tournament now has {n} game.", "The tournament now has {n} games.", games)


def sat_at(state: State, session: Session, tournament: str | None) -> None:
    """Note that the player has come to a table, which is part of that tournament or of none."""
    known = session.tournament
    if tournament and session.in_mid_game:
        # The server has seated the player, who may be elsewhere.
        state.pages.clear()
        state.bells += state.preferences.bell
    elif known and known.code != tournament and not known.takes_part:
        session.tournament = None  # The server tells a follower no more.


def _drop(state: State, session: Session) -> None:
    if session.table and session.table.view.tournament and session.table.view.seat is None:
        state.send(requests.Leave())
    session.tournament = None
    sessions.remember_seat(state, session)


def leave(state: State, session: Session, tournament: Tournament) -> None:
    if tournament.snapshot.organising and tournament.snapshot.phase != "over":
        state.send(requests.EndTournament())
    state.send(requests.Withdraw())
    session.left_tournament = tournament.code
    _drop(state, session)
