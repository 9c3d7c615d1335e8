"""From the state to the scene, for a television: a player's scene with nothing to choose."""

from msgspec.structs import replace

from sixes_client.core import intents, presenter
from sixes_client.core.scenes import Page, Scene, Text
from sixes_client.core.state import Session, State, Tournament
from sixes_client.core.tables import game_over
from sixes_client.core.tournaments import tournament_page
from sixes_client.text.language import _


def present(state: State) -> Scene:
    scene = presenter.present(state)
    session = state.session
    if session is None:
        return scene
    page = _page(state, session, scene.page)
    return replace(
        scene,
        table=replace(scene.table, role="") if scene.table else None,
        front=replace(page, choices=[]) if page else None,
        # Nobody can act on a status message here, so it only says why there is nothing to show.
        status_message=scene.status_message
        if page and (page.question or page.id == "no table")
        else "",
    )


def _page(state: State, session: Session, usual: Page | None) -> Page | None:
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
