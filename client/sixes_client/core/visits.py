"""Beginning and ending a visit to a server."""

from dataclasses import replace

from sixes_client.core import effects, intents, reports
from sixes_client.core.address import Address
from sixes_client.core.fairness import Auditor
from sixes_client.core.pages import connecting, home
from sixes_client.core.scenes import Exit
from sixes_client.core.state import Home, State, Visit, Wish
from sixes_client.core.story import Story
from sixes_protocol import requests
from sixes_protocol.text import clean, plain_code


def wish_for_code(typed: str) -> Wish:
    code = plain_code(clean(typed))[:40]
    if len(code) == requests.MOVE_CODE_LETTERS:
        return Wish(requests.Claim(code))
    return Wish(requests.Join(code) if code else None)


def sit_down(state: State, intent: intents.SitDown) -> None:
    wish = Wish(intent.request, intent.start)
    if state.visit and state.visit.role != "solo":
        pursue(state, state.visit, wish)
    else:  # Even after a lesson, whose server is not the one that keeps the player's record.
        play_alone(state, wish)


def pursue(state: State, visit: Visit, wish: Wish) -> None:
    state.pages.clear()
    visit.wish = wish
    if isinstance(wish.request, requests.Join | requests.Watch):
        visit.invitations.pop(wish.request.table, None)
        if wish.request.table == visit.left_tournament:
            visit.left_tournament = ""
    if wish.request:
        state.send(wish.request)


def reached(visit: Visit, code: str) -> bool:
    """Call on coming to a table or a tournament. Returns whether the player had asked to."""
    visit.invitations.pop(code, None)
    asked = visit.wish.request
    if isinstance(asked, requests.Join | requests.Watch) and asked.table == code:
        visit.wish.request = None  # so that no later refusal is taken for its answer
        return True
    return False


def play_alone(state: State, wish: Wish) -> None:
    _begin(state, Visit("solo", wish, Auditor(state.chance), state.profile.password))
    lesson = isinstance(wish.request, requests.Lesson)
    state.do(effects.StartServer("lesson" if lesson else "solo", state.own_name))


def host(state: State, wish: Wish) -> None:
    _begin(state, Visit("host", wish, Auditor(state.chance), state.profile.password))
    state.do(effects.StartServer("host", state.own_name))


def join(state: State, address: Address | None, code: str, typed: str = "") -> None:
    wish = Wish(requests.Watch(code)) if state.profile.television else wish_for_code(code)
    visit = Visit("guest", wish, Auditor(state.chance), state.profile.password)
    visit.addresses, visit.typed = [address] if address else [], typed
    _begin(state, visit)
    if state.profile.nameless and not isinstance(wish.request, requests.Claim):
        state.pages.append(connecting.newcomer(code))
    else:
        connect(state, visit)


def _begin(state: State, visit: Visit) -> None:
    state.do(effects.Disconnect() if state.visit else effects.LookForServers(False))
    _move_to(state, visit)


def _move_to(state: State, place: Home | Visit) -> None:
    state.place, state.story, state.remark = place, Story(state.story.told), ""
    state.pages.clear()


def server_started(state: State, visit: Visit, started: reports.ServerStarted) -> None:
    if visit.role == "host":
        visit.addresses, visit.web_port_taken = started.addresses, started.web_port_taken
        visit.ssh = (
            Address(started.addresses[0].host, started.ssh_port) if started.ssh_port else None
        )
    wish = visit.wish
    if started.left_at is not None:
        visit.wish = replace(wish_for_code(started.left_at), found_again=True)
        connect(state, visit)
    elif started.unfinished and isinstance(wish.request, requests.Create) and not wish.resume:
        state.pages.append(connecting.unfinished_game())
    else:
        resume(state, visit, wanted=wish.records or wish.resume)


def resume(state: State, visit: Visit, *, wanted: bool) -> None:
    visit.wish.afresh = not wanted
    connect(state, visit)


def connect(state: State, visit: Visit, *, trust_new_key: bool = False) -> None:
    state.pages.clear()
    address = visit.addresses[0] if visit.role == "guest" and visit.addresses else None
    usual, script = usual_name(state, visit), state.profile.script
    state.do(effects.Connect(address, state.own_name, usual, visit.password, script, trust_new_key))


def usual_name(state: State, visit: Visit) -> bool:
    """On their own server, a player is the same player under any name."""
    return state.profile.given_name is None or visit.role != "guest"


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
    if visit.from_command or not state.has_home:
        finish(state, 1, why)
        return
    go_home(state, why)
    if visit.typed and visit.link == "new":
        state.pages.append(home.by_address(state, visit.typed))


def finish(state: State, status: int = 0, farewell: str = "") -> None:
    _spare_found_server(state)
    state.exit = state.exit or Exit(status, farewell)


def _spare_found_server(state: State) -> None:
    """A host who has not been let in yet cannot be told who is playing there."""
    if (visit := state.visit) and visit.wish.found_again and visit.link == "new":
        asked = visit.wish.request
        state.do(effects.LeaveRunning(asked.table if isinstance(asked, requests.Join) else ""))


def remember_seat(state: State, visit: Visit, new_name: str | None = None) -> None:
    """So that a client that is killed finds its way back."""
    view = visit.table.view if visit.table else None
    seated_at = view.code if view and view.seat is not None else None
    state.do(effects.RememberSeat(seated_at, dict(visit.auditor.pledges), new_name))
    if visit.role != "guest" and not visit.wish.records:
        people = view.people_seated if view else 0
        phase = view.phase if view else None
        under_way = phase == "playing" or (visit.tournament and visit.tournament.takes_part)
        state.do(effects.MarkUnfinished(bool(under_way) or (phase == "waiting" and people > 1)))
