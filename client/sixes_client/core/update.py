"""The one way in: something has happened, the state moves on, and effects come out.

The state changes in place, since a copy of the table for each message would cost more than the
message. Nothing here waits, reads a clock or touches the outside.
"""

from dataclasses import replace
from typing import assert_never

from msgspec import structs

from sixes_client.core import answers, intents, leaving, reports, server_messages, timers
from sixes_client.core.chat import chat, muting, notifications, presence
from sixes_client.core.coach import practice, puzzles, reviews
from sixes_client.core.effects import Effect
from sixes_client.core.intents import Intent
from sixes_client.core.pages import new_table
from sixes_client.core.players import identity
from sixes_client.core.presenter import present
from sixes_client.core.results import (
    queries,
    records_pages,
    standings_page,
    tournament_results,
    transfers,
)
from sixes_client.core.sessions import destinations, sessions
from sixes_client.core.state import Home, Review, Session, State, Table
from sixes_client.core.state.progress import Open, StartingServer
from sixes_client.core.tables import pace, people_page, turns
from sixes_client.core.tournaments import tournament_menu, tournament_messages
from sixes_client.text.language import _, speak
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
            notifications.mark_read(state, state.session)
        _intent(state, intent)
    return state.effects


def _allowed(state: State, intent: Intent) -> Intent | None:
    if isinstance(intent, intents.Direct):
        return intent
    if state.session:  # The player has moved on from whatever they looked up.
        state.session.pending.cancel("query")
    return next((each for each in present(state).offers() if each == intent), None)


def _intent(state: State, intent: Intent) -> None:
    """Carry an intent out. One whose server or table has gone is too late, and is dropped."""
    if isinstance(intent, intents.AtTable):
        if state.table:
            _intent_at_table(state, state.table, intent)
    elif isinstance(intent, intents.AtServer):
        if state.session:
            _intent_at_server(state, state.session, intent)
    else:
        _intent_anywhere(state, intent)


def _intent_anywhere(state: State, intent: intents.Anywhere) -> None:
    match intent:
        case intents.Open():
            state.pages.open(intent)
            if state.session:
                presence.opened(state, state.session)
        case intents.Back():
            _back(state)
        case intents.DismissStatusMessage():
            pass  # Any intent does that.
        case intents.LeaveTable():
            leaving.leave_table(state, intent)
        case intents.LeaveServer(keep_running=True):
            sessions.go_home(state, leaving.leave_running(state))
        case intents.Quit(keep_running=True):
            sessions.finish(state, farewell=leaving.leave_running(state))
        case intents.LeaveServer(sure):
            leaving.leave_server(state, sure)
        case intents.Quit(sure):
            leaving.quit(state, sure)
        case intents.Interrupt():
            leaving.interrupt(state)
        case intents.SitDown():
            if answers.accept_form(state):
                destinations.sit_down(state, intent)
        case intents.Host(table):
            if answers.accept_form(state):
                sessions.start_own_server(state, "host", StartingServer(Open(table)))
        case intents.ResumeHosting():  # The destination is a new table, in case the game has gone.
            stage = StartingServer(Open(requests.Create()), resume=True)
            sessions.start_own_server(state, "host", stage)
        case intents.JoinServer():
            sessions.join(state, intent)
        case intents.Query(request):
            destinations.look_up(state, request)
        case intents.NewTable(purpose):
            state.pages.open(new_table.opened(state, purpose))
            if state.session:  # The answer to the last form must not close this one.
                state.session.pending.cancel("form")
        case intents.ResetForm():
            if state.pages.form:
                new_table.reset(state, state.pages.form)
                state.pages.close()
        case intents.Pick(field):
            answers.pick(state, field)
        case intents.Change(field, value):
            answers.change(state, field, value)
        case intents.BeTerse(wanted):
            answers.be_terse(state, wanted)
        case intents.Answer(question, text):
            answers.answer(state, question, text)
        case intents.ShowGame(game):
            state.pages.open(records_pages.finished_game(state, game))
        case intents.Step(moves, rounds):
            reviews.step(state, moves, rounds)
        case intents.NextMistake():
            reviews.next_mistake(state)
        case intents.TryAgain():
            reviews.try_again(state)
        case intents.Choose(card):
            puzzles.choose(state, card)
        case intents.Practise(idea) if state.session:
            practice.ask(state, idea)
        case intents.Practise():
            destinations.look_up(state, requests.Practise())
        case intents.Copy(text):
            state.clipboard = text
            state.copies += 1
            state.tell(_after_copying(state))
        case _:
            assert_never(intent)


def _after_copying(state: State) -> str:
    """Say only that it was asked for, since nothing tells whether it was done."""
    if state.profile.browser:
        return _("Asked the browser to copy it. If it does not paste, select it.")
    if state.profile.visual and state.preferences.mouse:
        return _("Asked the terminal to copy it. To select it instead, change Mouse in Settings.")
    return _("Asked the terminal to copy it. If it does not paste, select it.")


def _intent_at_server(state: State, session: Session, intent: intents.AtServer) -> None:
    match intent:
        case intents.ResumeGame(wanted):
            sessions.resume(state, session, wanted=wanted)
        case intents.TrustServer():
            sessions.connect(state, session, trust_new_key=True)
        case intents.UseTransferCode():
            identity.use_transfer_code(state, session, intent)
        case intents.BePlayer():
            identity.be_player(state, session, intent)
        case intents.ListTables(after):
            timers.list_tables(state, session, after)
        case intents.ListPeople(after):
            presence.ask(state, session, after)
        case intents.Say():
            chat.say(state, session, intent)
        case intents.ChatRead():
            state.log.mark_chat_read()
        case intents.Mute(player, muted):
            muting.mute(state, session, player, muted)
        case intents.Invite(name):
            state.send(requests.Invite(name))
        case intents.TournamentRequest(request):
            if answers.accept_form(state):
                tournament_messages.ask(state, request)
        case intents.SaveResults():
            tournament_results.save(state, session)
        case intents.RemoveEntrant(name):
            state.pages.open(tournament_menu.remove(name))
        case intents.LeaveTournament():
            leaving.leave_tournament(state, session)
        case intents.ShowStandings(period):
            queries.ask_for_standings(state, session, period)
        case intents.Save(game):
            transfers.save(state, session, game)
        case intents.Export():
            transfers.export(state, session)
        case intents.SamePerson(name, ""):
            state.pages.open(standings_page.same_person(state, name))
        case intents.SamePerson(name, other):
            queries.ask(state, session, requests.SamePerson(name, other))
        case _:
            assert_never(intent)


def _intent_at_table(state: State, table: Table, intent: intents.AtTable) -> None:
    match intent:
        case intents.Play(card, turn):
            turns.play(state, table, card, turn)
        case intents.AskForHint():
            turns.ask_for_hint(state, table)
        case intents.StandIn(wanted):
            state.pages.close_all()
            turns.set_stand_in(state, table, wanted)
        case intents.Hurry(faster):
            pace.hurry(state, faster)
        case intents.GoOn():
            turns.go_on(state, table)
        case intents.ToHand():
            turns.to_hand(state, table)
        case intents.TableRequest(request):
            state.pages.close_all()
            state.send(request)
        case intents.ChangeTable(request):
            if answers.accept_form(state):
                _change_table(state, request)
        case intents.Remove(name):
            state.pages.open(people_page.remove(name))
        case _:
            assert_never(intent)


def _back(state: State) -> None:
    state.pages.close()
    session = state.session
    if session:
        only_pages = session.alone and session.table is None and not session.progress.arriving
    else:
        only_pages = not state.has_home
    if only_pages and state.pages.top is None:
        sessions.go_home(state)


def _change_table(state: State, request: requests.Configure | requests.MakeTournament) -> None:
    form = state.pages.form
    if form and form.purpose == "options" and form.table != form.start:
        state.send(request, "form")  # It stays open, so a refusal loses none of the changes.
    else:
        state.pages.close_all()
        state.send(request)
    if state.session and state.session.alone:  # There is nobody to wait for.
        state.send(requests.Start())


def _report(state: State, report: reports.AnyReport) -> None:
    if isinstance(report, reports.AboutSession):
        if state.session:  # Otherwise it is about one that has ended.
            _report_about_session(state, state.session, report)
        return
    match report:
        case reports.Launched(destination):
            _launch(state, destination)
        case reports.StatusMessage(text):
            state.tell(text)
        case reports.Stop(window_closed=True):
            leaving.window_closed(state)
        case reports.Stop():
            sessions.finish(state)
        case reports.GatewayClosing():
            leaving.gateway_closing(state)
        case reports.ServersFound() | reports.HomeRead():
            if isinstance(state.place, Home):
                state.place = replace(state.place, **structs.asdict(report))
        case _:
            assert_never(report)


def _report_about_session(state: State, session: Session, report: reports.AboutSession) -> None:
    match report:
        case reports.Tick():
            timers.tick(state, session)
        case reports.Received(event, re):
            server_messages.receive(state, session, event, re)
        case reports.ServerStarted():
            sessions.server_started(state, session, report)
        case reports.PledgesLoaded(pledges):
            session.auditor.pledges = dict(pledges)
        case reports.Copied(marks):
            session.copied = marks
        case reports.Imported(problems):
            transfers.imported(state, session, problems)
        case reports.Disconnected():
            notifications.link_lost(session, report)
        case reports.PlayerRefused(complaint):
            identity.player_refused(state, session, complaint)
        case reports.PasswordWanted(complaint):
            state.pages.close_all()
            session.progress.ask("password")
            state.tell(complaint)
        case reports.KeyChanged():
            state.pages.close_all()
            session.progress.ask("changed key")
        case reports.GameHeld(command):
            state.pages.open(records_pages.held_game(command))
        case reports.SessionFailed(why):
            sessions.fail(state, session, why)
        case _:
            assert_never(report)


def _launch(state: State, destination: Intent | SavedGame | None) -> None:
    if destination is None:
        sessions.fill_home(state)
    elif isinstance(destination, SavedGame):
        state.pages.open(Review.of_file(destination))
        state.replaying = True
    else:
        _intent(state, destination)
        if state.session:
            state.session.route.from_command = True
