"""From the state to the scene."""

from collections.abc import Callable
from itertools import takewhile

from msgspec.structs import replace

from sixes_client.core import home_page, intents, leaving
from sixes_client.core.chat import chat, people_pages
from sixes_client.core.daily import daily_page
from sixes_client.core.lobby import lobby_page
from sixes_client.core.pages import help, new_table
from sixes_client.core.players import changing_device, connecting, settings_page
from sixes_client.core.scenes import Front, Page, Scene, Style, Text
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State, Table, Tournament
from sixes_client.core.state.state import OpenPage
from sixes_client.core.tables import between_games, game_over, menu, turns
from sixes_client.core.tables.table_scene import holdup, table_scene
from sixes_client.core.tournaments import tournament_pages
from sixes_client.text.language import _, speak

PAGES: dict[intents.PageName, Callable[[State], Page | None]] = {
    "address": sessions.by_address,
    "code": lobby_page.by_code,
    "continue": home_page.unfinished_games,
    "controls": menu.controls,
    "figures": game_over.figures,
    "friends": lobby_page.with_friends,
    "help": help.how_to_play,
    "invite": people_pages.whom_to_invite,
    "last game": game_over.last_game,
    "learn": home_page.learning,
    "leave": leaving.page,
    "menu": menu.menu,
    "more options": new_table.more_options,
    "move": changing_device.own_code,
    "people": menu.people,
    "score": game_over.scores,
    "settings": settings_page.settings,
    "someone else": changing_device.someone_else,
    "who": people_pages.on_server,
}
TOURNAMENT_PAGES: dict[intents.PageName, Callable[[State, Tournament], Page]] = {
    "tournament": tournament_pages.page,
    "entrants": tournament_pages.entrants,
    "watch": tournament_pages.tables_to_watch,
    "remove entrant": tournament_pages.whom_to_remove,
    "end tournament": tournament_pages.end,
    "stand in": tournament_pages.whom_to_stand_in_for,
}


def present(state: State) -> Scene:
    speak(language := state.language)
    session = state.session
    table = state.table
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
        table=table_scene(state, state.here, table) if table else None,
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
        turn_ends_at=table.turn.ends_at if table and your_turn and not table.view.away else None,
        depth=len(state.pages),
        replies=(_("Well played!"), _("Thanks!"), _("Oh no!"), _("One moment"), _("Again?")),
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


def close_lapsed_pages(state: State) -> None:
    """Close any page about what has gone, such as a finished game's once the next begins."""
    state.pages[:] = takewhile(lambda page: _shown(state, page), state.pages)


def _shown(state: State, page: OpenPage) -> Front | None:
    if not isinstance(page, intents.Open):
        return page if isinstance(page, Page) else page.show(state)
    if page.page == "person":
        return menu.person(state, page.about)
    if page.page in PAGES:
        return PAGES[page.page](state)
    tournament = state.here.tournament
    return TOURNAMENT_PAGES[page.page](state, tournament) if tournament else None


def _front(state: State) -> Front | None:
    if state.pages:
        return _shown(state, state.pages[-1])
    if isinstance(state.place, Session):
        return _at_server(state, state.place)
    return home_page.home(state, state.place) if state.has_home else connecting.on_the_way(None)


def _at_server(state: State, session: Session) -> Page | None:
    table = session.table
    if session.progress.question:
        return connecting.question(state, session.progress.question)
    if session.tournament and _shows_tournament(session.tournament, table):
        return tournament_pages.page(state, session.tournament)
    if table is None:
        # Without the list, the cursor would settle before the tables came.
        ready = not session.progress.arriving and not session.alone and session.lobby.tables
        return lobby_page.lobby(state, session) if ready else connecting.on_the_way(session)
    view = table.view
    if view.phase == "waiting" and (session.alone or session.progress.dealing or view.lesson):
        return connecting.on_the_way(session)
    if view.phase == "waiting":
        return between_games.waiting_room(state, session, view)
    # Line mode reads a page only once, so a game's end waits until the score includes it.
    tables = session.tournament.snapshot.tables if session.tournament else []
    is_uncounted = table.score_due or any(it.playing and it.code == view.code for it in tables)
    if view.phase != "over" or table.result or is_uncounted:
        return None
    if view.daily:
        return daily_page.page(session, view)
    return game_over.page(session, view, state.now)


def _shows_tournament(tournament: Tournament, table: Table | None) -> bool:
    """The tournament's page replaces the lobby and, once it is over, its last game's end."""
    if table is None:
        return True
    finished = table.view.phase == "over" and not table.result
    is_over = tournament.snapshot.phase == "over"
    return finished and is_over and table.view.tournament == tournament.code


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
    last = session.last_tournament  # There is nothing better to show than its podium.
    tournament = session.tournament or (last if last and last.snapshot.phase == "over" else None)
    if tournament and session.table is None:
        return tournament_pages.page(state, tournament, most=None)  # It has no other page.
    if usual and usual.id.startswith("game over") and (figures := game_over.figures(state)):
        return replace(usual, lines=figures.lines)  # Nobody can open them there.
    if session.code or session.progress.arriving:
        return usual
    line = Text(_("To show a table here, put its code in this page's address."))
    return Page("no table", _("Sixes"), [line], back=intents.Leave("server"), kind="progress")
