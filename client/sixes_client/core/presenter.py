"""From the state to the scene."""

from collections.abc import Callable

from msgspec.structs import replace

from sixes_client.core import intents, turns
from sixes_client.core.pages import (
    connecting,
    game_over,
    help,
    home,
    lobby_page,
    menu,
    new_table,
    people,
    records,
    settings_page,
    standings,
    tournament_menu,
    tournament_page,
    waiting_room,
)
from sixes_client.core.review import Review
from sixes_client.core.scenes import Page, Scene, Style
from sixes_client.core.scenes import Review as ReviewScene
from sixes_client.core.state import Home, State, Table, TableForm, Tournament, Visit
from sixes_client.core.table_scene import holdup, table_scene
from sixes_client.text.language import _, speak

PAGES: dict[intents.PageName, Callable[[State], Page]] = {
    "address": home.by_address,
    "code": lobby_page.by_code,
    "forget": records.forget,
    "help": help.how_to_play,
    "invite": people.whom_to_invite,
    "menu": menu.menu,
    "move": records.move,
    "name": settings_page.name,
    "people": people.at_table,
    "records": records.records,
    "score": standings.from_a_seat,
    "settings": settings_page.settings,
    "who": people.on_server,
}
TOURNAMENT_PAGES: dict[intents.PageName, Callable[[State, Visit, Tournament], Page]] = {
    "tournament": tournament_page.page,
    "entrants": tournament_menu.entrants,
    "watch": tournament_menu.watch,
    "remove entrant": tournament_menu.whom_to_remove,
    "end tournament": tournament_menu.end,
}


def present(state: State) -> Scene:
    speak(state.language)
    visit, your_turn, preferences = state.visit, turns.can_move(state), state.preferences
    return Scene(
        style=Style(
            state.deck == "spanish", preferences.theme, preferences.background, preferences.motion
        ),
        title=f"{_('Your turn')} - {_('Sixes')}" if your_turn else _("Sixes"),
        table=table_scene(state, visit, visit.table) if visit and visit.table else None,
        front=_on_television(state) if state.profile.television else _front(state),
        story=tuple(state.story.lines),
        remark=state.remark,
        remarks=state.remarks,
        holdup=holdup(state, visit) if visit else None,
        your_turn=your_turn,
        bells=state.bells,
        busy=bool(visit and visit.link == "up" and (visit.awaiting_pong or visit.download)),
    )


def _front(state: State) -> Page | ReviewScene | None:
    match state.top, state.place:
        case intents.Open(name), _ if name in PAGES:
            return PAGES[name](state)
        case intents.Open("last game"), Visit(table=Table(view=view)) as visit:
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
        case _, Visit() as visit:
            return _at_server(state, visit)
        case _, Home() as place if state.has_home:
            return home.home(place)
    return connecting.progress(None)


def _on_television(state: State) -> Page | ReviewScene | None:
    if state.visit and not (state.visit.arriving or state.visit.code):
        return connecting.no_table()
    front = _front(state)
    return replace(front, choices=[]) if isinstance(front, Page) else front


def _at_server(state: State, visit: Visit) -> Page | None:
    table, alone = visit.table, visit.role == "solo"
    if visit.tournament and _shows_tournament(visit.tournament, table):
        return tournament_page.page(state, visit, visit.tournament)
    if table is None:
        # Without the list, the cursor would settle before the tables came.
        ready = not visit.arriving and not alone and visit.lobby.tables
        return lobby_page.lobby(state, visit) if ready else connecting.progress(visit)
    view = table.view
    if view.phase == "waiting":
        passing_through = alone or visit.wish.start or view.lesson
        return (
            connecting.progress(visit) if passing_through else waiting_room.page(state, visit, view)
        )
    over = view.phase == "over" and not table.result and _is_counted(visit, table)
    return game_over.page(visit, view, state.now) if over else None


def _is_counted(visit: Visit, table: Table) -> bool:
    """Line mode reads a page once, so a game's end waits for the score that includes it."""
    tables = visit.tournament.told.tables if visit.tournament else []
    return not table.score_due and not any(
        it.playing and it.code == table.view.code for it in tables
    )


def _shows_tournament(tournament: Tournament, table: Table | None) -> bool:
    """In place of the lobby and, once it is over, in place of its last game's end."""
    if table is None:
        return True
    finished = table.view.phase == "over" and not table.result
    return finished and table.view.tournament == tournament.code and tournament.told.phase == "over"
