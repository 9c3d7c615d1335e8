"""Fetching a finished game to save it: each page is asked for when the last has come."""

from math import inf

from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.state import Download, State, Visit
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_A_LONG_GAME = 200  # It is counted in rounds.
_RETRY_SECONDS = 1.0  # A server may refuse a page as too fast, where it could have slowed it.
_MOST_ROUNDS = 15_000  # About this many fit in the largest file.


def begin(state: State, visit: Visit, game: int) -> None:
    if visit.download is None or visit.download.game != game:
        visit.download = Download(game)
        ask(state, visit)


def ask_at(visit: Visit) -> float:
    return visit.download.ask_at if visit.download and visit.progress.online else inf


def ask(state: State, visit: Visit) -> None:
    assert visit.download is not None
    visit.download.ask_at = inf
    state.send(requests.Fetch(visit.download.game, len(visit.download.rounds)))


def page_arrived(state: State, visit: Visit, page: events.Fetched) -> None:
    download = visit.download
    saved = page.saved
    if download is None or download.game != page.game:
        return
    if saved.rounds and saved.rounds[0].number != len(download.rounds) + 1:
        return  # It was asked for twice.
    download.rounds += saved.rounds
    if not page.more or not saved.rounds or len(download.rounds) >= _MOST_ROUNDS:
        visit.download = None
        names = [clean(name) for name in saved.names]
        whole = replace(saved, table=clean(saved.table), names=names, rounds=download.rounds)
        state.do(effects.SaveGame(whole))
        return
    if len(download.rounds) == _A_LONG_GAME:
        state.tell(_("Saving a long game takes a moment…"))
    ask(state, visit)


def refused(state: State, visit: Visit, error: events.Error) -> bool:
    """Return whether a page will be asked for again, so that the player need not be told."""
    # An older server does not say what it refuses, so there the code has to show it.
    if error.request not in (None, "fetch"):
        return False
    if visit.download and error.code == "too_fast":
        visit.download.ask_at = state.now + _RETRY_SECONDS
        return True
    if error.code in ("no_such_game", "cannot_save", "cannot_read", "server_full"):
        visit.download = None
    return False
