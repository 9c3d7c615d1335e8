"""What the server says has become of the player: its news, its notices, and losing a table."""

from sixes_client.core import log_words, reports
from sixes_client.core.sessions import destinations, sessions
from sixes_client.core.state import State, Visit, log_entries
from sixes_client.core.state.progress import Vacating
from sixes_client.text import complaints
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_INVITATIONS_KEPT = 3
_OUT_OF_TOURNAMENT = (
    "tournament_closed",
    "tournament_removed",
    "tournament_absent",
    "tournament_full",
)
# The screen shows these by itself, so they go only into the log.
_PLAIN_TO_SEE = "seated", "drawn", "tournament", "game_ended", "chat_lost"


def told(state: State, visit: Visit, news: events.News) -> None:
    if not state.log.is_new(news) or isinstance(visit.progress.stage, Vacating):
        return
    code = clean(news.table or "")
    if news.code == "invited":
        _invited(state, visit, news, code)
        return
    if news.code == "uninvited":
        visit.lobby.invitations.pop(code, None)
    if news.code in _OUT_OF_TOURNAMENT and visit.tournament and visit.tournament.code == code:
        visit.lose_tournament()
        if news.code == "tournament_removed":  # One last snapshot of it is still to come.
            visit.left_tournament = code
        sessions.remember_seat(state, visit)
    happening = log_entries.Told(news)
    if not log_words.sentence(happening):
        return
    # A tournament's tables close as a matter of course.
    if news.code in _PLAIN_TO_SEE or (news.code == "closed" and visit.tournament):
        state.log.add(happening, news.number)
    else:
        announce(state, happening, news.number)


def announce(state: State, happening: log_entries.Happening, server_number: int = 0) -> None:
    """Log something, and remark on it too, since a screen's log may be out of sight."""
    state.log.add(happening, server_number)
    if state.profile.visual or (state.profile.script and isinstance(happening, log_entries.Told)):
        state.tell(log_words.sentence(happening))


def announced(state: State, visit: Visit, said: events.Said | events.LobbyChat) -> None:
    """Show an organiser's word as news, so that nobody misses it."""
    news = events.News("announcement", said.number, None, said.name, said.player, said.text)
    if not state.log.is_new(news) or said.player in state.log.muted:
        return
    if visit.tournament:
        visit.tournament.announcement = news
    if visit.tournament and not (visit.table or state.pages.top):  # Its page shows this.
        state.log.add(log_entries.Told(news), news.number)
    else:
        announce(state, log_entries.Told(news), news.number)


def _invited(state: State, visit: Visit, news: events.News, code: str) -> None:
    name = clean(news.name or "")
    invitations = visit.lobby.invitations
    is_there = code in (visit.code, visit.tournament and visit.tournament.code)
    if is_there or news.player in state.log.muted or invitations.get(code) == name:
        return
    invitations[code] = name
    if len(invitations) > _INVITATIONS_KEPT:
        del invitations[next(iter(invitations))]
    if visit.code:  # The lobby shows an invitation as a choice, and a table does not.
        announce(state, log_entries.Told(news, in_the_menu=True), news.number)
    else:
        state.log.add(log_entries.Told(news), news.number)
    if not visit.in_mid_game and state.preferences.bell:
        state.bells += 1


def mark_read(state: State, visit: Visit) -> None:
    """Tell the server that its chat and news are seen, since the player has acted."""
    log = state.log
    if visit.me.gets_news and visit.progress.online and log.latest > log.read:
        log.read = log.latest
        state.send(requests.Read(log.read))


def noticed(state: State, visit: Visit, notice: events.Notice) -> None:
    if notice.code == "entered":  # It is for clients that know no tournaments.
        return
    state.log.add(log_entries.Noticed(notice))
    if notice.code in ("stopping", "cannot_save"):
        visit.outage = notice
    else:
        visit.outage = None if notice.code == "saving_again" else visit.outage
        state.tell("" if visit.table else complaints.notice(notice))


def link_lost(visit: Visit, report: reports.Disconnected) -> None:
    visit.progress.lost_link(report.retry_at)
    visit.auditor.watching = False
    if (refusal := report.refusal) and refusal.code == "cannot_save":
        visit.outage = events.Notice(refusal.code, refusal.message, refusal.cause)


def left(state: State, visit: Visit, left: events.Left) -> None:
    """Act on the server's word that the player is at no table."""
    progress = visit.progress
    had_table = visit.table is not None
    if isinstance(progress.stage, Vacating):
        progress.vacated()
        destinations.ask_for(state, visit, progress.wish)
        return
    why = events.News(left.reason or "", table=visit.code)
    leave_table(state, visit)
    if progress.arriving and not had_table:  # It was an old seat, given up for a new one.
        return
    if visit.role in ("solo", "daily"):
        sessions.go_home(state, log_words.sentence(log_entries.Told(why)))
    elif left.reason and not visit.me.gets_news:
        # With no news to go by, the reason and the lack of a table show that a tournament is gone.
        if left.reason in ("empty", "expired") or (left.reason != "kicked" and not had_table):
            visit.lose_tournament()
        told(state, visit, why)


def leave_table(state: State, visit: Visit) -> None:
    visit.table = None
    visit.auditor.gave_up_seat()
    sessions.remember_seat(state, visit)
    state.log.enter("")
    state.tell("")
    state.pages.close_all()
    lobby = visit.lobby
    lobby.caught_up = False
    lobby.list_at = state.now
    lobby.who_at = state.now
