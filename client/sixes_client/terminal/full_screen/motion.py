"""Things in flight. Each is drawn from the time alone, so nothing ever waits for one to land."""

from sixes_client.core.scenes import Table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import Face, draw_card
from sixes_client.terminal.full_screen.draw_seats import others
from sixes_client.terminal.full_screen.layout import Layout
from sixes_protocol.cards import SUITS, Card, suit_of

DEAL_SECONDS = 0.7
CARD_SECONDS = 0.24
CHIP_SECONDS = 0.5
_FRAME_SECONDS = 0.06


class Motion:
    def __init__(self, canvas: Canvas, place: Layout, table: Table, *, on: bool) -> None:
        self._canvas = canvas
        self._place = place
        self._table = table
        self._on = on

    def _gone(self, since: float | None, seconds: float) -> float | None:
        """Return how much of a card's flight has passed, or None unless it is under way."""
        if not self._on or since is None or not 0 <= self._canvas.now - since < seconds:
            return None
        self._canvas.stale_in(_FRAME_SECONDS)
        return (self._canvas.now - since) / seconds

    def _dealing(self) -> float | None:
        # Someone who must move is shown their whole hand at once.
        waiting = not (self._table.playable or self._table.forced_pass or self._place.small)
        return self._gone(self._table.dealt_at, DEAL_SECONDS) if waiting else None

    def cards_dealt(self) -> int:
        gone = self._dealing()
        held = len(self._table.hand)
        return held if gone is None else int(gone * held)

    def card_in_flight(self) -> Card | None:
        move = self._table.last_move
        if move is None or self._place.small or self._gone(move.at, CARD_SECONDS) is None:
            return None
        return move.card

    def draw(self) -> None:
        canvas = self._canvas
        grid = self._place.grid
        move = self._table.last_move
        if (gone := self._dealing()) is not None:
            for seat in range(len(self._table.seats)):
                box = self._between(
                    grid.box, self._seat(seat), gone * 3 % 1, grid.width, grid.height
                )
                canvas.fill(box, "back")
                for y in range(box.y, box.bottom):
                    canvas.write(box.x, y, "░" * box.width, "faint", theirs=True)
        if move is None:
            return
        if card := self.card_in_flight():
            column = SUITS.index(suit_of(card))
            end = grid.place(column, self._table.board.columns[column].cards.index(card))
            gone = 0.25 + 0.75 * (self._gone(move.at, CARD_SECONDS) or 0)
            box = self._between(self._seat(move.seat), end, gone, end.width, end.height)
            draw_card(canvas, box, Face(card, "marked"))
        since = move.at + CARD_SECONDS * bool(move.won)
        if (chips := min(5, move.paid or move.won)) and (
            gone := self._gone(since, CHIP_SECONDS)
        ) is not None:
            ends = self._seat(move.seat), self._place.pot
            box = self._between(*(ends[::-1] if move.won else ends), gone, chips + 2, 1)
            canvas.write(box.x, box.y, f" {'●' * chips} ", "strong", on="call")

    def _seat(self, seat: int) -> Box:
        if seat == self._table.you:
            return self._place.hand
        return self._place.panels[others(self._table).index(seat)]

    def _between(self, start: Box, end: Box, gone: float, width: int, height: int) -> Box:
        a = start.centred(width, height)
        b = end.centred(width, height)
        x, y = round(a.x + (b.x - a.x) * gone), round(a.y + (b.y - a.y) * gone)
        return Box(max(0, min(x, self._canvas.width - width)), max(0, y), width, height)
