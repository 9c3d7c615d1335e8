"""From the state to the scene, for a television: a player's scene with nothing to choose."""

from msgspec.structs import replace

from sixes_client.core import intents, presenter
from sixes_client.core.scenes import Page, Scene, Text
from sixes_client.core.state import State, Tournament, Visit
from sixes_client.core.tables import game_over
from sixes_client.core.tournaments import tournament_page
from sixes_client.text.language import _


def present(state: State) -> Scene:
    scene = presenter.present(state)
    visit = state.visit
    if visit is None:
        return scene
    page = _page(state, visit, scene.page)
    return replace(
        scene,
        table=replace(scene.table, role="") if scene.table else None,
        front=replace(page, choices=[]) if page else None,
        # A remark is for someone who can act on it, unless it says why there is nothing to show.
        remark=scene.remark if page and (page.question or page.id == "no table") else "",
    )


def _page(state: State, visit: Visit, usual: Page | None) -> Page | None:
    if visit.table is None and (tournament := visit.tournament or _podium(visit)):
        return tournament_page.page(state, visit, tournament, most=None)  # It has no other page.
    if usual and usual.podium and usual.id.startswith("game over") and visit.table:
        figures = game_over.figures(visit, visit.table.view)  # Nobody can open them there.
        return replace(usual, lines=figures.lines)
    if visit.code or visit.progress.arriving:
        return usual
    line = Text(_("To show a table here, put its code in this page's address."))
    return Page("no table", _("Sixes"), [line], back=intents.LeaveServer(True), kind="progress")


def _podium(visit: Visit) -> Tournament | None:
    """Return a tournament that has finished and closed. There is nothing better to show."""
    last = visit.last_tournament
    return last if last and last.told.phase == "over" else None
