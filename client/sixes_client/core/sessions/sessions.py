"""Beginning and ending a session with a server, and asking there for the place that is wanted."""

from sixes_client.core import effects, intents, reports
from sixes_client.core.address import LONGEST_INVITATION, address_and_code
from sixes_client.core.fairness import Auditor
from sixes_client.core.preferences import Preferences
from sixes_client.core.scenes import Choice, Exit, Page, Question, Text
from sixes_client.core.state import Home, Session, State, Steps, ask
from sixes_client.core.state.log import Log
from sixes_client.core.state.progress import Destination, GoBack, GoTo, Open, Progress, Transfer
from sixes_client.core.state.session import Chosen, Role, Route
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.codes import TRANSFER_CODE_LETTERS, is_transfer_code, plain_code
from sixes_protocol.text import clean

_NO_SEAT = "table_full", "not_now"  # The first is a table's, and the second a tournament's.


def destination_for_code(typed: str) -> Destination:
    code = plain_code(clean(typed))[:40]
    if len(code) == TRANSFER_CODE_LETTERS:
        return Transfer(code)
    return GoTo(requests.Join(code)) if code else None


def start_own_server(
    state: State, kind: effects.ServerKind, destination: Destination, *, resume: bool = False
) -> None:
    _begin(state, kind, destination).progress.vacating = not resume
    state.do(effects.StartServer(kind, state.own_name))


def join(state: State, intent: intents.JoinServer, typed: str = "") -> None:
    profile = state.profile
    destination = destination_for_code(intent.code)
    if profile.television:
        session = _begin(state, "screen", GoTo(requests.Watch(plain_code(intent.code))))
    else:
        if is_transfer_code(state.own_name):  # It must not be shown to everyone as a name.
            destination = destination_for_code(state.own_name)
            profile.given_name = None
            profile.login = ""
            profile.nameless = True
        session = _begin(state, "guest", destination)
    session.route.address = intent.address
    session.route.typed = typed
    if profile.nameless and not isinstance(destination, Transfer):
        session.progress.ask("name")
    else:
        connect(state)


def by_address(state: State, typed: str = "") -> Page:
    how = _("Paste an invitation, or type the host's address and the code: 192.168.1.20 KRMW")
    question = Question("address", LONGEST_INVITATION, start=typed).doing(_join_typed)
    return Page("address", _("Join by address"), [Text(how)], question=question)


def _join_typed(state: State, typed: str) -> None:
    join(state, intents.JoinServer(*address_and_code(typed)), clean(typed))


def _begin(state: State, role: Role, destination: Destination) -> Session:
    state.do(effects.Disconnect())
    state.do(effects.LookForServers(False))
    route = Route(state.profile.password)
    session = Session(role, Progress(destination), route, Auditor(state.chance))
    _move_to(state, session)
    return session


def start_afresh(state: State, destination: Destination = None) -> Session:
    """Begin again at the same server, with nothing that the last player typed or asked for."""
    old = state.here
    session = Session(old.role, Progress(destination), old.route, Auditor(state.chance))
    session.ways_in = old.ways_in
    session.copied = old.copied
    session.is_copied_whole = old.is_copied_whole
    # The list tells a host how many guests quitting would cut off.
    session.lobby.tables = old.lobby.tables
    state.clipboard = ""
    state.profile.last_language = ""
    if state.server_keeps_settings:
        state.preferences = Preferences()
    _move_to(state, session)
    return session


def _move_to(state: State, place: Home | Session) -> None:
    state.place = place
    state.log = Log(state.log.count + 1)
    state.tell("")
    state.pages.clear()


def server_started(state: State, session: Session, started: reports.ServerStarted) -> None:
    if session.role == "host":
        session.ways_in.hosts = [address.host for address in started.addresses]
        session.ways_in.port = started.addresses[0].port if started.addresses else None
        session.ways_in.web_port_taken = started.web_port_taken
    if started.password:
        session.route.password = started.password
        session.complaint = _("The password is last time's. `sixes host --no-password` drops it.")
    progress = session.progress
    if started.left_at is not None:
        session.progress = Progress(GoBack(started.left_at))
    elif started.unfinished and progress.vacating:
        progress.ask("resume")
        return
    connect(state)


def resume(state: State, wanted: bool) -> None:
    state.here.progress.vacating = not wanted
    connect(state)


def connect(state: State, *, trust_new_key: bool = False) -> None:
    """Try the server, now that any question has been answered."""
    session = state.here
    state.pages.clear()
    session.progress.question = None
    destination = session.progress.destination
    named = session.chosen or Chosen()
    connect = effects.Connect(
        address=session.route.address,
        name=named.name or state.own_name,
        usual_name=has_usual_name(state, session),
        password=session.route.password,
        script=state.profile.script,
        trust_new_key=trust_new_key,
        transfer_code=destination.code if isinstance(destination, Transfer) else None,
        player=named.player,
        ask=session.chosen is None and not state.profile.script,
    )
    state.do(connect)


def has_usual_name(state: State, session: Session) -> bool:
    """Return whether the name is the player's usual one. On their own server, any name is."""
    return state.profile.given_name is None or session.own_server


def go_home(state: State, status_message: str = "") -> None:
    """End any session. Where there is no home to go to, that is the end."""
    if not state.has_home:
        finish(state, status_message)
        return
    _spare_found_server(state)
    state.do(effects.Disconnect())
    _move_to(state, Home())
    state.tell(status_message)
    fill_home(state)


def fill_home(state: State) -> None:
    state.do(effects.LookForServers(True))
    state.do(effects.ReadHome())


def fail(state: State, session: Session, why: str) -> None:
    if session.route.from_command or not state.has_home:
        finish(state, why, status=1)
        return
    go_home(state, why)
    if session.route.typed and not session.progress.signed_in:
        state.pages.open(by_address(state, session.route.typed))


def finish(state: State, farewell: str = "", status: int = 0) -> None:
    _spare_found_server(state)
    if state.to_share and not status:
        farewell = f"{state.to_share}\n{farewell}".rstrip()
    state.exit = state.exit or Exit(status, farewell)


def _spare_found_server(state: State) -> None:
    """Keep a server up that was left running, if its host has not yet seen who is playing there."""
    progress = state.session.progress if state.session else None
    if progress and not progress.signed_in and isinstance(progress.destination, GoBack):
        state.do(effects.LeaveRunning(progress.destination.code))


def remember_seat(state: State, session: Session) -> None:
    """Note where the player sits, so that a client that is killed finds its way back."""
    view = session.view
    seated_at = view.code if view and view.seat is not None else None
    state.do(effects.RememberSeat(seated_at, dict(session.auditor.pledges)))
    if session.role == "host":
        state.do(effects.MarkUnfinished(session.has_game_to_resume))


def sit_down(state: State, intent: intents.SitDown) -> None:
    match intent.request:
        case requests.Create() if not state.session:
            pursue(state, intents.do(_offer_unfinished, intent))
        case requests.Join() | requests.Watch():
            pursue(state, GoTo(intent.request))
        case opening:
            pursue(state, Open(opening, intent.start))


def perform(state: State, intent: intents.Do) -> None:
    """Carry out a choice's action. At home, one that needs a server has to wait for it."""
    if intent.asks_server and not state.session:
        start_own_server(state, "home", intent)
    else:
        state.perform(intent)


def _offer_unfinished(state: State, new_game: intents.SitDown) -> Steps[None]:
    """Open the game that was asked for, unless the player might rather finish another."""
    unfinished = yield from ask(requests.Unfinished(), events.Unfinished)
    if code := next((each.code for each in unfinished.games if not each.daily), None):
        kept = _("The unfinished game is kept, under Continue.")
        choices = [
            Choice(_("Resume it"), intents.SitDown(requests.Join(code))),
            Choice(_("Start a new game"), new_game, about=kept),
        ]
        state.pages.open(Page("resume", _("You have an unfinished game"), choices=choices))
    else:
        sit_down(state, new_game)


def pursue(state: State, destination: Destination) -> None:
    """Go there on the server that is being visited or, with none, on the player's own."""
    if not state.session:
        start_own_server(state, "home", destination)
        return
    state.pages.clear()
    if state.here.progress.online:
        state.here.progress.destination = destination
    ask_for(state, state.here, destination)


def ask_for(state: State, session: Session, destination: Destination) -> None:
    match destination:
        case intents.Do():
            session.progress.clear_destination()
            state.perform(destination)
        case Open(request):
            state.send(request, "destination")
        case GoTo(request):
            session.lobby.invitations.pop(request.table, None)
            if request.table == session.left_tournament:
                session.left_tournament = ""
            state.send(request, "destination")
        case GoBack(code):
            state.send(requests.Join(code), "destination")
        case Transfer(code):
            state.send(requests.CheckCode(code), "destination")


def refused(state: State, session: Session, error: events.Error) -> bool:
    """Deal with the refusal of a destination. Return whether the player needs no other message."""
    if session.alone and session.table is None:
        fail(state, session, complaints.complaint(error))
        return True
    has_no_seat = error.code in _NO_SEAT and error.cause not in ("challenge", "lesson")
    may_watch = not (session.in_mid_game or state.profile.script)
    destination = session.progress.destination
    match destination:
        case GoTo(requests.Join(code)) | GoBack(code) if code and has_no_seat and may_watch:
            is_full = error.code == "table_full"
            full = _("Every seat is taken, so you are watching.")
            state.tell(full if is_full else _("It is too late to enter, so you are watching."))
            pursue(state, GoTo(requests.Watch(code), queue=is_full))
            return True
    session.progress.clear_destination()
    match destination:
        case GoBack() if error.code == "no_such_table":
            return True  # It has closed since, and the lobby shows where everyone is.
        case GoTo(request) if error.code in ("no_such_table", "kicked"):
            # The player has just been told more exactly what became of that table.
            told = (each.notification for each in state.log.notifications(session))
            return request.table in (each.table for each in told if each)
    return False
