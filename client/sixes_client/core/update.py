"""The one way in: something has happened, the state moves on, and effects come out.

The state changes in place, since a copy of the table for each message would cost more than the
message. Nothing here waits, reads a clock or touches the outside.
"""

from dataclasses import replace

from msgspec import structs

from sixes_client.core import intents, leaving, reports, server_messages, timers
from sixes_client.core.chat import chat, notifications
from sixes_client.core.coach import puzzles, reviews
from sixes_client.core.effects import Effect
from sixes_client.core.intents import Intent, do
from sixes_client.core.pages import new_table
from sixes_client.core.players import signing_in
from sixes_client.core.presenter import close_lapsed_pages, present
from sixes_client.core.results import records_pages
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Home, State
from sixes_client.core.state.progress import Open
from sixes_client.core.tables import menu, turns
from sixes_client.text import phrases
from sixes_client.text.language import _, speak
from sixes_client.user_error import UserError
from sixes_protocol import requests
from sixes_protocol.saved_game import SavedGame

Input = Intent | reports.AnyReport

# A front end may send these by itself, so they do not show that a status message was read.
_UNPROMPTED = intents.ChatRead, intents.Say


def update(state: State, happened: Input, now: float) -> list[Effect]:
    """Apply one input to the state, and return the effects that it calls for.

    Raises InvalidGameData if a server says what cannot be. A new connection may cure that.
    """
    state.now = now
    state.effects = []
    speak(state.language)
    if state.exit:
        return []
    if isinstance(happened, reports.Report):
        _report(state, happened)
    elif intent := _allowed(state, happened):
        if not isinstance(intent, _UNPROMPTED):
            state.tell("")
        if state.session:
            notifications.mark_read(state, state.session, intent)
        _intent(state, intent)
    close_lapsed_pages(state)
    return state.effects


def _allowed(state: State, intent: Intent) -> Intent | None:
    if state.session and (intent == intents.ToHand() or not isinstance(intent, intents.Direct)):
        state.session.pending.cancel("query")  # The player has moved on from what they looked up.
        state.session.polled["figures"] = state.now
    if isinstance(intent, intents.Direct):
        return intent
    return next((each for each in present(state).offers() if each == intent), None)


def _intent(state: State, intent: Intent) -> None:
    """Carry an intent out. One whose server or table has gone is too late, and is dropped."""
    session = state.session
    table = state.table
    match intent:
        case intents.Do():
            sessions.perform(state, intent)
        case intents.Open(page):
            state.pages.open(intent)
            if session and page in ("who", "invite"):
                session.polled.pop("who", None)
        case intents.Back():
            _back(state)
        case intents.Leave("table") if state.here.in_mid_game:
            state.pages.open(intents.Open("leave"))
        case intents.Leave(what):
            leaving.leave(state, what)
        case intents.Quit():
            leaving.ask_to_go(state, quits=True)
        case intents.Interrupt():
            leaving.interrupt(state)
        case intents.SitDown() if new_table.accept(state):
            sessions.sit_down(state, intent)
        case intents.Host(create, resume) if new_table.accept(state):
            sessions.start_own_server(state, "host", Open(create), resume=resume)
        case intents.JoinServer():
            sessions.join(state, intent)
        case intents.TrustServer() if session:
            sessions.connect(state, trust_new_key=True)
        case intents.BeTerse(wanted):
            state.prefer(terse=wanted)
            state.tell(f"{_('Fewer words')}: {phrases.on_or_off(wanted)}.")
        case intents.Answer():
            _answer(state, intent)
        case intents.Step() | intents.NextMistake() | intents.TryAgain():
            reviews.act(state, intent)
        case intents.Choose(card) if isinstance(state.pages.top, puzzles.Puzzle):
            state.pages.top.choose(state, card)
        case intents.Practise(idea):
            sessions.perform(state, do(puzzles.next_position, idea))
        case intents.Copy(text):
            state.clipboard = text
            state.copies += 1
            state.tell(_after_copying(state))
        case intents.Say() if session:
            chat.say(state, session, intent)
        case intents.Play(card, turn) if table:
            turns.play(state, table, card, turn)
        case intents.AskForHint() if table:
            turns.ask_for_hint(state, table)
        case intents.StandIn(wanted) if table:
            table.stand_in_wanted = wanted
            state.send_and_close(requests.Away(wanted))
        case intents.Hurry(faster) if table:
            menu.hurry(state, faster)
        case intents.GoOn() if table:
            turns.go_on(state, table)
        case intents.ToHand() if table:
            state.pages.clear()
            turns.put_result_away(table)


def _answer(state: State, answer: intents.Answer) -> None:
    """Act on a typed answer. One that will not do leaves the question open, with the reason."""
    page = present(state).page
    if page and page.question and page.question.name == answer.question:
        try:
            page.question.perform(state, answer.text[: page.question.longest])
        except UserError as error:
            state.tell(str(error), stays=True)


def _after_copying(state: State) -> str:
    """Say only that it was asked for, since nothing tells whether it was done."""
    if state.profile.browser:
        return _("Asked the browser to copy it. If it does not paste, select it.")
    if state.profile.visual and state.preferences.mouse:
        return _("Asked the terminal to copy it. To select it instead, change Mouse in Settings.")
    return _("Asked the terminal to copy it. If it does not paste, select it.")


def _back(state: State) -> None:
    state.pages.close()
    session = state.session
    if session:
        only_pages = session.alone and session.table is None and not session.progress.arriving
    else:
        only_pages = not state.has_home
    if only_pages and state.pages.top is None:
        sessions.go_home(state)


def _report(state: State, report: reports.AnyReport) -> None:
    match report:
        case reports.Launched(destination):
            _launch(state, destination)
        case reports.StatusMessage(text):
            state.tell(text, stays=True)
        case reports.Stop(window_closed=True):
            leaving.window_closed(state)
        case reports.Stop():
            sessions.finish(state)
        case reports.GatewayClosing():
            leaving.gateway_closing(state)
        case reports.ServersFound() | reports.HomeRead() if isinstance(state.place, Home):
            state.place = replace(state.place, **structs.asdict(report))
        case _ if state.session is None:
            return  # It is about one that has ended.
        case reports.Tick():
            timers.tick(state, state.here)
        case reports.Received(event, re):
            server_messages.receive(state, state.here, event, re)
        case reports.ServerStarted():
            sessions.server_started(state, state.here, report)
        case reports.PledgesLoaded(pledges):
            state.here.auditor.pledges = dict(pledges)
        case reports.Copied(marks):
            state.here.copied = marks
        case reports.Imported(problems):
            state.run(records_pages.imported(state, problems), "download")
        case reports.Disconnected():
            notifications.link_lost(state, state.here, report)
        case reports.PlayerRefused(complaint):
            signing_in.player_refused(state, state.here, complaint)
        case reports.PasswordWanted(complaint):
            state.pages.clear()
            state.here.progress.ask("password")
            state.tell(complaint)
        case reports.KeyChanged():
            state.pages.clear()
            state.here.progress.ask("changed key")
        case reports.GameHeld(command):
            state.pages.open(records_pages.held_game(command))
        case reports.SessionFailed(why):
            sessions.fail(state, state.here, why)


def _launch(state: State, destination: Intent | SavedGame | None) -> None:
    if destination is None:
        sessions.fill_home(state)
    elif isinstance(destination, SavedGame):
        state.pages.open(reviews.Review.of_file(destination))
        state.replaying = True
    else:
        _intent(state, destination)
        if state.session:
            state.session.route.from_command = True
