"""Beginning and ending a visit to a server."""

from sixes_client.core import effects, home_page, intents, reports
from sixes_client.core.fairness import Auditor
from sixes_client.core.preferences import Preferences
from sixes_client.core.scenes import Exit
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Home, State, Visit
from sixes_client.core.state.log import Log
from sixes_client.core.state.progress import (
    Become,
    Connecting,
    GoBack,
    GoTo,
    Progress,
    StartingServer,
    Wish,
)
from sixes_client.core.state.session import Role, Route
from sixes_protocol import requests
from sixes_protocol.codes import MOVE_CODE_LETTERS, is_move_code, plain_code
from sixes_protocol.text import clean


def wish_for_code(typed: str) -> Wish:
    code = plain_code(clean(typed))[:40]
    if len(code) == MOVE_CODE_LETTERS:
        return Become(code)
    return GoTo(requests.Join(code)) if code else None


def start_own_server(
    state: State, role: Role, kind: effects.ServerKind, stage: StartingServer
) -> None:
    _begin(state, role, stage)
    state.do(effects.StartServer(kind, state.own_name))


def visit_solo_server(state: State, role: Role, wish: Wish = None) -> None:
    """Go where the player's games against bots are kept, and leave an unfinished one alone."""
    start_own_server(state, role, "solo", StartingServer(wish, resume=True))


def join(state: State, intent: intents.JoinServer, typed: str = "") -> None:
    profile = state.profile
    wish = wish_for_code(intent.code)
    if profile.television:
        visit = _begin(state, "screen", Connecting(GoTo(requests.Watch(plain_code(intent.code)))))
    else:
        if is_move_code(state.own_name):  # It must not be shown to everyone as a name.
            wish = wish_for_code(state.own_name)
            profile.given_name = None
            profile.login = ""
            profile.nameless = True
        visit = _begin(state, "guest", Connecting(wish))
    visit.route.address = intent.address
    visit.route.typed = typed
    if profile.nameless and not isinstance(wish, Become):
        visit.progress.ask("name")
    else:
        connect(state, visit)


def _begin(state: State, role: Role, stage: StartingServer | Connecting) -> Visit:
    state.do(effects.Disconnect() if state.visit else effects.LookForServers(False))
    visit = Visit(role, Progress(stage), Route(state.profile.password), Auditor(state.chance))
    _move_to(state, visit)
    return visit


def start_afresh(state: State, old: Visit, wish: Wish = None) -> Visit:
    """Begin again at the same server, with nothing that the last player typed or asked for."""
    visit = Visit(old.role, Progress(Connecting(wish)), old.route, Auditor(state.chance))
    visit.ways_in = old.ways_in
    visit.lobby.tables = old.lobby.tables  # It tells a host how many guests quitting would cut off.
    state.clipboard = ""
    state.profile.last_language = ""
    if state.server_keeps_settings:
        state.preferences = Preferences()
    _move_to(state, visit)
    return visit


def _move_to(state: State, place: Home | Visit) -> None:
    state.place = place
    state.log = Log(state.log.count + 1)
    state.remark = ""
    state.pages.close_all()


def server_started(state: State, visit: Visit, started: reports.ServerStarted) -> None:
    if visit.role == "host":
        invitation.server_started(visit, started)
    visit.progress.server_started(unfinished=started.unfinished, left_at=started.left_at)
    if isinstance(visit.progress.stage, Connecting):
        connect(state, visit)


def resume(state: State, visit: Visit, *, wanted: bool) -> None:
    if not wanted:
        visit.progress.chose_new_game()
    connect(state, visit)


def connect(state: State, visit: Visit, *, trust_new_key: bool = False) -> None:
    """Try the server, now that any question has been answered."""
    state.pages.close_all()
    visit.progress.answered()
    wish = visit.progress.wish
    named = visit.chosen if isinstance(visit.chosen, intents.BePlayer) else None
    connect = effects.Connect(
        address=visit.route.address,
        name=named.name if named and named.name else state.own_name,
        usual_name=has_usual_name(state, visit),
        password=visit.route.password,
        script=state.profile.script,
        no_daily=visit.role == "solo",
        trust_new_key=trust_new_key,
        move_code=wish.code if isinstance(wish, Become) else None,
        player=named.player if named else None,
        ask=visit.chosen is None and not state.profile.script,
    )
    state.do(connect)


def has_usual_name(state: State, visit: Visit) -> bool:
    """Return whether the name is the player's usual one. On their own server, any name is."""
    return state.profile.given_name is None or visit.own_server


def go_home(state: State, remark: str = "") -> None:
    """End any visit. Where there is no home to go to, that is the end."""
    if not state.has_home:
        finish(state, farewell=remark)
        return
    _spare_found_server(state)
    state.do(effects.Disconnect())
    state.do(effects.LookForServers(True))
    _move_to(state, Home())
    state.tell(remark)


def fail(state: State, visit: Visit, why: str) -> None:
    if visit.route.from_command or not state.has_home:
        finish(state, 1, why)
        return
    go_home(state, why)
    if visit.route.typed and not visit.progress.signed_in:
        state.pages.open(home_page.by_address(state, visit.route.typed))


def finish(state: State, status: int = 0, farewell: str = "") -> None:
    _spare_found_server(state)
    state.exit = state.exit or Exit(status, farewell)


def _spare_found_server(state: State) -> None:
    """Keep a server up that was left running, if its host has not yet seen who is playing there."""
    visit = state.visit
    if visit and not visit.progress.signed_in and isinstance(wish := visit.progress.wish, GoBack):
        state.do(effects.LeaveRunning(wish.code))


def remember_seat(state: State, visit: Visit) -> None:
    """Note where the player sits, so that a client that is killed finds its way back."""
    view = visit.table.view if visit.table else None
    seated_at = view.code if view and view.seat is not None else None
    state.do(effects.RememberSeat(seated_at, dict(visit.auditor.pledges)))
    if visit.role in ("solo", "host"):
        people = view.people_seated if view else 0
        phase = view.phase if view else None
        under_way = phase == "playing" or (visit.tournament and visit.tournament.takes_part)
        state.do(effects.MarkUnfinished(bool(under_way) or (phase == "waiting" and people > 1)))
