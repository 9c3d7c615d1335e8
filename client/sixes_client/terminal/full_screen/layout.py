"""Where the parts of the table go, for the size of the window."""

from dataclasses import dataclass
from typing import Literal

from sixes_client.core.scenes import Board
from sixes_client.terminal.full_screen.canvas import Box, Canvas

SMALLEST = 40, 16
Size = Literal["small", "usual", "tall"]


@dataclass(frozen=True)
class Layout:
    size: Size
    whole: Box
    seats: Box
    felt: Box
    side: Box  # moves, chat and advice
    own: Box  # the player's line, then their hand


def frame(canvas: Canvas, widest: int, tallest: int) -> Box:
    """The middle of the window, with a margin where there is room for one."""
    width = min(widest, canvas.width - (2 if canvas.width > SMALLEST[0] + 1 else 0))
    height = min(tallest, canvas.height)
    return Box((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)


def layout(canvas: Canvas, board: Board) -> Layout:
    ranks = len(board.columns[0].cards)
    if canvas.width < 80 or canvas.height < 24:
        whole = frame(canvas, 78, 24)
        x, y, width = whole.x, whole.y, whole.width
        gap = 1 if whole.height >= 19 else 0
        seats = Box(x, y + 1 + gap, width, 3)
        felt = Box(x, seats.bottom + gap, width, 4)
        own = Box(x, felt.bottom + gap, width, 3)
        return Layout(
            "small",
            whole,
            seats,
            felt,
            Box(x, own.bottom, width, whole.bottom - 1 - own.bottom),
            own,
        )
    upright = 2 * ranks + 3
    size: Size = "tall" if canvas.height >= upright + 15 else "usual"
    rows, own_rows = (upright + 1, 7) if size == "tall" else (12, 5)
    whole = frame(canvas, 104, rows + own_rows + 7)
    x, y, width = whole.x, whole.y, whole.width
    columns = 48 if size == "tall" else 50 if ranks == 10 else 4 * ranks + 1
    felt = Box(x, y + 5, columns, rows)
    side = Box(felt.right + 3, felt.y, width - columns - 3, rows - (size == "tall"))
    return Layout(
        size, whole, Box(x, y + 2, width, 3), felt, side, Box(x, felt.bottom, width, own_rows)
    )
