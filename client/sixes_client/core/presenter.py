"""From the state to the scene."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core import home_page, intents, leaving
from sixes_client.core.chat import chat, people_pages
from sixes_client.core.coach import practice, puzzles
from sixes_client.core.daily import daily_page
from sixes_client.core.lobby import lobby_page
from sixes_client.core.pages import continuing, help, new_table
from sixes_client.core.players import changing_device, connecting, settings_page
from sixes_client.core.scenes import Page, Scene, Style, Text
from sixes_client.core.scenes import Puzzle as PuzzleScene
from sixes_client.core.scenes import Review as ReviewScene
from sixes_client.core.state import (
    Home,
    Puzzle,
    Review,
    Session,
    State,
    Table,
    TableForm,
    Tournament,
)
from sixes_client.core.tables import between_games, game_over, menu, people_page, scores, turns
from sixes_client.core.tables.table_scene import holdup, table_scene
from sixes_client.core.tournaments import tournament_menu, tournament_page
from sixes_client.text.language import _, speak

PAGES: dict[intents.PageName, Callable[[State], Page | None]] = {
    **daily_page.PAGES,
    "address": home_page.by_address,
    "code": lobby_page.by_code,
    "continue": continuing.page,
    "controls": menu.controls,
    "help": help.how_to_play,
    "invite": people_pages.whom_to_invite,
    "learn": practice.learn_page,
    "leave": leaving.page,
    "menu": menu.menu,
    "more options": new_table.more_options,
    "move": changing_device.own_code,
    "people": people_page.page,
    "score": scores.page,
    "settings": settings_page.settings,
    "someone else": changing_device.someone_else,
    "who": people_pages.on_server,
}
TOURNAMENT_PAGES: dict[intents.PageName, Callable[[State, Session, Tournament], Page]] = {
    "tournament": tournament_page.page,
    "entrants": tournament_menu.entrants,
    "watch": tournament_menu.watch,
    "remove entrant": tournament_menu.whom_to_remove,
    "end tournament": tournament_menu.end,
    "stand in": tournament_menu.whom_to_stand_in_for,
}


def present(state: State) -> Scene:
    speak(language := state.language)
    session = state.session
    your_turn = turns.can_move(state)
    preferences = state.preferences
    log = state.log
    front = _front(state)
    unread = log.notifications(session) if session else []
    terse = preferences.terse and not state.profile.visual
    scene = Scene(
        style=Style(
            state.deck == "spanish",
            preferences.theme,
            preferences.background,
            preferences.motion,
            terse,
            preferences.mouse,
        ),
        title=f"{_('Your turn')} - {_('Sixes')}" if your_turn else _("Sixes"),
        table=table_scene(state, session, session.table) if session and session.table else None,
        front=front,
        code=_code(session) if session else None,
        log=tuple([entry.line(language, terse=terse) for entry in log.entries]),
        edition=f"{log.first} {log.edition} {state.language}",
        unread=tuple([entry.number for entry in log.entries if entry.unread and entry.speaker]),
        player=session.me.player if session else 0,
        room=session.room if session else "",
        unsent=chat.unsent(session) if session else (),
        said=tuple(session.outgoing.done) if session else (),
        status_message=state.status_message,
        status_messages=state.status_messages,
        holdup=holdup(state, session) if session else None,
        notification=unread[-1].line(language, terse=terse) if unread else None,
        your_turn=your_turn,
        turn_ends_at=turns.ends_at(state),
        depth=state.pages.depth,
        replies=chat.quick_replies(),
        bells=state.bells,
        clipboard=state.clipboard,
        copies=state.copies,
    )
    return _for_television(state, session, scene) if session and session.role == "screen" else scene


def _code(session: Session) -> str | None:
    """Return the code by which the player comes back, or None while they are on their way."""
    if session.choose and session.progress.destination is None:
        return ""  # The last player's table is no business of the next.
    return session.code if session.code or not session.progress.arriving else None


def _front(state: State) -> Page | ReviewScene | PuzzleScene | None:
    match state.pages.top, state.place:
        case intents.Open(name), _ if name in PAGES and (page := PAGES[name](state)):
            return page
        case intents.Open("friends"), Home() as place:
            return home_page.with_friends(state, place)
        case intents.Open("friends"), _:
            return lobby_page.with_friends()
        case intents.Open("person", about), Session() as session:
            return people_page.person(state, session, about)
        case intents.Open("figures"), Session(table=Table(view=view)) as session if view.game_over:
            return game_over.figures(session, view)
        case intents.Open("last game"), Session(table=Table(view=view)) as session if (
            view.game_over
        ):
            return replace(game_over.page(session, view, state.now), back=intents.Back())
        case intents.Open(name), Session(tournament=Tournament() as tournament) as session if (
            name in TOURNAMENT_PAGES
        ):
            return TOURNAMENT_PAGES[name](state, session, tournament)
        case Page() as page, _:
            return page
        case TableForm() as form, _:
            return new_table.page(state, form)
        case Review() as review, _:
            return review.scene()
        case Puzzle() as puzzle, _:
            return puzzles.scene(puzzle)
        case _, Session() as session:
            return _at_server(state, session)
        case _, Home() as place if state.has_home:
            return home_page.home(state, place)
    return connecting.progress(None)


def _at_server(state: State, session: Session) -> Page | None:
    table = session.table
    alone = session.alone
    if session.progress.question:
        return connecting.question(state, session, session.progress.question)
    if session.tournament and _shows_tournament(session.tournament, table):
        return tournament_page.page(state, session, session.tournament)
    if table is None:
        # Without the list, the cursor would settle before the tables came.
        ready = not session.progress.arriving and not alone and session.lobby.tables
        return lobby_page.lobby(state, session) if ready else connecting.progress(session)
    view = table.view
    if view.phase == "waiting":
        passing_through = alone or session.progress.dealing or view.lesson
        return (
            connecting.progress(session)
            if passing_through
            else between_games.waiting_room(state, session, view)
        )
    over = view.phase == "over" and not table.result and _is_counted(session, table)
    if over and view.daily:
        return daily_page.page(session.daily, view) if session.daily else None
    return game_over.page(session, view, state.now) if over else None


def _is_counted(session: Session, table: Table) -> bool:
    """Return whether the score includes the game that has ended.

    Line mode reads a page only once, so the game's end waits for that.
    """
    tables = session.tournament.snapshot.tables if session.tournament else []
    return not table.score_due and not any(
        it.playing and it.code == table.view.code for it in tables
    )


def _shows_tournament(tournament: Tournament, table: Table | None) -> bool:
    """Return whether the tournament's page is in front.

    It replaces the lobby and, once it is over, its last game's end.
    """
    if table is None:
        return True
    finished = table.view.phase == "over" and not table.result
    return (
        finished
        and table.view.tournament == tournament.code
        and tournament.snapshot.phase == "over"
    )


def _for_television(state: State, session: Session, scene: Scene) -> Scene:
    """Return a player's scene with nothing to choose."""
    page = _television_page(state, session, scene.page)
    has_nothing_to_show = page and (page.question or page.id == "no table")
    return replace(
        scene,
        table=replace(scene.table, role="") if scene.table else None,
        front=replace(page, choices=[]) if page else None,
        status_message=scene.status_message if has_nothing_to_show else "",
    )


def _television_page(state: State, session: Session, usual: Page | None) -> Page | None:
    if session.table is None and (tournament := session.tournament or _podium(session)):
        return tournament_page.page(state, session, tournament, most=None)  # It has no other page.
    if usual and usual.podium and usual.id.startswith("game over") and session.table:
        figures = game_over.figures(session, session.table.view)  # Nobody can open them there.
        return replace(usual, lines=figures.lines)
    if session.code or session.progress.arriving:
        return usual
    line = Text(_("To show a table here, put its code in this page's address."))
    return Page("no table", _("Sixes"), [line], back=intents.LeaveServer(True), kind="progress")


def _podium(session: Session) -> Tournament | None:
    """Return a tournament that has finished and closed. There is nothing better to show."""
    last = session.last_tournament
    return last if last and last.snapshot.phase == "over" else None
