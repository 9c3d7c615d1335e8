"""What each message from the server does to the visit. A table's own go to `table_messages`."""

from sixes_client.core import (
    download,
    effects,
    intents,
    look_ups,
    presence,
    table_messages,
    tournaments,
    turns,
    visits,
    words,
)
from sixes_client.core.address import Address
from sixes_client.core.preferences import salvaged
from sixes_client.core.state import State, Visit, Wish
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_NO_SEAT = "table_full", "not_now"  # at a table, and in a tournament


def receive(state: State, visit: Visit, event: events.Event) -> None:
    """Raises InvalidGameData if the server says what cannot be."""
    match event:
        case events.Welcome():
            _welcome(state, visit, event)
        case events.You():
            _renamed(state, visit, event)
        case events.Pong():
            visit.awaiting_pong = False
        case events.Tables():
            visit.lobby.tables = event
        case events.Error():
            _refused(state, visit, event)
        case events.Notice():
            _notice(state, visit, event)
        case events.Left():
            _left(state, visit, event)
        case events.Said():
            state.story.chat(event)
        case events.LobbyChat():
            presence.heard(state, visit, event)
        case events.Who():
            presence.answered(state, visit, event)
        case events.Invited():
            presence.invited(state, visit, event)
        case events.InviteSent(name):
            state.tell(_("{name} is invited.", name=clean(name)))
        case events.Tournament():
            tournaments.told(state, visit, event)
        case events.Contributed():
            visit.auditor.acknowledged(event)
            visits.remember_seat(state, visit)
        case events.Hint():
            turns.hinted(state, event)
        case events.Fetched():
            download.page_arrived(state, visit, event)
        case events.Games() | events.Standings() | events.Review() | events.MoveCode():
            look_ups.answered(state, visit, event)
        case events.Forgotten():
            state.do(effects.ForgetToken())
            visits.go_home(state, _("The server has deleted your record."))
        case events.Table():
            table_messages.snapshot(state, visit, event)
        case _ if visit.table:
            table_messages.fold(state, visit, visit.table, event)


def _welcome(state: State, visit: Visit, welcome: events.Welcome) -> None:
    visit.link, visit.name, visit.outage = "up", clean(welcome.name), ""
    visit.lobby.list_at, visit.features = state.now, welcome.features
    state.tell("")
    _follow_identity(state, visit, welcome)
    visit.held_at = clean(welcome.held_at or "") if welcome.held else None
    if visit.role == "guest":
        state.do(effects.RememberServer())
        _note_ways_in(state, visit, welcome)
    visit.web = welcome.web_url or _web_address(state, visit, welcome.web_port)
    if not welcome.table:
        visit.auditor.gave_up_seat()
    if visit.download:
        visit.download.ask_at = state.now
    if visit.arriving:
        visit.wish.giving_up = welcome.tournament if visit.wish.afresh else None
        _arrive(state, visit, seated=bool(welcome.table), entered=welcome.tournament)
    else:
        tournaments.come_back(state, visit, welcome.tournament)
        _come_back(state, visit, seated=bool(welcome.table))


def _note_ways_in(state: State, visit: Visit, welcome: events.Welcome) -> None:
    """The server names an address only where the one that was dialled is no use to friends."""
    if visit.addresses and welcome.address:
        visit.addresses = [Address(welcome.address, visit.addresses[0].port)]
    dialled = visit.addresses[0] if visit.addresses else state.profile.door
    host = welcome.address or (dialled.host if dialled else None)
    visit.ssh = Address(host, welcome.ssh_port) if host and welcome.ssh_port else None


def _web_address(state: State, visit: Visit, port: int | None) -> str:
    known = visit.addresses[0] if visit.addresses else visit.ssh or state.profile.door
    if not (known and port) or "%" in known.host:  # No browser takes an address with a zone.
        return ""
    return f"http://{Address(known.host, port).with_port}"


def _arrive(state: State, visit: Visit, *, seated: bool, entered: str | None) -> None:
    wish = visit.wish
    has_a_place = (seated or bool(entered)) and not wish.afresh
    wish.afresh &= seated
    if wish.afresh:
        state.send(requests.Leave())
    elsewhere = isinstance(wish.request, requests.Join | requests.Claim) and not wish.found_again
    # To join a tournament is to play in it, which an organiser who comes back may not want.
    if (elsewhere and wish.request != requests.Join(entered or "")) or not has_a_place:
        visits.pursue(state, visit, wish)
        visit.arriving = seated or has_a_place or wish.request is not None
    if wish.found_again:
        state.tell(_("Your server was still running, with the options that it was started with."))
    if wish.records:
        state.pages.append(intents.Open("records"))


def _come_back(state: State, visit: Visit, *, seated: bool) -> None:
    state.story.add("news", _("Connected again"))
    if (table := visit.table) is None:
        return
    view, table.turn.answered = table.view, False
    if seated:
        if view.away and table.stand_in_wanted:
            state.send(requests.Away(True))
    elif view.seat is None:  # The server keeps no place for a spectator.
        visit.table, visit.arriving = None, True
        seat = me.seat if (me := words.spectator(view, visit.name)) else None
        again = requests.Watch(view.code) if seat is None else requests.Join(view.code, seat)
        visits.pursue(state, visit, Wish(again))
    else:
        _left(state, visit, events.Left("closed"))


def _renamed(state: State, visit: Visit, you: events.You) -> None:
    visit.name, visit.move_code, visit.held_at = clean(you.name), "", None
    if isinstance(visit.wish.request, requests.Claim):
        visit.table, visit.arriving, visit.wish = None, bool(you.table), Wish()
        visit.auditor.gave_up_seat()
    _follow_identity(state, visit, you)
    visits.remember_seat(state, visit, visit.name if visits.usual_name(state, visit) else None)


def _follow_identity(state: State, visit: Visit, told: events.Welcome | events.You) -> None:
    """A player with no files of their own has their settings, and their way back, kept here."""
    if told.preferences and effects.SavePreferences not in state.abilities:
        state.preferences = salvaged(told.preferences)[0]
        name = state.preferences.name
        if isinstance(told, events.Welcome) and name not in ("", told.name) and not told.table:
            state.send(requests.Rename(name))
    if state.profile.keyless and not visit.move_code:
        state.send(requests.MoveCode())


def _refused(state: State, visit: Visit, error: events.Error) -> None:
    visit.awaiting_pong = False
    if error.code == "stale_commitment":  # The deal came first, and will show as unverified.
        return
    if download.will_try_again(state, visit, error):
        return
    wanted, may_watch = visit.wish.request, not visit.in_mid_game and not state.profile.script
    if error.code in _NO_SEAT and isinstance(wanted, requests.Join) and may_watch:
        full = error.code == "table_full"
        too_late = _("It is too late to enter, so you are watching.")
        state.tell(_("Every seat is taken, so you are watching.") if full else too_late)
        watch = Wish(requests.Watch(wanted.table), queue=full and "queue" in visit.features)
        visits.pursue(state, visit, watch)
    elif error.code == "no_such_table" and visit.arriving and visit.wish.found_again:
        visit.arriving = False  # It has closed since, and the lobby shows where everyone is.
    else:
        state.tell(_complaint(visit, error))
        visit.arriving = False
        visit.wish.request = None if isinstance(wanted, requests.Join) else wanted


def _complaint(visit: Visit, error: events.Error) -> str:
    """Two codes have a second meaning, which only the situation tells."""
    if error.code == "already_seated" and visit.tournament and not visit.in_mid_game:
        return _("You are in tournament {code}. Leave it first.", code=visit.tournament.code)
    if error.code == "no_such_player" and not isinstance(visit.wish.request, requests.Claim):
        return _("That person is no longer there.")
    return complaints.complaint(error)


def _notice(state: State, visit: Visit, notice: events.Notice) -> None:
    if notice.code == "entered":  # It is for clients that know no tournaments.
        return
    text = complaints.notice(notice)
    state.story.add("news", text)
    if notice.code in ("stopping", "cannot_save"):
        visit.outage = text
    else:
        visit.outage = ""
        state.tell("" if visit.table else text)


def _left(state: State, visit: Visit, left: events.Left) -> None:
    tournaments.left(state, visit, left.reason)
    visit.table, visit.wish.afresh, visit.lobby.list_at = None, False, state.now
    visit.lobby.caught_up, visit.lobby.who_at = False, state.now
    visit.auditor.gave_up_seat()
    visits.remember_seat(state, visit)
    state.story.lines.clear()
    if visit.arriving:  # It was an old seat, given up on the way to a new one.
        return
    if visit.role == "solo" and not visit.wish.records:
        visits.go_home(state, complaints.parting(left))
    else:
        state.pages.clear()
        state.tell("" if visit.tournament and left.reason == "closed" else complaints.parting(left))
