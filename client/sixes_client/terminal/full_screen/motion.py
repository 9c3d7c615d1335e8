"""Things in flight. Each is drawn from the time alone, so nothing ever waits for one to land."""

from dataclasses import dataclass

from sixes_client.core.scenes import Table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import draw_card
from sixes_client.terminal.full_screen.layout import Layout
from sixes_protocol.cards import SUITS, Card, suit_of

DEAL_SECONDS = 0.7
CARD_SECONDS = 0.24
CHIP_SECONDS = 0.5
_FRAME_SECONDS = 0.06


@dataclass
class Motion:
    canvas: Canvas
    place: Layout
    table: Table
    on: bool

    def _gone(self, since: float | None, seconds: float) -> float | None:
        """Return how much of a card's flight has passed, or None unless it is under way."""
        if not self.on or since is None or not 0 <= self.canvas.now - since < seconds:
            return None
        self.canvas.stale_in(_FRAME_SECONDS)
        return (self.canvas.now - since) / seconds

    def _dealing(self) -> float | None:
        # Someone who must move is shown their whole hand at once.
        waiting = not (self.table.playable or self.table.forced_pass or self.canvas.small)
        return self._gone(self.table.dealt_at, DEAL_SECONDS) if waiting else None

    def cards_dealt(self) -> int:
        gone = self._dealing()
        held = len(self.table.hand)
        return held if gone is None else int(gone * held)

    def card_in_flight(self) -> Card | None:
        move = self.table.last_move
        if move is None or self.canvas.small or self._gone(move.at, CARD_SECONDS) is None:
            return None
        return move.card

    def draw(self) -> None:
        canvas = self.canvas
        grid = self.place.grid
        size = grid.width, grid.height
        move = self.table.last_move
        if (gone := self._dealing()) is not None:
            for seat in range(len(self.table.seats)):
                box = self._between(grid.box, self._seat(seat), gone * 3 % 1, *size)
                canvas.fill(box, "back")
                for y in range(box.y, box.bottom):
                    canvas.write(box.x, y, "░" * box.width, "faint", theirs=True)
        if move is None:
            return
        if card := self.card_in_flight():
            column = SUITS.index(suit_of(card))
            end = grid.place(column, self.table.board.columns[column].cards.index(card))
            gone = 0.25 + 0.75 * (self._gone(move.at, CARD_SECONDS) or 0)
            box = self._between(self._seat(move.seat), end, gone, *size)
            draw_card(canvas, box, card, "marked")
        chips = min(5, move.paid or move.won)
        gone = self._gone(move.at + CARD_SECONDS * bool(move.won), CHIP_SECONDS) if chips else None
        if gone is not None:
            ends = self._seat(move.seat), self.place.pot
            box = self._between(*(ends[::-1] if move.won else ends), gone, chips + 2, 1)
            canvas.write(box.x, box.y, f" {'●' * chips} ", "strong", on="call")

    def _seat(self, seat: int) -> Box:
        if seat == self.table.you:
            return self.place.hand
        return self.place.panels[self.table.others.index(seat)]

    def _between(self, start: Box, end: Box, gone: float, width: int, height: int) -> Box:
        a = start.centred(width, height)
        b = end.centred(width, height)
        x, y = round(a.x + (b.x - a.x) * gone), round(a.y + (b.y - a.y) * gone)
        return Box(max(0, min(x, self.canvas.width - width)), max(0, y), width, height)
