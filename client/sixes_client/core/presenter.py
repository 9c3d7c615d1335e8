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
    records,
    settings_page,
    waiting_room,
)
from sixes_client.core.review import Review
from sixes_client.core.scenes import Page, Scene, Style
from sixes_client.core.scenes import Review as ReviewScene
from sixes_client.core.state import Home, State, TableForm, Visit
from sixes_client.core.table_scene import holdup, table_scene
from sixes_client.text.language import _, speak

PAGES: dict[intents.PageName, Callable[[State], Page]] = {
    "address": home.by_address,
    "code": lobby_page.by_code,
    "forget": records.forget,
    "help": help.how_to_play,
    "menu": menu.table_menu,
    "move": records.move,
    "name": settings_page.name,
    "people": menu.people,
    "records": records.records,
    "settings": settings_page.settings,
}


def present(state: State) -> Scene:
    speak(state.language)
    visit, your_turn, preferences = state.visit, turns.can_move(state), state.preferences
    busy = visit is not None and (visit.awaiting_pong or visit.download is not None)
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
        busy=busy and visit is not None and visit.link == "up",
    )


def _front(state: State) -> Page | ReviewScene | None:
    match state.top, state.place:
        case intents.Open(name), _:
            return PAGES[name](state)
        case Page() as page, _:
            return page
        case TableForm() as form, _:
            return new_table.page(form)
        case Review() as review, _:
            return review.scene()
        case _, Visit() as visit:
            return _at_server(state, visit)
        case _, Home() as place if state.has_home:
            return home.home(place)
    return connecting.progress(None)


def _on_television(state: State) -> Page | ReviewScene | None:
    if state.visit and not (state.visit.arriving or state.table):
        return connecting.no_table()
    front = _front(state)
    return replace(front, choices=[]) if isinstance(front, Page) else front


def _at_server(state: State, visit: Visit) -> Page | None:
    table, alone = visit.table, visit.role == "solo"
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
    return game_over.page(visit, view) if view.phase == "over" and not table.result else None
