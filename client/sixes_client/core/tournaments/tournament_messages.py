"""What the server's messages do to the tournament that the player is in or follows."""

from math import inf

from sixes_client.core.sessions import sessions
from sixes_client.core.state import State, Tournament, Visit, log_entries
from sixes_client.core.state.progress import GoTo, Vacating
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.options import options_shown_in
from sixes_protocol.text import clean


def told(state: State, visit: Visit, news: events.Tournament) -> None:
    code = clean(news.code)
    if code == visit.left_tournament:  # It was on its way, or answers the leaving.
        return
    before = visit.tournament.told if visit.tournament and visit.tournament.code == code else None
    if before and before.entered and not (news.entered or news.organising):
        _drop(state, visit)  # They have withdrawn or been removed, and will be told no more.
        return
    options_shown_in(news)  # This raises now, and not when the page is drawn.
    starts_at = None if news.starts_in is None else state.now + news.starts_in
    own = next((each for each in news.standings if each.you), None)
    known = visit.tournament if before and before.game == news.game else None
    floor = known.floor if known and news.phase == "playing" else []
    announcement = known.announcement if known else None
    visit.tournament = Tournament(code, news, own, starts_at, state.now, floor, announcement)
    form = state.pages.form
    if form and form.purpose == "tournament options" and news.phase in ("playing", "over"):
        state.pages.close_all()
    if isinstance(visit.progress.stage, Vacating):
        leave(state, visit)
        state.send(requests.Leave())
        return
    visit.lobby.invitations.pop(code, None)
    is_answer = before is None and not visit.pending.has("wish")
    granted = visit.progress.reached(code, is_answer=is_answer, is_table=False)
    if before is None or (before.phase, before.entered) != (news.phase, news.entered):
        sessions.remember_seat(state, visit)
    if isinstance(granted, GoTo) and visit.code != code and not visit.in_mid_game:
        state.send(requests.Leave())  # The server lets an entrant stay at another table.
    if before:
        _tell_changes(state, before, news)
        if news.phase == "over" and before.phase != "over" and not visit.in_mid_game:
            state.pages.close_all()  # Everyone is to see the podium.


def _tell_changes(state: State, before: events.Tournament, now: events.Tournament) -> None:
    was, are = (
        dict.fromkeys(clean(each.name) for each in it.standings if not each.withdrawn)
        for it in (before, now)
    )
    if come := [name for name in are if name not in was]:
        state.log.add(log_entries.Entered(come))
    if gone := [name for name in was if name not in are]:
        state.log.add(log_entries.Entered(gone, withdrew=True))
    old = options_shown_in(before)
    new = options_shown_in(now)
    if old != new:
        state.log.add(log_entries.OptionsChanged(old, new))
    if before.games != now.games:
        state.log.add(log_entries.GamesChanged(now.games))


def floor_told(visit: Visit, floor: events.Floor) -> None:
    if visit.tournament and visit.tournament.code == clean(floor.tournament):
        visit.tournament.floor = floor.tables


def ask(state: State, request: requests.Request) -> None:
    """Send a request about the tournament, and go back to where its effect can be seen."""
    if isinstance(request, requests.RemoveEntrant | requests.EndTournament):
        state.pages.close()  # That is the question which they have answered.
    elif isinstance(request, requests.ConfigureTournament | requests.StandIn):
        state.pages.close_all()
    state.send(request)


def announce(state: State, typed: str) -> None:
    """Send what the organiser has typed to everyone. Raises UserError."""
    if not (text := clean(typed)):
        raise UserError(_("Type what you want to say first."))
    if not (state.visit and state.visit.progress.online):
        raise UserError(_("There is no connection. Send it again when there is."))
    state.pages.close_all()
    state.send(requests.Announce(text))


def sat_at(state: State, visit: Visit, tournament: str | None) -> None:
    """Note that the player has come to a table, which is part of that tournament or of none."""
    known = visit.tournament
    if tournament and visit.in_mid_game:  # The server has seated the player, who may be elsewhere.
        state.pages.close_all()
        state.bells += state.preferences.bell
    elif known and known.code != tournament and not known.takes_part:
        visit.tournament = None  # The server tells a follower no more.


def _drop(state: State, visit: Visit) -> None:
    if visit.table and visit.table.view.tournament and visit.table.view.seat is None:
        state.send(requests.Leave())
    visit.tournament = None
    sessions.remember_seat(state, visit)


def leave(state: State, visit: Visit) -> None:
    if (tournament := visit.tournament) is None:
        return
    if tournament.told.organising and tournament.told.phase != "over":
        state.send(requests.EndTournament())
    state.send(requests.Withdraw())
    visit.left_tournament = tournament.code
    _drop(state, visit)


def count_down_at(visit: Visit) -> float:
    tournament = visit.tournament
    if tournament is None or tournament.starts_at is None:
        return inf
    left = tournament.starts_at - tournament.counted_at
    return tournament.counted_at + (1 if left < 2 * phrases.MINUTE else 10) if left > 0 else inf
