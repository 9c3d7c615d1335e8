"""From one scene and the next, to what a page must be told."""

from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from sixes_client.core.scenes import Board, Column, Puzzle, Review, Scene
from sixes_client.text.language import _, speak
from sixes_client.text.qr_code import modules
from sixes_client.web.page_messages import QrCode, Update, words
from sixes_protocol.cards import rank_of


class Updates:
    """What one socket has been sent, so that it is sent only changes."""

    def __init__(self, *, television: bool) -> None:
        self._television = television
        self._shown: Scene | None = None
        self._first_line = self._last_line = 0
        self._wording: tuple[str, bool] | None = None
        self._link = ""

    def fill(self, update: Update, scene: Scene, language: str) -> None:
        scene = _with_taps(scene, language)
        shown = self._shown
        self._shown = scene
        update.scene = _changes(shown, scene, but=("table", "log"))
        if isinstance(review := update.scene.get("front"), Review):
            update.scene["front"] = replace(review, board=_in_ranks(review.board))
        if isinstance(puzzle := update.scene.get("front"), Puzzle):
            table = replace(puzzle.table, board=_in_ranks(puzzle.table.board))
            update.scene["front"] = replace(puzzle, table=table)
        if scene.table:
            update.table = _changes(shown.table if shown else None, scene.table)
            if "board" in update.table:
                update.table["board"] = _in_ranks(scene.table.board)
        elif shown is None or shown.table:
            update.scene["table"] = None
        if "edition" in update.scene:
            self._first_line = self._last_line = 0
        self._add_log(update, scene)
        if (wording := (language, scene.style.spanish_deck)) != self._wording:
            self._wording = wording
            update.words = words(language, spanish_deck=wording[1])
        link = scene.page.link if scene.page else ""
        link = link or (scene.table.link if scene.table and self._television else "")
        if link and link != self._link:
            self._link = link
            update.qr_code = _qr_code(link)

    def _add_log(self, update: Update, scene: Scene) -> None:
        log = scene.log
        update.lines = [*takewhile(lambda it: it.number > self._last_line, reversed(log))][::-1]
        self._last_line = log[-1].number if log else self._last_line
        first = log[0].number if log else self._last_line + 1
        if first != self._first_line:
            self._first_line = update.first_line = first


def _with_taps(scene: Scene, language: str) -> Scene:
    if not (table := scene.table) or not table.show_how:
        return scene
    speak(language)
    how = _("Tap Pass.") if table.forced_pass else _("Tap it.")
    return replace(scene, table=replace(table, teaching=f"{table.teaching} {how}"))


def _changes(old: Struct | None, new: Struct, but: tuple[str, ...] = ()) -> dict[str, Any]:
    return {
        name: value
        for name, value in asdict(new).items()
        if name not in but and (old is None or getattr(old, name) != value)
    }


def _in_ranks(board: Board) -> Board:
    """Turn a board's cards into ranks.

    It has a place for every card, and no byte that is sent may name one that someone holds.
    """
    return replace(board, columns=[_column_in_ranks(column) for column in board.columns])


@lru_cache(maxsize=4096)
def _column_in_ranks(column: Column) -> Column:
    lists = (column.cards, column.down, column.fits)
    places, down, fits = (tuple(map(rank_of, cards)) for cards in lists)
    return Column(column.suit, places, down, fits, column.latest and rank_of(column.latest))


@lru_cache(maxsize=256)
def _qr_code(link: str) -> QrCode:
    rows = modules(link, 4)
    path = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            path += [f"M{x} {y}h{length}v1h-{length}z"] * dark
            x += length
    return QrCode(len(rows), "".join(path))
