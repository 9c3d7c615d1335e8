"""Leaving a table, a server or the program, with a question first where it would cost something."""

from sixes_client.core import effects, intents
from sixes_client.core.intents import do
from sixes_client.core.pages.parts import are_you_sure
from sixes_client.core.players import changing_device
from sixes_client.core.scenes import Choice, Page
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State
from sixes_client.core.tournaments import tournament_messages
from sixes_client.text import complaints
from sixes_client.text.language import _, _later, _n
from sixes_protocol import requests
from sixes_protocol.view import View

_SURE = "sure to leave"

_withdrawing = _later("You withdraw from the tournament, and score nothing for this game.")


def page(state: State) -> Page:
    """Ask what the player means by leaving. Each way says what it costs, so none asks again."""
    session = state.here
    choices = [Choice(_("Stay"), intents.Back()), *changing_device.ways_back(session)]
    choices += _ways_out_of_the_game(session)
    if not state.profile.browser:
        choices += _ways_to_go(session, True, _cost_of_going(session))
    return Page("leave", _("Leave"), choices=choices)


def _ways_out_of_the_game(session: Session) -> list[Choice]:
    choices = []
    view = session.view if session.in_mid_game else None
    if view and not (view.away or view.daily):
        about = _("Your seat is kept, and you can take it back at any time.")
        choices.append(Choice(_("Let a bot play for me"), intents.StandIn(True), about=about))
    if view and view.people_seated - len(view.status.offline) == 1 and not view.tournament:
        later = do(leave, "table", True)
        choices.append(Choice(_("Finish it later"), later, about=_("It waits under Continue.")))
    if session.table and not (view and view.daily):
        about = _cost_of_leaving_table(session, view) if view else ""
        choices.append(Choice(_("Leave the table"), do(leave, "table"), about=about))
    tournament = session.tournament
    if tournament and tournament.takes_part and tournament.snapshot.organising:
        about = _("It ends for everyone. A game that is still being played will not count.")
        end = intents.Open("end tournament")
        choices.append(Choice(_("End the tournament now"), end, about=about))
    elif tournament:
        about = _cost_of_withdrawing(session)
        choices.append(Choice(_("Leave the tournament"), intents.Leave("tournament"), about=about))
    return choices


def _cost_of_leaving_table(session: Session, view: View) -> str:
    if session.alone:
        return _("This game is given up, and counts as one with no place.")
    if view.tournament:
        return _withdrawing()
    return _("A bot takes your seat for good. The game counts as one with no place.")


def _cost_of_withdrawing(session: Session) -> str:
    if not (session.tournament and session.tournament.takes_part):
        return ""
    cost = _("You keep your points, and can enter again until the last game begins.")
    if session.tournament.snapshot.game == session.tournament.snapshot.games:
        cost = _("You keep your points. This is the last game, so you cannot enter again.")
    if session.in_mid_game and session.code == session.tournament.code:
        return f"{_withdrawing()} {cost}"
    return cost


def leave(state: State, what: str, set_aside: bool = False) -> None:
    """Leave the table, the tournament or the server. Offline, only the last can be done."""
    state.pages.clear()
    if what == "server" or not state.here.progress.online:
        ask_to_go(state, quits=False)
    elif what == "table":
        state.send(requests.Leave(set_aside))
    elif tournament := state.here.tournament:
        tournament_messages.leave(state, state.here, tournament)


def ask_to_go(state: State, *, quits: bool) -> None:
    """Leave the server, or quit as well. If that would cost something, ask first."""
    if state.session and (cost := _cost_of_going(state.session)):
        ways = _ways_to_go(state.session, quits, "")
        state.pages.open(are_you_sure(_SURE, cost, *ways, no=_("Stay")))
    else:
        _go(state, quits)


def _go(state: State, quits: bool) -> None:
    session = state.session
    # A seat in a game is kept. Any other would only block someone, and a challenge needs none.
    if session and session.table and (session.table.view.daily or not _cost_of_going(session)):
        state.send(requests.Leave())
    _end(state, quits, _way_back(state) if quits and session and session.in_mid_game else "")


def _end(state: State, quits: bool, farewell: str) -> None:
    (sessions.finish if quits else sessions.go_home)(state, farewell)


def interrupt(state: State) -> None:
    """Act on Ctrl-C, which asks about quitting, and quits if that has just been asked."""
    if isinstance(state.pages.top, Page) and state.pages.top.id == _SURE:
        _go(state, quits=True)
    else:
        ask_to_go(state, quits=True)


def window_closed(state: State) -> None:
    """Quit, but leave a server running for any others.

    Nobody can be asked, and a slip of the hand should not end their evening.
    """
    sessions.finish(state)  # It is first, so that no farewell goes to a window that has gone.
    if state.session and _guests(state.session):
        _leave_running(state, quits=True)


def _leave_running(state: State, quits: bool) -> None:
    session = state.here
    state.do(effects.LeaveRunning(session.code))
    if session.table and session.table.view.phase != "playing":
        state.send(requests.Leave())  # The seat would only block someone.
    farewell = _(
        "The server is still running, and ends by itself once it has been empty for a while."
        " `sixes host` goes back to it, and `sixes host --stop` stops it."
    )
    _end(state, quits, farewell)


def gateway_closing(state: State) -> None:
    sessions.finish(state, f"{complaints.stopping()} {_way_back(state)}".strip(), status=1)


def _way_back(state: State) -> str:
    """Tell a remote user how to come back, ending with the very line to type."""
    command = state.profile.way_back
    code = state.return_code
    if not command:
        return ""
    if code:
        how = _("To get your seat back, come with the code {code}.", code=code)
    else:
        how = _("To come back, type:")
        code = state.session.code if state.session else ""
    return f"{how}\n{command} {code}".rstrip()


def _cost_of_going(session: Session) -> str:
    if guests := _guests(session):
        resume = _("Host again to resume the game.") if session.has_game_to_resume else ""
        cost = _n(
            "This closes the server on {n} other player.",
            "This closes the server on {n} other players.",
            guests,
        )
        return f"{cost} {resume}".rstrip()
    if not session.in_mid_game:
        return ""
    if session.table and session.table.view.daily:
        return _("The challenge is kept, and you can go on with it later.")
    if not session.own_server:
        return _("A bot will play for you until you join again.")
    return _("The game is saved. You can resume it next time.")


def _ways_to_go(session: Session, quits: bool, about: str) -> list[Choice]:
    ways = [Choice(_("Quit") if quits else _("Leave this server"), do(_go, quits), about=about)]
    if _guests(session):
        ways.append(Choice(_("Go, but leave the server running"), do(_leave_running, quits)))
    return ways


def _guests(session: Session) -> int:
    if session.role != "host":
        return 0
    online = (session.lobby.tables.online or 0) if session.lobby.tables else 0
    if session.table:  # Someone who has dropped may be on their way back.
        online = max(online, session.table.view.people_here)
    if session.tournament and session.tournament.snapshot.phase != "over":
        online = max(online, len(session.tournament.entrants))
    return max(0, online - 1)
