"""From the state to the scene."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core import home_page, intents, leaving, log_words
from sixes_client.core.chat import chat, people_pages
from sixes_client.core.coach import learn_page, puzzles
from sixes_client.core.daily import daily_page
from sixes_client.core.lobby import lobby_page
from sixes_client.core.pages import help, new_table
from sixes_client.core.players import changing_device, connecting, settings_page
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Page, Scene, Style
from sixes_client.core.scenes import Puzzle as PuzzleScene
from sixes_client.core.scenes import Review as ReviewScene
from sixes_client.core.state import Home, Puzzle, Review, State, Table, TableForm, Tournament, Visit
from sixes_client.core.state.progress import Asking, Dealing
from sixes_client.core.tables import game_over, menu, people_page, scores, turns, waiting_room
from sixes_client.core.tables.table_scene import holdup, table_scene
from sixes_client.core.tournaments import tournament_menu, tournament_page
from sixes_client.text.language import _, speak

PAGES: dict[intents.PageName, Callable[[State], Page]] = {
    "address": home_page.by_address,
    "code": lobby_page.by_code,
    "controls": menu.controls,
    "forget": records_pages.forget,
    "help": help.how_to_play,
    "invite": people_pages.whom_to_invite,
    "learn": learn_page.page,
    "leave": leaving.page,
    "menu": menu.menu,
    "more options": new_table.more_options,
    "move": changing_device.own_code,
    "name": settings_page.name,
    "people": people_page.page,
    "records": records_pages.records,
    "score": scores.page,
    "settings": settings_page.settings,
    "someone else": changing_device.someone_else,
    "who": people_pages.on_server,
}
TOURNAMENT_PAGES: dict[intents.PageName, Callable[[State, Visit, Tournament], Page]] = {
    "tournament": tournament_page.page,
    "entrants": tournament_menu.entrants,
    "watch": tournament_menu.watch,
    "remove entrant": tournament_menu.whom_to_remove,
    "end tournament": tournament_menu.end,
    "announce": tournament_menu.announce,
    "stand in": tournament_menu.whom_to_stand_in_for,
}


def present(state: State) -> Scene:
    speak(state.language)
    visit = state.visit
    your_turn = turns.can_move(state)
    preferences = state.preferences
    log = state.log
    front = _front(state)
    terse = preferences.terse and not state.profile.visual
    return Scene(
        style=Style(
            state.deck == "spanish",
            preferences.theme,
            preferences.background,
            preferences.motion,
            terse,
        ),
        title=f"{_('Your turn')} - {_('Sixes')}" if your_turn else _("Sixes"),
        table=table_scene(state, visit, visit.table) if visit and visit.table else None,
        front=front,
        code=_code(visit) if visit else None,
        log=log_words.lines(log, state.language, terse=terse),
        edition=f"{log.first} {log.edition} {state.language}",
        unread=tuple([entry.number for entry in log.entries if entry.unread]),
        player=visit.me.player if visit else 0,
        room=visit.room if visit else "",
        unsent=chat.unsent(visit) if visit else (),
        said=tuple(visit.outgoing.done) if visit else (),
        remark=state.remark,
        remarks=state.remarks,
        holdup=holdup(state, visit) if visit else None,
        your_turn=your_turn,
        turn_ends_at=turns.ends_at(state),
        depth=state.pages.depth,
        replies=chat.quick_replies(),
        bells=state.bells,
        clipboard=state.clipboard,
        copies=state.copies,
    )


def _code(visit: Visit) -> str | None:
    """Return the code by which the player comes back, or None while they are on their way."""
    if visit.choose and visit.progress.wish is None:
        return ""  # The last player's table is no business of the next.
    return visit.code if visit.code or not visit.progress.arriving else None


def _front(state: State) -> Page | ReviewScene | PuzzleScene | None:
    match state.pages.top, state.place:
        case intents.Open(name), _ if name in PAGES:
            return PAGES[name](state)
        case intents.Open("friends"), Home() as place:
            return home_page.with_friends(place)
        case intents.Open("friends"), Visit() as visit:
            return lobby_page.with_friends()
        case intents.Open("person", about), Visit() as visit:
            return people_page.person(state, visit, about)
        case intents.Open("daily"), Visit() as visit if visit.daily:
            return daily_page.page(visit.daily)
        case intents.Open("figures"), Visit(table=Table(view=view)) as visit if view.game_over:
            return game_over.figures(visit, view)
        case intents.Open("last game"), Visit(table=Table(view=view)) as visit if view.game_over:
            return replace(game_over.page(visit, view, state.now), back=intents.Back())
        case intents.Open(name), Visit(tournament=Tournament() as tournament) as visit if (
            name in TOURNAMENT_PAGES
        ):
            return TOURNAMENT_PAGES[name](state, visit, tournament)
        case Page() as page, _:
            return page
        case TableForm() as form, _:
            return new_table.page(state, form)
        case Review() as review, _:
            return review.scene()
        case Puzzle() as puzzle, _:
            return puzzles.scene(puzzle)
        case _, Visit() as visit:
            return _at_server(state, visit)
        case _, Home() as place if state.has_home:
            return home_page.home(place)
    return connecting.progress(None)


def _at_server(state: State, visit: Visit) -> Page | None:
    table = visit.table
    alone = visit.alone
    stage = visit.progress.stage
    if isinstance(stage, Asking):
        return connecting.question(state, visit, stage.question)
    if visit.tournament and _shows_tournament(visit.tournament, table):
        return tournament_page.page(state, visit, visit.tournament)
    if table is None:
        # Without the list, the cursor would settle before the tables came.
        ready = not visit.progress.arriving and not alone and visit.lobby.tables
        return lobby_page.lobby(state, visit) if ready else connecting.progress(visit)
    view = table.view
    if view.phase == "waiting":
        passing_through = alone or isinstance(stage, Dealing) or view.lesson
        return (
            connecting.progress(visit) if passing_through else waiting_room.page(state, visit, view)
        )
    over = view.phase == "over" and not table.result and _is_counted(visit, table)
    if over and view.daily:
        return daily_page.page(visit.daily, view) if visit.daily else None
    return game_over.page(visit, view, state.now) if over else None


def _is_counted(visit: Visit, table: Table) -> bool:
    """Return whether the score includes the game that has ended.

    Line mode reads a page only once, so the game's end waits for that.
    """
    tables = visit.tournament.told.tables if visit.tournament else []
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
    return finished and table.view.tournament == tournament.code and tournament.told.phase == "over"
