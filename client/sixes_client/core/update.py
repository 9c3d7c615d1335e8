"""The one way in: something has happened, the state moves on, and effects come out.

The state changes in place, since a copy of the table for each message would cost more than the
message. Nothing here waits, reads a clock or touches the outside.
"""

from sixes_client.core import (
    answers,
    download,
    effects,
    intents,
    leaving,
    look_ups,
    presence,
    reports,
    server_messages,
    timers,
    turns,
    visits,
)
from sixes_client.core.effects import Effect
from sixes_client.core.intents import Intent
from sixes_client.core.pages import connecting, new_table, pace, people, records, tournament_menu
from sixes_client.core.presenter import present
from sixes_client.core.review import Review
from sixes_client.core.scenes import MENU
from sixes_client.core.state import Home, State, Table, Visit, Wish
from sixes_client.text.language import speak
from sixes_protocol import requests
from sixes_protocol.events import Event
from sixes_protocol.saved_game import SavedGame

Input = Intent | Event | reports.Report


def update(state: State, happened: Input, now: float) -> list[Effect]:
    """Raises InvalidGameData if a server says what cannot be. A new connection may cure that."""
    state.now, state.effects = now, []
    speak(state.language)
    if state.exit:
        return []
    if isinstance(happened, Event):
        if state.visit:
            server_messages.receive(state, state.visit, happened)
    elif isinstance(happened, reports.Report):
        _report(state, happened)
    elif intent := _allowed(state, happened):
        if not isinstance(intent, intents.AwaitAnswers):
            state.tell("")
        _intent(state, intent)
    return state.effects


def _allowed(state: State, intent: Intent) -> Intent | None:
    if isinstance(intent, intents.Direct):
        return intent
    if state.visit:  # The player has moved on from whatever they looked up.
        state.visit.awaited = None
    return next((each for each in present(state).offers() if each == intent), None)


def _intent(state: State, intent: Intent) -> None:
    match intent, state.top:
        case intents.Open(), _:
            _open(state, intent)
        case intents.Back(), _:
            _back(state)
        case intents.LeaveTable(sure), _:
            leaving.leave_table(state, sure)
        case intents.LeaveServer(keep_running=True), _:
            visits.go_home(state, leaving.leave_running(state))
        case intents.Quit(keep_running=True), _:
            visits.finish(state, farewell=leaving.leave_running(state))
        case intents.LeaveServer(sure), _:
            leaving.leave_server(state, sure)
        case intents.Quit(sure), _:
            leaving.quit(state, sure)
        case intents.Interrupt(), _:
            leaving.interrupt(state)
        case intents.SitDown() as sit_down, _:
            visits.sit_down(state, sit_down)
        case intents.Host(table), _:
            visits.host(state, Wish(table))
        case intents.ResumeOwn(hosting=True), _:
            visits.host(state, Wish(requests.Create(), resume=True))
        case intents.ResumeOwn(), _:
            visits.play_alone(state, Wish(new_table.SOLO, start=True, resume=True))
        case intents.JoinServer(address, code), _:
            visits.join(state, address, code)
        case intents.SoloRecords(), _:
            visits.play_alone(state, Wish(records=True))
        case intents.NewTable(purpose), _:
            state.pages.append(new_table.blank(purpose, state.table.view if state.table else None))
        case intents.Pick(field), _:
            answers.pick(state, field)
        case intents.Change(field, value), _:
            answers.change(state, field, value)
        case intents.Answer(question, text), _:
            answers.answer(state, question, text)
        case intents.ShowGame(game), _:
            state.pages.append(records.finished_game(game))
        case intents.Step(moves, rounds), Review() as review:
            look_ups.turn_to_round(state, review, review.step(moves) + rounds)
        case intents.NextMistake(), Review() as review:
            look_ups.turn_to_round(state, review, review.next_mistake())
        case _ if state.visit:
            _intent_at_server(state, state.visit, intent)


def _intent_at_server(state: State, visit: Visit, intent: Intent) -> None:
    match intent:
        case intents.ResumeGame(wanted):
            visits.resume(state, visit, wanted=wanted)
        case intents.TrustServer():
            visits.connect(state, visit, trust_new_key=True)
        case intents.ListTables(after):
            timers.list_tables(state, visit, after)
        case intents.ListPeople(after):
            presence.ask(state, visit, after)
        case intents.Say(text):
            presence.say(state, visit, text)
        case intents.Mute(name, muted):
            state.story.mute(name, muted)
        case intents.Invite(name):
            state.send(requests.Invite(name))
        case intents.TournamentRequest(request):
            if isinstance(request, requests.RemoveEntrant | requests.EndTournament):
                state.pages.pop()  # the question
            state.send(request)
        case intents.RemoveEntrant(name):
            state.pages.append(tournament_menu.remove(name))
        case intents.LeaveTournament(sure):
            leaving.leave_tournament(state, visit, sure)
        case intents.ShowStandings(period):
            look_ups.ask_for_standings(state, visit, period)
        case intents.LookUp(request):
            if isinstance(request, requests.Review):
                _close_menu(state)
            look_ups.ask(state, visit, request)
        case intents.Save(game):
            download.begin(state, visit, game)
        case intents.AwaitAnswers() if visit.link == "up":
            # Answers come in order, so a `pong` shows that every earlier request has had its own.
            visit.awaiting_pong = True
            state.send(requests.Ping())
        case _ if visit.table:
            _intent_at_table(state, visit.table, intent)


def _intent_at_table(state: State, table: Table, intent: Intent) -> None:
    match intent:
        case intents.Play(card, turn):
            turns.play(state, table, card, turn)
        case intents.AskForHint():
            turns.ask_for_hint(state, table)
        case intents.StandIn(wanted):
            _close_menu(state)
            turns.set_stand_in(state, table, wanted)
        case intents.Hurry(faster):
            pace.hurry(state, faster)
        case intents.GoOn():
            turns.go_on(state, table)
        case intents.TableRequest(request):
            del state.pages[-1:]
            state.send(request)
        case intents.ChangeTable(request):
            state.pages.clear()
            state.send(request)
            if state.visit and state.visit.role == "solo":  # There is nobody to wait for.
                state.send(requests.Start())
        case intents.Remove(name):
            state.pages.append(people.remove(name))


def _open(state: State, page: intents.Open) -> None:
    """A page that is open already is gone back to, so that the pile stays small."""
    if page in state.pages:
        del state.pages[state.pages.index(page) :]
    state.pages.append(page)
    if state.visit:
        presence.opened(state, state.visit)


def _back(state: State) -> None:
    state.pages.pop()
    visit = state.visit
    if not state.pages and (visit.wish.records if visit else not state.has_home):
        visits.go_home(state)  # Those pages were all there was to it.


def _close_menu(state: State) -> None:
    if state.top == MENU:
        state.pages.pop()


def _report(state: State, report: reports.Report) -> None:
    match report, state.place:
        case reports.Launched(wish), _:
            _launch(state, wish)
        case reports.Remark(text), _:
            state.tell(text)
        case reports.Stop(window_closed=True), _:
            leaving.window_closed(state)
        case reports.Stop(), _:
            visits.finish(state)
        case reports.DoorClosing(), _:
            leaving.door_closing(state)
        case reports.ServersFound(nearby, used, unfinished), Home():
            state.place = Home(nearby, used, unfinished)
        case reports.Tick(), Visit() as visit:
            timers.tick(state, visit)
        case reports.ServerStarted() as started, Visit() as visit:
            visits.server_started(state, visit, started)
        case reports.PledgesLoaded(pledges), Visit() as visit:
            visit.auditor.pledges = dict(pledges)
        case reports.Disconnected(retry_at), Visit(link="up" | "down") as visit:
            visit.link, visit.retry_at = "down", retry_at
            visit.auditor.watching = visit.awaiting_pong = False
        case reports.PasswordWanted(complaint), Visit():
            state.pages.append(connecting.password())
            state.tell(complaint)
        case reports.KeyChanged(), Visit():
            state.pages.append(connecting.changed_key())
        case reports.GameHeld(command), Visit():
            state.pages.append(records.held_game(command))
        case reports.VisitFailed(why), Visit() as visit:
            visits.fail(state, visit, why)


def _launch(state: State, wish: Intent | SavedGame | None) -> None:
    if wish is None:
        state.do(effects.LookForServers(True))
    elif isinstance(wish, SavedGame):
        state.pages, state.replaying = [Review.of_file(wish)], True
    else:
        _intent(state, wish)
        if state.visit:
            state.visit.from_command = True
