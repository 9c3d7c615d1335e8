"""Fetching a finished game to save it: each page is asked for when the last has come."""

from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.state import Download, Session, State
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_A_LONG_GAME = 200  # It is counted in rounds.
_MOST_ROUNDS = 15_000  # About this many fit in the largest file.


def begin(state: State, session: Session, game: int) -> None:
    if session.download is None or session.download.game != game:
        session.download = Download(game)
        ask(state, session.download)


def ask(state: State, download: Download) -> None:
    state.send(requests.Fetch(download.game, len(download.rounds)), "download")


def page_arrived(state: State, session: Session, page: events.Fetched) -> None:
    download = session.download
    assert download is not None
    saved = page.saved
    download.rounds += saved.rounds
    if not page.more or not saved.rounds or len(download.rounds) >= _MOST_ROUNDS:
        session.download = None
        names = [clean(name) for name in saved.names]
        whole = replace(saved, table=clean(saved.table), names=names, rounds=download.rounds)
        state.do(effects.SaveGame(whole))
        return
    if len(download.rounds) == _A_LONG_GAME:
        state.tell(_("Saving a long game takes a moment…"))
    ask(state, download)
